// Tric-Trac's board and moves, in German.

export default {
  "trictrac.title": "Tricktrack",
  "trictrac.standard": "Standard",
  "trictrac.traditional": "Traditionell",
  "trictrac.prompt": "Du bist dran: Zieh einen Stein",
  "trictrac.progress": { one: "{count} von 15 draußen", other: "{count} von 15 draußen" },
  "trictrac.startSign": "START",
  "trictrac.offSign": "ZIEL",
  "trictrac.quarter": { other: "{ordinal}. Viertel" },

  "trictrac.not.there":
    "Jetzt ist die {step} dran, also kann dieser Stein nur auf ein markiertes Feld.",
  "trictrac.not.off": "Dieser Stein ist schon abgetragen.",
  "trictrac.not.hit": "Ein geschlagener Stein muss zuerst wieder eingesetzt werden.",
  "trictrac.not.waiting": "Dieser Stein darf erst weiter, wenn alle deine Steine eingesetzt sind.",
  "trictrac.not.allHome":
    "Abtragen darfst du erst, wenn alle deine Steine im letzten Viertel sind.",
  "trictrac.not.exact": "Dieser Stein bleibt hier, bis du ihn mit genau einer {step} abträgst.",
  "trictrac.not.behind": "Das letzte Viertel ist gesperrt, solange du einen Stein im ersten hast.",
  "trictrac.not.closed": "Die {step} führt auf Feld {to}, und das hält die Gegenseite besetzt.",

  "trictrac.waiting": { one: "{count} am Start", other: "{count} am Start" },
  "trictrac.hit": { one: "{count} geschlagen", other: "{count} geschlagen" },
  "trictrac.on": { one: "{count} auf Feld {point}", other: "{count} auf Feld {point}" },
  "trictrac.off": { one: "{count} abgetragen", other: "{count} abgetragen" },

  "trictrac.move.in": "einen Stein vom Start auf Feld {to}",
  "trictrac.move.on": "einen Stein von Feld {from} auf {to}",
  "trictrac.move.back": "einen Stein von Feld {from} zurück auf {to}",
  "trictrac.move.off": "einen Stein von Feld {from} ins Ziel",
  "trictrac.move.hit": "{move} (schlägt)",

  "trictrac.rollsTricTrac": "{name} würfelt {dice}: ein Tricktrack, das gibt acht Schritte.",
  "trictrac.passes": "{name} passt, statt rückwärts zu ziehen.",
  "trictrac.moved.in": "{name} setzt einen Stein auf Feld {to} ein.",
  "trictrac.moved.on": "{name} zieht einen Stein von Feld {from} auf {to}.",
  "trictrac.moved.back": "{name} zieht einen Stein von Feld {from} zurück auf {to}.",
  "trictrac.moved.off": "{name} trägt einen Stein von Feld {from} ab.",
  "trictrac.hits": "Ein Stein wird geschlagen.",
  "trictrac.lost": {
    1: "Die {step} lässt sich nicht ziehen und verfällt.",
    other: "Die {step} lässt sich nicht ziehen, also verfallen {count} Schritte.",
  },
  "trictrac.again": "Der ganze Wurf ist gezogen, dafür gibt es noch einen.",

  "trictrac.tip.smaller": "Die kleinere Zahl zuerst: Zieh die {step}, dann die {next}.",
  "trictrac.tip.double": "Pasch! Zieh die {step} viermal.",
  "trictrac.tip.opposite":
    "Pasch! Zieh zweimal die {step}, dann zweimal ihre Unterseite, die {opposite}.",
  "trictrac.tip.tricTrac": "1 und 2 ist ein Tricktrack! Zieh 1, 1, 2, 2, 5, 5, 6, 6.",
  "trictrac.tip.back": "Mit 3 und 4 darfst du auch rückwärts. Zieh jetzt die {step}.",
  "trictrac.tip.pass": "Die {step} geht nur rückwärts. Zieh sie, oder passe und beende deinen Zug.",
  "trictrac.tip.lost": {
    1: "Du konntest die {step} nicht ziehen, also verfällt sie.",
    other: "Die {step} ging nicht. Die Reihenfolge ist fest, also verfällt auch der Rest.",
  },
  "trictrac.tip.again": "Du hast den ganzen Wurf gezogen und würfelst noch einmal.",
};
