// Ludo's board and moves, in German.

export default {
  "ludo.title": "Ludo",
  "ludo.maedn": "Mensch ärgere dich nicht",
  "ludo.parchis": "Parchís",
  "ludo.plain": "Einfach",
  "ludo.classic": "Klassisch",
  "ludo.master": "Meister",
  "ludo.quick": "Schnell",
  "ludo.points": "Punkte",
  "ludo.teams": "2 gegen 2",
  "ludo.prompt": "Du bist dran: Zieh eine Figur",
  "ludo.promptBonus": {
    one: "Du bist dran: Zieh {count} Feld vor",
    other: "Du bist dran: Zieh {count} Felder vor",
  },
  "ludo.lock.home":
    "Schlage eine Figur, um das Schloss zu öffnen. Bis dahin geht es weiter im Kreis.",
  "ludo.lock.goal": "Schlage eine Figur, um das Schloss zu öffnen. Bis dahin kommt keine ins Ziel.",
  "ludo.lock.near": "Dein Weg ins Ziel ist noch versperrt. Schlage eine Figur, um ihn zu öffnen.",

  "ludo.not.there": "Mit {dice} kann diese Figur nur auf ein markiertes Feld.",
  "ludo.not.yard": "Mit {dice} kommt diese Figur jetzt nicht aus dem Haus.",
  "ludo.not.home": "Diese Figur ist schon im Ziel.",
  "ludo.not.locked": "Diese Figur kommt erst am Schloss vorbei, wenn du eine geschlagen hast.",
  "ludo.not.far": "Mit {dice} würde diese Figur über das Ziel hinausziehen.",
  "ludo.not.blocked":
    "Diese Figur kann nicht {dice} ziehen: Der Weg ist versperrt, oder eine andere muss zuerst.",

  "ludo.step": "Feld {number}",
  "ludo.square": "Feld {number}",
  "ludo.homeSquare": "Zielfeld {number}",

  "ludo.tokens": "Figuren {places}",
  "ludo.inYard": "im Haus",
  "ludo.onGoal": "im Ziel",
  "ludo.on": "auf {place}",

  "ludo.move.by": {
    one: "Figur {token} um {count} Feld",
    other: "Figur {token} um {count} Felder",
  },
  "ludo.move.to": "Figur {token} auf {place}",
  "ludo.move.bounce": "Figur {token} bis zum Ziel und zurück auf {place}",
  "ludo.move.out": "Figur {token} aus dem Haus",
  "ludo.move.goal": "Figur {token} ins Ziel",
  "ludo.move.capture": "{move} (schlägt eine Figur von {victim})",
  "ludo.move.from": "{move} (steht auf {place})",

  "ludo.moved.by": {
    one: "{name} zieht Figur {token} um {count} Feld vor.",
    other: "{name} zieht Figur {token} um {count} Felder vor.",
  },
  "ludo.moved.to": "{name} zieht Figur {token} auf {place}.",
  "ludo.moved.bounce": "{name} zieht Figur {token} bis zum Ziel und zurück auf {place}.",
  "ludo.moved.out": "{name} zieht Figur {token} aus dem Haus.",
  "ludo.moved.goal": "{name} zieht Figur {token} ins Ziel.",
  "ludo.captures": "Eine Figur von {victim} wird geschlagen.",
  "ludo.bonusSpent": "Der Bonus von {bonus} Feldern ist eingelöst.",
  "ludo.seven": "Bei leerem Haus zählt eine 6 als 7.",
  "ludo.bonus": "Dafür gibt es {bonus} Felder Bonus.",
  "ludo.bonusLost": "Keine Figur kann die {bonus} Bonusfelder ziehen.",

  "ludo.stuck": "{name} würfelt {dice} und kann nicht ziehen.",
  "ludo.sixAgain": "Nach der 6 wird noch einmal gewürfelt.",
  "ludo.triesAgain": "Es gibt noch einen Versuch für eine 6.",
  "ludo.thirdSix": {
    1: "Die dritte 6 in Folge beendet den Zug.",
    other: "Der dritte Wurf in Folge mit einer 6 beendet den Zug.",
  },
  "ludo.sentBack": "Figur {token} muss zurück ins Haus.",
};
