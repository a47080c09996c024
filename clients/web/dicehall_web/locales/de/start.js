// The start page, in German.

export default {
  "start.title": "Neues Spiel · Dicehall",
  "start.language": "Sprache",
  "start.bots": { one: "Gegen einen Bot spielen", other: "Gegen Bots spielen" },
  "start.friends": { one: "Jemanden einladen", other: "Freunde einladen" },
  "start.device": "Reihum an diesem Gerät",
  "start.game": "Spiel",
  "start.mode": "Modus",
  "start.limit": "Spieldauer",
  "start.players": "Spieler",
  "start.size": "Spielerzahl",
  "start.yourName": "Dein Name",
  "start.more": "Mehr Optionen",
  "start.level": "Bots",
  "start.clock": "Zeit pro Wurf",
  "start.usualClock": "Automatisch",
  "start.noClock": "Ohne Uhr",
  "start.autoMove": "Pflichtzüge für mich ausführen",
  "start.who": "Wer spielt mit?",
  "start.name": "Name für Platz {number}",
  "start.isBot": "Auf Platz {number} spielt ein Bot",
  "start.teamA": "{name}, Team A",
  "start.teamB": "{name}, Team B",
  "start.begin": "Spiel starten",
  "start.cancel": "Abbrechen",
  "start.local": "Eine Einladung von dieser Adresse funktioniert nur auf diesem Computer.",
  "start.noAnswer": "Der Dienst antwortet nicht. Versuch es gleich noch einmal.",
  "start.failed": "Das Spiel wurde nicht erstellt: {detail}",
  "start.saved": "Du hast ein Spiel gespeichert? {replay} oder {verify}.",
  "start.saved.replay": "Sieh es dir an",
  "start.saved.verify": "prüfe die Würfel",

  "level.easy": "Leicht",
  "level.casual": "Mittel",
  "level.expert": "Profi",

  "size.teams": "2 gegen 2",

  "mode.classic": "Klassisch",
  "mode.classic.about":
    "Bring alle vier Figuren ins Ziel. Sterne sind sicher, und wer schlägt, würfelt noch einmal.",
  "mode.quick": "Schnell",
  "mode.quick.about":
    "Zwei Figuren starten auf dem Brett. Schlage einmal und bring dann eine Figur ins Ziel.",
  "mode.master": "Meister",
  "mode.master.about":
    "Wie Klassisch, aber du musst erst schlagen, bevor deine Figuren zum Ziel abbiegen dürfen.",
  "mode.points": "Punkte",
  "mode.points.about":
    "Jedes Feld zählt einen Punkt, und alle haben 20 Züge. Die höchste Punktzahl gewinnt.",
  "mode.timed": "Auf Zeit",
  "mode.timed.about":
    "Jedes Feld zählt einen Punkt. Ist die Zeit um, gewinnt die höchste Punktzahl.",
  "mode.plain": "Einfach",
  "mode.plain.about": "Kein Feld ist sicher, und zwei Figuren zusammen versperren den Weg.",
  "mode.maedn.about":
    "Der Klassiker: Kein Feld ist sicher, und jede Figur braucht ihr eigenes Zielfeld.",
  "mode.parchis.about":
    "Das spanische Spiel: mit einer 5 herauskommen, Sperren bauen und fürs Schlagen 20 vorziehen.",
  "mode.standard": "Standard",
  "mode.standard.about":
    "Ein Wettlauf auf dem Backgammonbrett: 15 Steine einsetzen, herumführen und abtragen.",
  "mode.traditional": "Traditionell",
  "mode.traditional.about":
    "Die deutsch-niederländische Art: Beim Pasch ziehst du auch die Unterseite und würfelst erneut.",

  "switch.bounce": "Vom Ziel zurückprallen",
  "switch.threeTries": "Dreimal würfeln für eine 6",

  "tables.heading": "Deine Tische",
  "tables.with": "{title} mit {names}",
  "tables.yourTurn": "Du bist dran",
  "tables.turn": "{name} ist dran",
  "tables.waiting": "Warten auf Mitspieler",
  "tables.unknown": "Dein Spiel",
  "tables.noAnswer": "Der Dienst antwortet nicht.",
};
