// The review of an ended game, in Dutch.

export default {
  "review.title": "Analyse · Dicehall",
  "review.analyzing": "Het spel wordt geanalyseerd",
  "review.board": "Het bord",
  "review.active": "Dit spel is nog bezig. Kom terug als het is afgelopen.",
  "review.failed": "Het spel kon niet worden geanalyseerd: {detail}.",
  "review.noRights":
    "De server maakt de analyse, en een bestand geeft daar geen recht op. Open de link van het spel zelf. Met het bestand kun je wel terugkijken en de worpen controleren.",
  "review.notKept": "De server maakt de analyse, en die heeft dit spel niet.",
  "review.upload": "Bestand naar de server sturen",
  "review.chart":
    "De winstkans van elke speler in de loop van het spel. De keerpunten staan in een lijst.",

  "verdict.won.you.board": "Je won op het bord.",
  "verdict.won.you.points": "Je won op punten.",
  "verdict.won.you.time": "Je won op tijd.",
  "verdict.won.you.resignation": "Je won door opgave.",
  "verdict.won.team.board": "Jouw team won op het bord.",
  "verdict.won.team.points": "Jouw team won op punten.",
  "verdict.won.team.time": "Jouw team won op tijd.",
  "verdict.won.team.resignation": "Jouw team won door opgave.",
  "verdict.lost.you.board": "Je verloor van {winners} op het bord.",
  "verdict.lost.you.points": "Je verloor op punten van {winners}.",
  "verdict.lost.you.time": "Je verloor op tijd.",
  "verdict.lost.you.resignation": "Je gaf op.",
  "verdict.lost.team.board": "Jouw team verloor van {winners} op het bord.",
  "verdict.lost.team.points": "Jouw team verloor op punten van {winners}.",
  "verdict.lost.team.time": "Jouw team verloor op tijd.",
  "verdict.lost.team.resignation": "Jouw team verloor door opgave.",
  "verdict.watched.board": {
    one: "{winners} won op het bord.",
    other: "{winners} wonnen op het bord.",
  },
  "verdict.watched.points": {
    one: "{winners} won op punten.",
    other: "{winners} wonnen op punten.",
  },
  "verdict.watched.time": { one: "{winners} won op tijd.", other: "{winners} wonnen op tijd." },
  "verdict.watched.resignation": {
    one: "{winners} won door opgave.",
    other: "{winners} wonnen door opgave.",
  },
  "verdict.shared": "{winners} deelden de winst op punten.",

  "verdict.dice.you.better": "Je gooide beter dan {behind}.",
  "verdict.dice.you.worse": "Je gooide slechter dan {ahead}.",
  "verdict.dice.you.mixed": "Je gooide beter dan {behind}, maar slechter dan {ahead}.",
  "verdict.dice.you.same": "Je had ongeveer evenveel geluk als {others}.",
  "verdict.dice.they.better": {
    one: "{names} gooide beter dan {behind}.",
    other: "{names} gooiden beter dan {behind}.",
  },
  "verdict.dice.they.worse": {
    one: "{names} gooide slechter dan {ahead}.",
    other: "{names} gooiden slechter dan {ahead}.",
  },
  "verdict.dice.they.mixed": {
    one: "{names} gooide beter dan {behind}, maar slechter dan {ahead}.",
    other: "{names} gooiden beter dan {behind}, maar slechter dan {ahead}.",
  },
  "verdict.dice.they.same": {
    one: "{names} had ongeveer evenveel geluk als {others}.",
    other: "{names} hadden ongeveer evenveel geluk als {others}.",
  },
  "verdict.play.you.better": "Je speelde beter dan {behind}.",
  "verdict.play.you.worse": "Je speelde slechter dan {ahead}.",
  "verdict.play.you.mixed": "Je speelde beter dan {behind}, maar slechter dan {ahead}.",
  "verdict.play.you.same": "Je speelde ongeveer even goed als {others}.",
  "verdict.play.they.better": {
    one: "{names} speelde beter dan {behind}.",
    other: "{names} speelden beter dan {behind}.",
  },
  "verdict.play.they.worse": {
    one: "{names} speelde slechter dan {ahead}.",
    other: "{names} speelden slechter dan {ahead}.",
  },
  "verdict.play.they.mixed": {
    one: "{names} speelde beter dan {behind}, maar slechter dan {ahead}.",
    other: "{names} speelden beter dan {behind}, maar slechter dan {ahead}.",
  },
  "verdict.play.they.same": {
    one: "{names} speelde ongeveer even goed als {others}.",
    other: "{names} speelden ongeveer even goed als {others}.",
  },
  "verdict.standIn":
    "Een bot of de klok deed veel zetten voor {names}, dus dat spel wordt niet beoordeeld.",
  "verdict.fewRolls": "Er is te weinig gegooid om geluk of kunde te vergelijken.",

  "verdict.win.dice": "De winst kwam vooral door de dobbelstenen.",
  "verdict.win.play": "De winst kwam vooral door betere zetten.",
  "verdict.win.both": "De winst kwam door de dobbelstenen én de zetten.",
  "verdict.loss.dice": "Tegen {winners} maakten vooral de dobbelstenen het verschil.",
  "verdict.loss.play": "Tegen {winners} maakten vooral de zetten het verschil.",
  "verdict.loss.both": "Tegen {winners} maakten de dobbelstenen én de zetten het verschil.",
  "verdict.unclear": "De dobbelstenen en de zetten verklaren de uitslag geen van beide duidelijk.",
  "verdict.by.time": "Uiteindelijk besliste de klok.",
  "verdict.by.resignation": "Dat zegt alleen hoe het spel tot de opgave verliep.",

  "review.roll": "Deze worp bracht de winstkans van {name} van {from} naar {to}.",
  "review.better":
    "Beter was: {plays}. Dan bleef de winstkans van {name} op {best}, in plaats van {played}.",
  "review.move": "zet {move}",
  "review.pass": "pas",
  "review.arrows":
    "De pijlen tonen de betere zet. Dan bleef de winstkans van {name} op {best}, in plaats van {played}.",

  "review.turningPoints": "Keerpunten",
  "review.missed": "{name} miste een betere zet: van {from} naar {to}",
  "review.goodRoll": "{name} gooide goed: van {from} naar {to}",
  "review.badRoll": "{name} gooide slecht: van {from} naar {to}",

  "review.players": "De spelers",
  "review.player": "Speler",
  "review.luck": "Geluk",
  "review.error": "Verspeeld",
  "review.mistakes": "Fouten",
  "review.blunders": "Blunders",
  "review.key":
    "‘Geluk’ telt op hoeveel elke worp de winstkans van een speler verhoogde of verlaagde, in procentpunten. ‘Verspeeld’ telt op wat de zetten kostten vergeleken met die van de expertbot. Een fout kost 2 of meer, een blunder 4 of meer.",
};
