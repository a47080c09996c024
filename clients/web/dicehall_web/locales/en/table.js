// What a table says while it is played at, and the page that holds one.

import { catalogue } from "../../shared/language.js";

export default catalogue("table", {
  "table.joining": "Joining the game…",
  "table.reconnecting": "Reconnecting…",
  "table.watching": "Watching",
  "table.log": "Latest moves",
  "table.roll": "Roll",
  "table.send": "Send",
  "table.undo": "Undo",
  "table.return": "Take my seat back",
  "table.rules": "Rules",
  "table.sound": "Sound",
  "table.leave": "Leave",
  "table.resign": "Resign",
  "table.showResult": "Show the result",
  "table.showBoard": "Show the board",
  "table.startsIn": "Starts in {time}",
  "table.endsIn": "Ends in {time}",
  "table.teams": "Team A {near} – {far} Team B",
  "table.ownTeam": "Your team {near} – {far} Rivals",

  "resign.title": "Resign?",
  "resign.who": "{name}, do you resign?",
  "resign.alone": "You leave the game. This cannot be undone.",
  "resign.partners": "You and your partner lose the game. This cannot be undone.",
  "resign.cancel": "Keep playing",

  "prompt.waiting": "Waiting for {names}",
  // The last of those {names}.
  "prompt.more": { one: "{count} more player", other: "{count} more players" },
  "prompt.turn": "{name}’s turn",
  "prompt.out": "You are out. {name}’s turn",
  "prompt.finished": "You have finished. {name}’s turn",
  "prompt.returning": "You will be back once the bot has rolled",
  "prompt.standIn": "A bot plays for you: time ran out",
  "prompt.send": "Press Send to finish this roll, or undo",
  "prompt.dice": "Waiting for your dice",
  "prompt.yours": "Your turn",
  "prompt.roll": "Your turn: roll",
  // For several people on one device. {text} is another prompt.
  "prompt.rollNamed": "{name}’s turn: roll",
  "prompt.named": "{name} – {text}",

  "refusal.full": "There is no free seat, so you are watching.",
  "refusal.late": "Too late: the game had moved on.",
  "refusal.other": "That did not work: {detail}",

  "failure.badLink": "This is not a link to a game",
  "failure.badLink.advice": "Part of it may be missing. Check that you copied all of it.",
  "failure.gone": "This game is not here",
  "failure.gone.advice": "Games are removed some time after they end.",
  "failure.replaced": "This link has been replaced",
  "failure.replaced.advice":
    "The seat has a new link or a new player. Ask whoever set up the game for a new link.",
  "failure.refused": "This link does not work",
  "failure.refused.advice":
    "It was replaced or cut short, or its game is gone. Ask whoever set up the game for a new link.",
  "failure.other": "The game cannot be shown",
  "failure.other.advice": "The service says: {detail}",
  "failure.unknownGame": "This page is too old to know that kind of game.",

  "emote.list": "Emotes",
  "emote.mute": "Mute emotes",
  "emote.said": "{name}: {words}",
  "emote.hello": "Hello",
  "emote.wellPlayed": "Well played",
  "emote.laugh": "Ha ha",
  "emote.oops": "Oops",
  "emote.goodGame": "Good game",

  "play.title": "{title} · Dicehall",
  "play.titleOnTurn": "● Your turn · {title} · Dicehall",
  "play.after": "After the game",
  "play.start": "New game",
  "play.review": "Luck or play?",
  "play.replay": "Replay",
  "play.verify": "Check the dice",
});
