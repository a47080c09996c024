// The start page.

import { catalogue } from "../../shared/language.js";

export default catalogue("start", {
  "start.title": "New game · Dicehall",
  "start.about": "Set up a table, and invite your friends with one link.",
  "start.game": "Game",
  "start.mode": "Mode",
  "start.players": "Players",
  "start.size": "Number of players",
  "start.name": "Player {number}’s name",
  "start.holder": "Player {number} is",
  "start.teamA": "{name}, team A",
  "start.teamB": "{name}, team B",
  "start.pace": "Pace",
  "start.clock": "Time for each roll",
  "start.noClock": "No clock",
  "start.autoMove": "Play forced moves for me",
  "start.create": "Create the game",
  "start.noAnswer": "The service does not answer. Try again in a moment.",
  "start.failed": "The game was not created: {detail}",
  // {replay} and {verify} are links, with the words of the two messages after it.
  "start.saved": "Have a saved game? {replay} or {verify}.",
  "start.saved.replay": "Replay it",
  "start.saved.verify": "check its dice",

  "holder.open": "Invited friend",
  "holder.named": "Named player",
  "holder.easy": "Easy bot",
  "holder.casual": "Casual bot",
  "holder.expert": "Expert bot",

  "size.two": "Two",
  "size.three": "Three",
  "size.four": "Four",
  "size.five": "Five",
  "size.six": "Six",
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

  "switch.clockwise": "Turns go clockwise",
  "switch.bounce": "Bounce back from the goal",
  "switch.threeTries": "Three tries for a 6",

  "links.heading": "Your table is ready",
  "links.about":
    "The game starts when everyone is here. Whoever has a seat’s own link plays that seat.",
  "links.invited": "Send the one invitation to all your friends.",
  "links.local": "These links work only on this computer.",
  "links.friends": "Invited friends",
  "links.spectators": "Spectators",
  "links.link": "Link for {name}",
  "links.copy": "Copy",
  "links.copyFor": "Copy the link for {name}",
  "links.copied": "Copied",
  "links.copiedFor": "Copied the link for {name}.",
  "links.play": "Play",
  "links.playAs": "Play as {name}",
  "links.join": "Join",
  "links.watch": "Watch",
  "links.again": "Set up another game",
});
