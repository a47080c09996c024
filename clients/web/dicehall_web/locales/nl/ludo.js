// Ludo's board and moves, in Dutch.

export default {
  "ludo.title": "Ludo",
  "ludo.maedn": "Mens erger je niet",
  "ludo.parchis": "Parchís",
  "ludo.plain": "Eenvoudig",
  "ludo.classic": "Klassiek",
  "ludo.master": "Meester",
  "ludo.quick": "Snel",
  "ludo.points": "Punten",
  "ludo.teams": "2 tegen 2",
  "ludo.prompt": "Jouw beurt: verzet een pion",
  "ludo.promptBonus": {
    one: "Jouw beurt: zet een pion {count} vakje vooruit",
    other: "Jouw beurt: zet een pion {count} vakjes vooruit",
  },
  "ludo.lock.home": "Sla een pion om het slot te openen. Tot dan lopen je pionnen nog een rondje.",
  "ludo.lock.goal": "Sla een pion om het slot te openen. Tot dan haalt geen pion de finish.",
  "ludo.lock.near": "Je weg naar de finish zit nog op slot. Sla een pion om hem te openen.",

  "ludo.not.there": "Met {dice} kan deze pion alleen naar een gemarkeerd vakje.",
  "ludo.not.yard": "Met {dice} kan deze pion nu niet van het honk af.",
  "ludo.not.home": "Deze pion is al binnen.",
  "ludo.not.locked": "Deze pion kan pas langs het slot als je er een hebt geslagen.",
  "ludo.not.far": "Met {dice} zou deze pion voorbij de finish gaan.",
  "ludo.not.blocked":
    "Deze pion kan geen {dice} lopen: de weg is versperd, of een andere moet eerst.",

  "ludo.step": "vakje {number}",
  "ludo.square": "vakje {number}",
  "ludo.homeSquare": "thuisvakje {number}",

  "ludo.tokens": "pionnen {places}",
  "ludo.inYard": "op het honk",
  "ludo.onGoal": "op de finish",
  "ludo.on": "op {place}",

  "ludo.move.by": {
    one: "pion {token} nu {count} vakje vooruit",
    other: "pion {token} nu {count} vakjes vooruit",
  },
  "ludo.move.to": "pion {token} op {place}",
  "ludo.move.bounce": "pion {token} via de finish terug op {place}",
  "ludo.move.out": "pion {token} op het bord",
  "ludo.move.goal": "pion {token} op de finish",
  "ludo.move.capture": "{move} (slaat een pion van {victim})",
  "ludo.move.from": "{move} (vanaf {place})",

  "ludo.moved.by": {
    one: "{name} loopt {count} vakje met pion {token}.",
    other: "{name} loopt {count} vakjes met pion {token}.",
  },
  "ludo.moved.to": "{name} zet pion {token} op {place}.",
  "ludo.moved.bounce": "{name} zet pion {token} via de finish terug op {place}.",
  "ludo.moved.out": "{name} zet pion {token} op het bord.",
  "ludo.moved.goal": "{name} brengt pion {token} binnen.",
  "ludo.captures": "Een pion van {victim} wordt geslagen.",
  "ludo.bonusSpent": "De bonus van {bonus} is gebruikt.",
  "ludo.seven": "Met een leeg honk telt een 6 als 7.",
  "ludo.bonus": "Dat levert een bonus van {bonus} op.",
  "ludo.bonusLost": "Geen enkele pion kan de bonus van {bonus} gebruiken.",

  "ludo.stuck": "{name} gooit {dice} en kan niet zetten.",
  "ludo.sixAgain": "De 6 levert nog een worp op.",
  "ludo.triesAgain": "Er volgt nog een poging om 6 te gooien.",
  "ludo.thirdSix": {
    1: "Na de derde 6 op rij is de beurt voorbij.",
    other: "Na de derde worp op rij met een 6 is de beurt voorbij.",
  },
  "ludo.sentBack": "Pion {token} gaat terug naar het honk.",
};
