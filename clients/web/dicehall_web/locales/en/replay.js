// The replay, and why a saved game cannot be opened.

import { catalogue } from "../../shared/language.js";

export default catalogue("replay", {
  "replay.title": "Replay · Dicehall",
  "replay.heading": "Replay",
  "saved.pages": "Ways to look at this game",
  "saved.review": "Luck or play?",
  "saved.verify": "Check the dice",
  "saved.notCarried":
    "Your browser cannot carry this file to the other pages. Open it there again.",
  "replay.drop": "Drop a saved game here. The file stays in your browser.",
  "replay.opening": "Opening the game…",
  "replay.beginning": "The start of the game.",
  "replay.unfinished": "The game was still going on.",
  "replay.slider": "Position in the game",
  "replay.position": "{version} of {last}. {caption}",
  "replay.toStart": "Go to the start",
  "replay.back": "Step back",
  "replay.play": "Play",
  "replay.pause": "Pause",
  "replay.forward": "Step forward",
  "replay.toEnd": "Go to the end",
  "replay.speed": "Speed {speed}×",

  "link.incomplete": "This link is incomplete. Copy all of it, and try again.",
  "link.refused": "This link does not work. It was replaced or miscopied, or its game is gone.",
  "link.gone": "This game is no longer kept.",
  "link.failed": "The service did not send the game: {detail}",

  "file.save": "Save the game",
  "file.choose": "Choose a file",
  "file.open": "Open a file",
  "file.tooBig": "The file is more than 32 MiB, which no saved game is.",
  "file.unzipsTooBig": "The file unzips to more than 32 MiB, which no saved game is.",
  "file.missing": "The file cannot be read. It may be a folder, or have been moved.",
  "file.unreadable": "The file cannot be read: {detail}",
  "file.empty": "The file is empty.",
  "file.badGzip": "The file’s gzip data is damaged or cut short.",
  "file.noGzip": "This browser cannot unzip a file. Unzip it first, and then open it.",
  "file.notText": "The file is not text in UTF-8 or UTF-16 with a BOM. Save it as UTF-8.",
  "file.notJson": "The file is not JSON, or is cut short.",
  "file.notGame": "The file is JSON, but not a Dicehall game.",
  "file.ludoJs":
    "This is a ludo.js state, which has no seats and no proof of its dice. Import it with “dicehall import”, then export it in Dicehall’s format.",
  "file.newer":
    "The file is from a newer Dicehall: its format is version {version}, and this page reads up to {newest}.",
  "file.damaged": "The file is damaged: {detail}.",
});
