// What a table says while it waits for its players, in Dutch.

export default {
  "lobby.waiting": "Wachten op spelers",
  "lobby.again": "Nog een potje",
  "lobby.takeSeat": "Schuif aan",
  "lobby.name": "Je naam",
  "lobby.join": "Meedoen",
  "lobby.ready": "Ik ben er klaar voor",
  "lobby.link": "Uitnodigingslink",
  "lobby.share": "Uitnodiging delen",
  "lobby.copied": "Gekopieerd. Stuur de link naar je vrienden.",
  "lobby.start": "Aanvullen met bots en beginnen",
  "lobby.thenBots": "Over {time} nemen bots de vrije plekken in.",
  "lobby.thenOut": "Wie er over {time} nog niet is, ligt eruit.",
  "lobby.thenOff": "Ontbreekt er over {time} nog iemand, dan gaat het spel niet door.",
};
