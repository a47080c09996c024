// The start page, in Dutch.

export default {
  "start.title": "Nieuw spel · Dicehall",
  "start.language": "Taal",
  "start.bots": { one: "Speel tegen een bot", other: "Speel tegen bots" },
  "start.friends": { one: "Nodig iemand uit", other: "Nodig vrienden uit" },
  "start.device": "Samen op dit apparaat",
  "start.game": "Spel",
  "start.mode": "Variant",
  "start.limit": "Speelduur",
  "start.players": "Spelers",
  "start.size": "Aantal spelers",
  "start.yourName": "Je naam",
  "start.more": "Meer opties",
  "start.level": "Bots",
  "start.clock": "Tijd per worp",
  "start.usualClock": "Automatisch",
  "start.noClock": "Geen klok",
  "start.autoMove": "Verplichte zetten voor mij spelen",
  "start.who": "Wie spelen er mee?",
  "start.name": "Naam van speler {number}",
  "start.isBot": "Speler {number} is een bot",
  "start.teamA": "{name}, team A",
  "start.teamB": "{name}, team B",
  "start.begin": "Start het spel",
  "start.cancel": "Annuleren",
  "start.local": "Een uitnodiging vanaf dit adres werkt alleen op deze computer.",
  "start.noAnswer": "De server antwoordt niet. Probeer het zo nog eens.",
  "start.failed": "Het spel is niet aangemaakt: {detail}",
  "start.saved": "Heb je een spel opgeslagen? {replay} of {verify}.",
  "start.saved.replay": "Kijk het terug",
  "start.saved.verify": "controleer de worpen",

  "level.easy": "Makkelijk",
  "level.casual": "Gemiddeld",
  "level.expert": "Expert",

  "size.teams": "2 tegen 2",

  "mode.classic": "Klassiek",
  "mode.classic.about":
    "Breng je vier pionnen binnen. Sterren zijn veilig, en wie slaat, gooit nog eens.",
  "mode.quick": "Snel",
  "mode.quick.about":
    "Twee pionnen beginnen op het bord. Sla een pion en breng er dan één binnen om te winnen.",
  "mode.master": "Meester",
  "mode.master.about":
    "Als Klassiek, maar je moet eerst slaan voordat je pionnen naar binnen mogen.",
  "mode.points": "Punten",
  "mode.points.about":
    "Elk vakje is een punt, en iedereen heeft 20 beurten. De hoogste score wint.",
  "mode.timed": "Op tijd",
  "mode.timed.about": "Elk vakje is een punt. Als de tijd om is, wint de hoogste score.",
  "mode.plain": "Eenvoudig",
  "mode.plain.about": "Geen vakje is veilig, en twee pionnen samen versperren de weg.",
  "mode.maedn.about":
    "De klassieker: geen vakje is veilig, en elke pion moet op een eigen thuisvakje komen.",
  "mode.parchis.about":
    "Het Spaanse spel: kom op met een 5, bouw blokkades en loop 20 extra als je slaat.",
  "mode.standard": "Standaard",
  "mode.standard.about":
    "Een race op een backgammonbord: zet 15 schijven in, breng ze rond en haal ze uit.",
  "mode.traditional": "Traditioneel",
  "mode.traditional.about":
    "Het oud-Hollandse spel: bij een dubbel speel je ook de onderkant en gooi je nog eens.",

  "switch.bounce": "Terugtellen vanaf de finish",
  "switch.threeTries": "Drie pogingen voor een 6",

  "tables.heading": "Jouw tafels",
  "tables.with": "{title} met {names}",
  "tables.yourTurn": "Jouw beurt",
  "tables.turn": "{name} is aan de beurt",
  "tables.waiting": "Wachten op spelers",
  "tables.unknown": "Jouw spel",
  "tables.noAnswer": "De server antwoordt niet.",
};
