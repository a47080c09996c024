// What a table says while it waits for its players, in German.

export default {
  "lobby.waiting": "Warten auf Mitspieler",
  "lobby.again": "Neue Runde",
  "lobby.takeSeat": "Nimm Platz",
  "lobby.name": "Dein Name",
  "lobby.join": "Mitspielen",
  "lobby.ready": "Ich bin bereit",
  "lobby.link": "Einladungslink",
  "lobby.share": "Einladung teilen",
  "lobby.copied": "Kopiert. Schick den Link deinen Freunden.",
  "lobby.start": "Mit Bots auffüllen und starten",
  "lobby.thenBots": "In {time} übernehmen Bots die freien Plätze.",
  "lobby.thenOut": "Wer in {time} noch fehlt, scheidet aus.",
  "lobby.thenOff": "Fehlt in {time} noch jemand, wird das Spiel abgesagt.",
};
