// What a table says while it waits for its players.

import { catalogue } from "../../shared/language.js";

export default catalogue("lobby", {
  "lobby.waiting": "Waiting for players",
  "lobby.again": "Playing again",
  "lobby.takeSeat": "Take a seat",
  "lobby.name": "Your name",
  "lobby.join": "Join",
  "lobby.ready": "I am ready",
  "lobby.link": "Invitation link",
  "lobby.share": "Share the invitation",
  "lobby.copied": "Copied. Send it to your friends.",
  "lobby.start": "Start, with bots in the empty seats",
  "lobby.thenBots": "In {time}, bots take the empty seats.",
  "lobby.thenOut": "In {time}, whoever is missing is out.",
  "lobby.thenOff": "If anyone is still missing in {time}, the game is called off.",
});
