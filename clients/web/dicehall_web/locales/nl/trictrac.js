// Tric-Trac's board and moves, in Dutch.

export default {
  "trictrac.title": "Triktrak",
  "trictrac.standard": "Standaard",
  "trictrac.traditional": "Traditioneel",
  "trictrac.prompt": "Jouw beurt: verzet een schijf",
  "trictrac.progress": { one: "{count} van 15 uit", other: "{count} van 15 uit" },
  "trictrac.startSign": "START",
  "trictrac.offSign": "UIT",
  "trictrac.quarter": { other: "{ordinal}e vak" },

  "trictrac.not.there":
    "Je moet nu de {step} spelen, dus deze schijf kan alleen naar een gemarkeerde punt.",
  "trictrac.not.off": "Deze schijf is al uitgehaald.",
  "trictrac.not.hit": "Een geslagen schijf moet eerst opnieuw worden ingezet.",
  "trictrac.not.waiting": "Deze schijf mag pas verder als al je schijven zijn ingezet.",
  "trictrac.not.allHome": "Je mag pas uithalen als al je schijven in het laatste vak staan.",
  "trictrac.not.exact": "Deze schijf blijft hier tot je hem met precies {step} uithaalt.",
  "trictrac.not.behind": "Het laatste vak is dicht zolang je een schijf in het eerste hebt.",
  "trictrac.not.closed": "De {step} komt uit op punt {to}, en die houdt je tegenstander bezet.",

  "trictrac.waiting": { one: "{count} nog in te zetten", other: "{count} nog in te zetten" },
  "trictrac.hit": { one: "{count} geslagen", other: "{count} geslagen" },
  "trictrac.on": { one: "{count} op punt {point}", other: "{count} op punt {point}" },
  "trictrac.off": { one: "{count} uitgehaald", other: "{count} uitgehaald" },

  "trictrac.move.in": "een nieuwe schijf op punt {to}",
  "trictrac.move.on": "een schijf van punt {from} naar {to}",
  "trictrac.move.back": "een schijf van punt {from} terug naar {to}",
  "trictrac.move.off": "een schijf vanaf punt {from} buiten het bord",
  "trictrac.move.hit": "{move} (slaat)",

  "trictrac.rollsTricTrac": "{name} gooit {dice}: een triktrak, goed voor acht stappen.",
  "trictrac.passes": "{name} past en gaat niet achteruit.",
  "trictrac.moved.in": "{name} zet een schijf in op punt {to}.",
  "trictrac.moved.on": "{name} zet een schijf van punt {from} naar {to}.",
  "trictrac.moved.back": "{name} zet een schijf van punt {from} terug naar {to}.",
  "trictrac.moved.off": "{name} haalt een schijf uit vanaf punt {from}.",
  "trictrac.hits": "Er wordt een schijf geslagen.",
  "trictrac.lost": {
    1: "De {step} is niet te spelen en vervalt.",
    other: "De {step} is niet te spelen, dus er vervallen {count} stappen.",
  },
  "trictrac.again": "De hele worp is gespeeld, en dat levert er nog een op.",

  "trictrac.tip.smaller": "De laagste steen eerst: speel de {step}, dan de {next}.",
  "trictrac.tip.double": "Dubbel! Speel de {step} vier keer.",
  "trictrac.tip.opposite":
    "Dubbel! Speel twee keer de {step}, dan twee keer de onderkant, de {opposite}.",
  "trictrac.tip.tricTrac": "1 en 2 is een triktrak! Speel 1, 1, 2, 2, 5, 5, 6, 6.",
  "trictrac.tip.back": "Met 3 en 4 mag je ook achteruit. Speel nu de {step}.",
  "trictrac.tip.pass": "De {step} kan alleen achteruit. Speel hem, of pas en beëindig je beurt.",
  "trictrac.tip.lost": {
    1: "Je kon de {step} niet spelen, dus die vervalt.",
    other: "Je kon de {step} niet spelen. De volgorde ligt vast, dus de rest vervalt ook.",
  },
  "trictrac.tip.again": "Je hebt de hele worp gespeeld en mag nog eens gooien.",
};
