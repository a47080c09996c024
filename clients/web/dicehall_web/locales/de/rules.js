// The rules of a table, in a player's words, in German.

export default {
  "rules.title": "Die Regeln an diesem Tisch",
  "rules.close": "Schließen",
  "rules.winning": "So gewinnst du",
  "rules.dice": "Die Würfel",
  "rules.moving": "Ziehen",
  "rules.capturing": "Schlagen",
  "rules.table": "An diesem Tisch",

  "rules.clock": "Du hast {time} für jeden Wurf samt Zügen.",
  "rules.noClock": "Es wird ohne Uhr gespielt.",
  "rules.bank": "Brauchst du länger, geht das von deiner Reserve ab: {time} für das ganze Spiel.",
  "rules.late.bot": "Läuft deine Zeit ab, übernimmt ein Bot deinen Platz.",
  "rules.late.out": "Läuft deine Zeit ab, scheidest du aus.",
  "rules.late.skip": "Läuft deine Zeit ab, setzt du aus.",
  "rules.late.play": "Läuft deine Zeit ab, wird der Wurf für dich gespielt.",
  "rules.inRow.bot": {
    one: "Nach {count} Zeitüberschreitung übernimmt ein Bot deinen Platz.",
    other: "Nach {count} Zeitüberschreitungen in Folge übernimmt ein Bot deinen Platz.",
  },
  "rules.inRow.out": {
    one: "Nach {count} Zeitüberschreitung scheidest du aus.",
    other: "Nach {count} Zeitüberschreitungen in Folge scheidest du aus.",
  },
  "rules.inGame.bot": {
    one: "Nach {count} Zeitüberschreitung im ganzen Spiel übernimmt ein Bot deinen Platz.",
    other: "Nach {count} Zeitüberschreitungen im ganzen Spiel übernimmt ein Bot deinen Platz.",
  },
  "rules.inGame.out": {
    one: "Nach {count} Zeitüberschreitung im ganzen Spiel scheidest du aus.",
    other: "Nach {count} Zeitüberschreitungen im ganzen Spiel scheidest du aus.",
  },
  "rules.return": "Sobald der Bot gewürfelt hat, kannst du wieder selbst spielen.",
  "rules.timeLimit": "Das Spiel dauert höchstens {time}.",
  "rules.autoMove": "Hast du keine Wahl, wird der Zug für dich ausgeführt.",
  "rules.hostDice": "Die Würfe kommen vom Veranstalter.",
  "rules.scriptedDice":
    "Die Würfe sind für einen Test vorgegeben. Sie sind nicht zufällig und lassen sich nicht prüfen.",
  "rules.commitment": "Das Commitment der Würfel",
  "rules.commitmentAbout":
    "Das ist ein Fingerabdruck des geheimen Startwerts, aus dem die Würfe entstehen. Die Prüfung nach dem Spiel muss denselben zeigen.",
  "rules.fairDice":
    "Dein Browser mischt jedem deiner Würfe eigenen Zufall bei, und alle am Tisch können die Würfel nach dem Spiel prüfen.",

  "rules.ludo.winAll":
    "Es gewinnt, wer zuerst alle vier Figuren ums Brett und über die eigene Zielgerade ins Ziel bringt.",
  "rules.ludo.winSome": {
    one: "Es gewinnt, wer zuerst {count} Figur ums Brett und über die eigene Zielgerade ins Ziel bringt.",
    other:
      "Es gewinnt, wer zuerst {count} Figuren ums Brett und über die eigene Zielgerade ins Ziel bringt.",
  },
  "rules.ludo.partners":
    "Du und dein Gegenüber seid ein Team und gewinnt, wenn ihr beide im Ziel seid. Ihr blockiert und schlagt euch nie gegenseitig.",
  "rules.ludo.places": "Die anderen spielen danach die Plätze aus.",
  "rules.ludo.points":
    "Jedes Feld, das eine Figur zurückgelegt hat, zählt einen Punkt, das Ziel {bonus} extra. Endet das Spiel, bevor jemand fertig ist, gewinnt die höchste Punktzahl.",
  "rules.ludo.killBonus": {
    one: "Schlagen bringt {count} Punkt.",
    other: "Schlagen bringt {count} Punkte.",
  },
  "rules.ludo.turnLimit": { one: "Alle haben {count} Zug.", other: "Alle haben {count} Züge." },
  "rules.ludo.roll": {
    1: "Würfle und zieh eine Figur um die Augenzahl vor.",
    other: "Wirf {count} Würfel und zieh mit jedem eine Figur, in beliebiger Reihenfolge.",
  },
  "rules.ludo.bounce":
    "Wer ziehen kann, muss ziehen. Schießt eine Figur über das Ziel hinaus, zieht sie den Rest rückwärts.",
  "rules.ludo.exact": "Wer ziehen kann, muss ziehen. Ins Ziel geht es nur mit passender Augenzahl.",
  "rules.ludo.onBoard": {
    one: "Du beginnst mit {count} Figur auf deinem Startfeld.",
    other: "Du beginnst mit {count} Figuren auf deinem Startfeld.",
  },
  "rules.ludo.bornOn": "Aus dem Haus kommst du nur mit einer {dice}.",
  "rules.ludo.again": "Nach einer 6 würfelst du noch einmal.",
  "rules.ludo.againKill": "Nach einer 6 oder wenn du schlägst, würfelst du noch einmal.",
  "rules.ludo.againGoal": "Nach einer 6 oder wenn du das Ziel erreichst, würfelst du noch einmal.",
  "rules.ludo.againBoth":
    "Nach einer 6, wenn du schlägst oder wenn du das Ziel erreichst, würfelst du noch einmal.",
  "rules.ludo.threeSixes": "Die dritte 6 in Folge verfällt und beendet deinen Zug.",
  "rules.ludo.toYard":
    "Landest du auf einer einzelnen gegnerischen Figur, muss sie zurück ins Haus.",
  "rules.ludo.toStart":
    "Landest du auf einer einzelnen gegnerischen Figur, muss sie zurück auf ihr Startfeld.",
  "rules.ludo.noBlocks":
    "Zwei Figuren einer Seite auf einem Feld können nicht geschlagen werden, halten aber niemanden auf.",
  "rules.ludo.blocks":
    "Zwei Figuren einer Seite auf einem Feld bilden eine Sperre: Gegner können weder vorbei noch dort landen.",
  "rules.ludo.safe":
    "Startfelder und Sterne sind sicher: Dort wird weder geschlagen noch gesperrt.",
  "rules.ludo.homeLocked":
    "Bis deine Seite eine Figur geschlagen hat, laufen deine Figuren an der Zielgeraden vorbei und drehen noch eine Runde.",
  "rules.ludo.goalLocked":
    "Bis deine Seite eine Figur geschlagen hat, ist das Ziel für dich gesperrt.",

  "rules.maedn.roll":
    "Würfle und zieh eine Figur um die Augenzahl vor. Wer ziehen kann, muss ziehen.",
  "rules.maedn.six":
    "Mit einer 6 musst du eine Figur aus dem Haus holen, wenn es geht, und würfelst noch einmal.",
  "rules.maedn.clear":
    "Solange noch eine Figur im Haus steht, musst du zuerst dein Startfeld räumen.",
  "rules.maedn.jump":
    "Figuren überspringen alles, dürfen aber weder auf eigenen Figuren landen noch über das letzte Zielfeld hinaus.",
  "rules.maedn.tries":
    "Hast du keine Figur, die ziehen könnte, darfst du dreimal auf eine 6 würfeln.",
  "rules.maedn.capture":
    "Landest du auf einer gegnerischen Figur, wirfst du sie raus, und sie muss zurück ins Haus. Kein Feld ist sicher.",

  "rules.parchis.roll":
    "Würfle und zieh eine Figur um die Augenzahl vor. Wer ziehen kann, muss ziehen. Ins Ziel geht es nur mit passender Augenzahl.",
  "rules.parchis.five": "Mit einer 5 musst du eine Figur aus dem Haus holen, wenn es geht.",
  "rules.parchis.six":
    "Nach einer 6 würfelst du noch einmal, und bei leerem Haus zählt sie als 7. Bei der dritten 6 muss deine zuletzt gezogene Figur zurück ins Haus, außer sie hat den Rundkurs schon verlassen.",
  "rules.parchis.barrier":
    "Auf ein Feld passen zwei Figuren. Zwei einer Seite bilden eine Sperre, an der niemand vorbeikommt. Mit einer 6 musst du deine öffnen, wenn es geht.",
  "rules.parchis.bonus": "Fürs Schlagen ziehst du 20 Felder extra, fürs Erreichen des Ziels 10.",
  "rules.parchis.capture":
    "Landest du auf einer einzelnen gegnerischen Figur, muss sie zurück ins Haus. Startfelder und Kreise sind sicher.",
  "rules.parchis.start":
    "Kommt eine Figur auf ein volles Startfeld heraus, schlägt sie die gegnerische Figur, die zuletzt kam.",

  "rules.trictrac.win":
    "Setze deine 15 Steine ein und führe sie über die 24 Felder. Wer zuerst alle abgetragen hat, gewinnt.",
  "rules.trictrac.exact": "Zum Abtragen brauchst du die genaue Augenzahl.",
  "rules.trictrac.allHome":
    "Zum Abtragen brauchst du die genaue Augenzahl, und alle deine Steine müssen im letzten Viertel sein.",
  "rules.trictrac.order":
    "Zieh erst die kleinere Zahl, dann die größere. Der erste Schritt, der nicht geht, beendet deinen Zug.",
  "rules.trictrac.opposite":
    "Ein Pasch wird zweimal gezogen, danach zweimal seine Unterseite: 2-2 ergibt 2, 2, 5, 5.",
  "rules.trictrac.double": "Ein Pasch wird viermal gezogen.",
  "rules.trictrac.oneTwo": "1 und 2 ist der Tricktrack: Zieh 1, 1, 2, 2, 5, 5, 6, 6.",
  "rules.trictrac.backward":
    "Mit 3 und 4 darf jeder der beiden Schritte rückwärts gehen. Statt rückwärts zu ziehen, darfst du passen.",
  "rules.trictrac.again":
    "Ziehst du einen Pasch oder Tricktrack vollständig, würfelst du noch einmal.",
  "rules.trictrac.hit":
    "Zwei oder mehr gegnerische Steine sperren ein Feld. Ein einzelner kann geschlagen werden und muss wieder eingesetzt werden, bevor seine Seite etwas anderes zieht.",
  "rules.trictrac.enterAll": "Du darfst erst ziehen, wenn alle deine Steine eingesetzt sind.",
  "rules.trictrac.firstQuarter":
    "Du darfst das erste Viertel erst verlassen, wenn alle deine Steine eingesetzt sind.",
  "rules.trictrac.lastQuarter":
    "Das letzte Viertel ist gesperrt, solange du einen Stein im ersten hast. Einmal dort, bleibt ein Stein stehen, bis er abgetragen oder geschlagen wird.",
  "rules.trictrac.undo": "Du kannst deine Züge zurücknehmen, bis du sie sendest.",
};
