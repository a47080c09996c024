// The start page.

import { catalogue } from "../../shared/language.js";

export default catalogue("start", {
  "start.title": "New game · Dicehall",
  "start.language": "Language",
  // {count} is the number of other seats.
  "start.bots": { one: "Play against a bot", other: "Play against bots" },
  "start.friends": { one: "Invite a friend", other: "Invite friends" },
  "start.device": "Take turns on this device",
  "start.game": "Game",
  "start.mode": "Mode",
  "start.limit": "Length of the game",
  "start.players": "Players",
  "start.size": "Number of players",
  "start.yourName": "Your name",
  "start.more": "More options",
  "start.level": "Bots",
  "start.clock": "Time for each roll",
  "start.usualClock": "Automatic",
  "start.noClock": "No clock",
  "start.autoMove": "Play forced moves for me",
  "start.who": "Who is playing?",
  "start.name": "Player {number}’s name",
  "start.isBot": "Player {number} is a bot",
  "start.teamA": "{name}, team A",
  "start.teamB": "{name}, team B",
  "start.begin": "Start the game",
  "start.cancel": "Cancel",
  "start.local": "An invitation from this address works only on this computer.",
  "start.noAnswer": "The service does not answer. Try again in a moment.",
  "start.failed": "The game was not created: {detail}",
  // {replay} and {verify} are links, with the words of the two messages after it.
  "start.saved": "Have a saved game? {replay} or {verify}.",
  "start.saved.replay": "Replay it",
  "start.saved.verify": "check its dice",

  "level.easy": "Easy",
  "level.casual": "Casual",
  "level.expert": "Expert",

  "size.teams": "2 v 2",

  "mode.classic": "Classic",
  "mode.classic.about":
    "Bring all four tokens home. Stars are safe, and a capture earns another roll.",
  "mode.quick": "Quick",
  "mode.quick.about":
    "Two tokens start on the board. Make a capture, then bring one token home to win.",
  "mode.master": "Master",
  "mode.master.about":
    "As Classic, but you must make a capture before your tokens can turn for home.",
  "mode.points": "Points",
  "mode.points.about": "Every square is a point, and everyone has 20 turns. The top score wins.",
  "mode.timed": "Timed",
  "mode.timed.about": "Every square is a point. The top score wins when the time is up.",
  "mode.plain": "Plain",
  "mode.plain.about": "No square is safe, and two tokens together block the way.",
  "mode.maedn.about":
    "The German game: no square is safe, and each token needs a goal square of its own.",
  "mode.parchis.about":
    "The Spanish game: come out on a 5, build barriers, and count 20 for a capture.",
  "mode.standard": "Standard",
  "mode.standard.about":
    "A race on a backgammon board: enter 15 checkers, bring them round and bear them off.",
  "mode.traditional": "Traditional",
  "mode.traditional.about":
    "The Dutch and German game: a double also plays its opposite, and earns another roll.",

  "switch.bounce": "Bounce back from the goal",
  "switch.threeTries": "Three tries for a 6",

  "tables.heading": "Your tables",
  "tables.with": "{title} with {names}",
  "tables.yourTurn": "Your turn",
  "tables.turn": "{name}’s turn",
  "tables.waiting": "Waiting for players",
  "tables.unknown": "Your game",
  "tables.noAnswer": "The service does not answer.",
});
