// The rules of a table, in a player's words, in Dutch.

export default {
  "rules.title": "De regels van deze tafel",
  "rules.close": "Sluiten",
  "rules.winning": "Zo win je",
  "rules.dice": "De dobbelstenen",
  "rules.moving": "Zetten",
  "rules.capturing": "Slaan",
  "rules.table": "Aan deze tafel",

  "rules.clock": "Je hebt {time} voor elke worp en de zetten die erbij horen.",
  "rules.noClock": "Er is geen klok.",
  "rules.bank": "Wat je meer gebruikt, gaat van je reserve af: {time} voor het hele spel.",
  "rules.late.bot": "Als je tijd om is, neemt een bot je plek over.",
  "rules.late.out": "Als je tijd om is, lig je eruit.",
  "rules.late.skip": "Als je tijd om is, sla je de beurt over.",
  "rules.late.play": "Als je tijd om is, wordt de worp voor je gespeeld.",
  "rules.inRow.bot": {
    one: "Ben je {count} keer te laat, dan neemt een bot je plek over.",
    other: "Ben je {count} keer op rij te laat, dan neemt een bot je plek over.",
  },
  "rules.inRow.out": {
    one: "Ben je {count} keer te laat, dan lig je eruit.",
    other: "Ben je {count} keer op rij te laat, dan lig je eruit.",
  },
  "rules.inGame.bot": {
    one: "Ben je in het hele spel {count} keer te laat, dan neemt een bot je plek over.",
    other: "Ben je in het hele spel {count} keer te laat, dan neemt een bot je plek over.",
  },
  "rules.inGame.out": {
    one: "Ben je in het hele spel {count} keer te laat, dan lig je eruit.",
    other: "Ben je in het hele spel {count} keer te laat, dan lig je eruit.",
  },
  "rules.return": "Zodra de bot heeft gegooid, kun je weer zelf spelen.",
  "rules.timeLimit": "Het spel eindigt na {time}.",
  "rules.autoMove": "Heb je geen keus, dan wordt de zet voor je gespeeld.",
  "rules.hostDice": "De organisator levert de worpen.",
  "rules.scriptedDice":
    "De worpen zijn vooraf vastgelegd voor een test. Ze zijn niet willekeurig en niet te controleren.",
  "rules.commitment": "Het commitment van de worpen",
  "rules.commitmentAbout":
    "Dit is een vingerafdruk van de geheime startwaarde waaruit de worpen komen. De controle na het spel moet dezelfde tonen.",
  "rules.fairDice":
    "Je browser voegt eigen toeval toe aan elk van je worpen, en iedereen aan tafel kan de worpen na het spel controleren.",

  "rules.ludo.winAll":
    "Breng als eerste je vier pionnen het bord rond en via je thuisbaan naar de finish.",
  "rules.ludo.winSome": {
    one: "Breng als eerste {count} pion het bord rond en via je thuisbaan naar de finish.",
    other: "Breng als eerste {count} pionnen het bord rond en via je thuisbaan naar de finish.",
  },
  "rules.ludo.partners":
    "De speler tegenover je is je maat, en jullie winnen als jullie allebei binnen zijn. Maten blokkeren of slaan elkaar nooit.",
  "rules.ludo.places": "De anderen spelen daarna door om de overige plaatsen.",
  "rules.ludo.points":
    "Elk vakje dat een pion heeft afgelegd is een punt, en de finish geeft er {bonus} extra. Eindigt het spel voordat iemand binnen is, dan wint de hoogste score.",
  "rules.ludo.killBonus": {
    one: "Slaan levert {count} punt op.",
    other: "Slaan levert {count} punten op.",
  },
  "rules.ludo.turnLimit": {
    one: "Iedereen heeft {count} beurt.",
    other: "Iedereen heeft {count} beurten.",
  },
  "rules.ludo.roll": {
    1: "Gooi de dobbelsteen en zet één pion zoveel vakjes vooruit.",
    other:
      "Gooi {count} dobbelstenen en verzet met elke steen één pion, in de volgorde die je wilt.",
  },
  "rules.ludo.bounce":
    "Als je kunt zetten, moet dat. Een pion die voorbij de finish schiet, telt de rest terug.",
  "rules.ludo.exact": "Als je kunt zetten, moet dat. Op de finish moet je precies uitkomen.",
  "rules.ludo.onBoard": {
    one: "Je begint met {count} pion op je startvakje.",
    other: "Je begint met {count} pionnen op je startvakje.",
  },
  "rules.ludo.bornOn": "Je moet {dice} gooien om van het honk af te komen.",
  "rules.ludo.again": "Na een 6 gooi je nog eens.",
  "rules.ludo.againKill": "Je gooit nog eens na een 6 of als je slaat.",
  "rules.ludo.againGoal": "Je gooit nog eens na een 6 of als je de finish haalt.",
  "rules.ludo.againBoth": "Je gooit nog eens na een 6, als je slaat of als je de finish haalt.",
  "rules.ludo.threeSixes": "De derde 6 op rij vervalt en beëindigt je beurt.",
  "rules.ludo.toYard":
    "Kom je op een losse pion van een tegenstander, dan moet die terug naar het honk.",
  "rules.ludo.toStart":
    "Kom je op een losse pion van een tegenstander, dan moet die terug naar zijn startvakje.",
  "rules.ludo.noBlocks":
    "Twee pionnen van één partij op een vakje zijn niet te slaan, maar houden niemand tegen.",
  "rules.ludo.blocks":
    "Twee pionnen van één partij op een vakje vormen een blokkade: tegenstanders kunnen er niet langs en niet op.",
  "rules.ludo.safe": "Startvakjes en sterren zijn veilig: daar wordt niet geslagen of geblokkeerd.",
  "rules.ludo.homeLocked":
    "Zolang jouw partij niets heeft geslagen, lopen je pionnen hun thuisbaan voorbij en gaan ze nog eens rond.",
  "rules.ludo.goalLocked": "Zolang jouw partij niets heeft geslagen, is de finish voor jou dicht.",

  "rules.maedn.roll":
    "Gooi de dobbelsteen en zet één pion zoveel vakjes vooruit. Als je kunt zetten, moet dat.",
  "rules.maedn.six":
    "Met een 6 moet je een pion op het bord zetten als dat kan, en je gooit nog eens.",
  "rules.maedn.clear":
    "Zolang er een pion op je honk staat, moet je eerst je startvakje vrijmaken.",
  "rules.maedn.jump":
    "Pionnen springen overal overheen, maar mogen niet op een eigen pion komen of voorbij het laatste thuisvakje.",
  "rules.maedn.tries":
    "Heb je geen pion die zou kunnen lopen, dan krijg je drie pogingen om 6 te gooien.",
  "rules.maedn.capture":
    "Kom je op een pion van een tegenstander, dan moet die terug naar het honk. Geen vakje is veilig.",

  "rules.parchis.roll":
    "Gooi de dobbelsteen en zet één pion zoveel vakjes vooruit. Als je kunt zetten, moet dat. Op de finish moet je precies uitkomen.",
  "rules.parchis.five": "Met een 5 moet je een pion op het bord zetten als dat kan.",
  "rules.parchis.six":
    "Na een 6 gooi je nog eens, en met een leeg honk telt hij als 7. Bij de derde 6 moet je laatst verzette pion terug naar het honk, tenzij die de rondgang al heeft verlaten.",
  "rules.parchis.barrier":
    "Op een vakje passen twee pionnen. Twee van één partij vormen een blokkade waar niemand langs kan. Met een 6 moet je die van jou openen als dat kan.",
  "rules.parchis.bonus": "Als je slaat, loop je 20 extra, en als je de finish haalt 10.",
  "rules.parchis.capture":
    "Kom je op een losse pion van een tegenstander, dan moet die terug naar het honk. Startvakjes en cirkels zijn veilig.",
  "rules.parchis.start":
    "Een pion die op een vol startvakje opkomt, slaat de tegenstander die daar het laatst kwam.",

  "rules.trictrac.win":
    "Zet je 15 schijven in, breng ze langs de 24 punten en haal ze als eerste allemaal uit.",
  "rules.trictrac.exact": "Om uit te halen moet je precies uitkomen.",
  "rules.trictrac.allHome":
    "Om uit te halen moet je precies uitkomen, en moeten al je schijven in het laatste vak staan.",
  "rules.trictrac.order":
    "Speel eerst de laagste steen, dan de hoogste. De eerste stap die niet kan, beëindigt je beurt.",
  "rules.trictrac.opposite":
    "Een dubbel speel je twee keer, en dan twee keer de onderkant: 2-2 geeft 2, 2, 5, 5.",
  "rules.trictrac.double": "Een dubbel speel je vier keer.",
  "rules.trictrac.oneTwo": "1 en 2 is de triktrak: speel 1, 1, 2, 2, 5, 5, 6, 6.",
  "rules.trictrac.backward":
    "Met 3 en 4 mag elk van beide stappen achteruit. Je mag passen in plaats van achteruit te gaan.",
  "rules.trictrac.again": "Speel je een dubbel of een triktrak helemaal uit, dan gooi je nog eens.",
  "rules.trictrac.hit":
    "Twee of meer schijven van de tegenstander sluiten een punt. Een losse schijf kan worden geslagen, en moet opnieuw worden ingezet voordat die speler iets anders doet.",
  "rules.trictrac.enterAll": "Je mag pas lopen als al je schijven zijn ingezet.",
  "rules.trictrac.firstQuarter": "Je mag het eerste vak pas uit als al je schijven zijn ingezet.",
  "rules.trictrac.lastQuarter":
    "Het laatste vak is dicht zolang je een schijf in het eerste hebt. Een schijf die er eenmaal staat, blijft staan tot hij wordt uitgehaald of geslagen.",
  "rules.trictrac.undo": "Je kunt je zetten terugnemen tot je ze verstuurt.",
};
