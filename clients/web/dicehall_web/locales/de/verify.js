// The check of a game's dice, in German.

export default {
  "verify.title": "Würfel prüfen · Dicehall",
  "verify.about":
    "Vor dem Spiel wählt der Dienst einen geheimen Startwert und zeigt dessen Fingerabdruck, das Commitment. Nach dem Spiel legt er den Startwert offen, sodass dein Browser jeden Wurf nachrechnen kann.",

  "verify.failed": "Dieses Spiel besteht die Prüfung nicht",
  "verify.caller": "Diese Würfel lassen sich nicht prüfen",
  "verify.caller.why":
    "Die Würfe kamen vom Veranstalter des Spiels. Der Dienst hat nicht gewürfelt, also gibt es keinen Nachweis.",
  "verify.scripted": "Diese Würfe sind vorgegeben",
  "verify.scripted.why":
    "Dieses Spiel ist ein Test. Seine Würfe standen vorher fest, also gibt es keinen Nachweis.",
  "verify.early": "Die Würfel lassen sich noch nicht prüfen",
  "verify.early.why":
    "Dieses Spiel lief noch. Sein Startwert bleibt bis zum Ende geheim. Prüfe es danach noch einmal.",
  "verify.noRolls": "Es gibt keine Würfe zu prüfen",
  "verify.noRolls.imported": "Alle Würfe dieses Spiels stammen aus einer importierten Datei.",
  "verify.noRolls.why": "In diesem Spiel hat niemand gewürfelt.",
  "verify.insecure": "Die Würfel wurden nicht geprüft",
  "verify.insecure.why":
    "Die Adresse dieser Seite ist nicht sicher, deshalb sperrt dein Browser die Kryptografie, die für die Prüfung nötig ist. Öffne die Seite über https oder auf localhost, oder prüfe die Datei des Spiels mit „dicehall verify“.",
  "verify.partly": {
    one: "{count} von {total} Würfen ließ sich prüfen",
    other: "{count} von {total} Würfen ließen sich prüfen",
  },
  "verify.passed": "Jeder Wurf passt zum Startwert",
  "verify.passed.why": {
    one: "Dein Browser hat {count} Wurf nachgerechnet und dieselben Augenzahlen erhalten.",
    other: "Dein Browser hat {count} Würfe nachgerechnet und dieselben Augenzahlen erhalten.",
  },
  "verify.result.service": "Das Ergebnis kommt direkt vom Dienst. {result}",
  "verify.result.seen":
    "Das Ergebnis ist dasselbe, das dieser Browser am Tisch gesehen hat. {result}",
  "verify.result.file":
    "Wer gewonnen hat, ist damit nicht bestätigt, denn jeder kann eine Datei ändern. Öffne dafür den Link des Spiels.",

  "proven.heading": "Was damit bewiesen ist",
  "proven.seed": "Der Startwert passt zum Commitment unten.",
  "proven.rolls":
    "Jeder geprüfte Wurf folgt aus diesem Startwert und aus der Entropie (Zufallstext), sofern Spieler welche gesendet haben.",
  "proven.seen.browser":
    "Dieser Browser hat das Commitment vor Wurf 1 gesehen, als der Startwert noch geheim war. Der Startwert stand also für das ganze Spiel fest.",
  "proven.seen.proof":
    "Der Spielernachweis enthält das Commitment aus der Zeit vor Wurf 1, als der Startwert noch geheim war. Der Startwert stand also für das ganze Spiel fest.",
  "proven.seenLate.browser":
    "Dieser Browser hat das Commitment erstmals während des Spiels gesehen, als der Startwert noch geheim war. Der Startwert stand also ab Wurf {roll} fest.",
  "proven.seenLate.proof":
    "Der Spielernachweis enthält das Commitment aus dem laufenden Spiel, als der Startwert noch geheim war. Der Startwert stand also ab Wurf {roll} fest.",
  "proven.stillSeen.browser":
    "Das Commitment ist noch dasselbe, das dieser Browser zuerst gesehen hat.",
  "proven.stillSeen.proof": "Das Commitment ist noch dasselbe wie im Spielernachweis.",
  "proven.entropy.browser": {
    one: "Die Entropie, die dieser Browser mit {count} Wurf gesendet hat, ist unverändert.",
    other: "Die Entropie, die dieser Browser mit {count} Würfen gesendet hat, ist unverändert.",
  },
  "proven.entropy.proof": {
    one: "Die Entropie, die der Spielernachweis für {count} Wurf enthält, ist unverändert.",
    other: "Die Entropie, die der Spielernachweis für {count} Würfe enthält, ist unverändert.",
  },
  "proven.since": "Ab Wurf {roll} ließen sich die Würfel durch keine Wahl des Startwerts steuern.",
  "proven.result":
    "Sieger, Rangliste und etwaige Punkte entsprechen den aufgezeichneten Zügen und dem letzten Ereignis.",

  "unproven.heading": "Was damit nicht bewiesen ist",
  "unproven.imported": {
    one: "{count} Wurf stammt aus einer importierten Datei und lässt sich nicht prüfen.",
    other: "{count} Würfe stammen aus einer importierten Datei und lassen sich nicht prüfen.",
  },
  "unproven.unseen":
    "Dieser Browser hat das Commitment vor keinem Wurf festgehalten und weiß daher nicht, wann der Startwert gewählt wurde. Am Tisch steht das Commitment unter „Regeln“. Wenn du es dir während des Spiels notiert hast, vergleiche es mit dem unten.",
  "unproven.seenLate":
    "Für die Würfe vor Wurf {roll} wurde das Commitment nicht rechtzeitig gesehen. Der Startwert könnte also passend zu ihnen gewählt worden sein.",
  "unproven.strayProof":
    "Der Spielernachweis, der mit diesem Spiel kam, ist beschädigt oder gehört zu einem anderen Spiel und wurde nicht verwendet.",
  "unproven.proof":
    "Der Spielernachweis kam in einem Link oder einer Datei und ließ sich dort ändern. Er zählt nur, wenn es dein eigener ist.",
  "unproven.noEntropy":
    "Kein Wurf enthält Entropie von Spielern, wie in einem Spiel unter Bots. Der Dienst hätte viele Startwerte ausprobieren und so jeden Wurf bestimmen können.",
  "unproven.beforeEntropy": {
    one: "{count} Wurf fiel, bevor jemand Entropie gesendet hat. Der Dienst hätte viele Startwerte ausprobieren können, um ihn zu bestimmen.",
    other:
      "{count} Würfe fielen, bevor jemand Entropie gesendet hat. Der Dienst hätte viele Startwerte ausprobieren können, um sie zu bestimmen.",
  },
  "unproven.othersEntropy":
    "Ein Teil der Entropie kam nicht von diesem Browser. Nur wer sie gesendet hat, weiß, ob sie frisch war und ob der Dienst sie nicht geändert hat, um einen Wurf zu bestimmen.",
  "unproven.leak":
    "Wer den Speicher des Dienstes lesen kann, hätte den Startwert jemandem am Tisch verraten können. Der Dienst kann außerdem einen Wurf ablehnen, jemandes Zeit ablaufen lassen oder ein Spiel abbrechen.",
  "unproven.unsigned":
    "Eine Datei ist nicht signiert. Wer sie hat, kann Namen, Zeiten, Startstellung und Züge ändern, und auch, wer aufgegeben oder die Zeit überschritten hat.",
  "unproven.moves":
    "Diese Seite prüft nicht, ob die Züge und ihre Reihenfolge den Regeln entsprechen. Das tut der Befehl „dicehall verify“ für ein beendetes Spiel.",

  "fault.callerCommitment": "Ein Spiel mit Würfeln des Veranstalters kann kein Commitment haben.",
  "fault.scriptedCommitment": "Ein Spiel mit vorgegebenen Würfen kann kein Commitment haben.",
  "fault.noSeed": "Der Dienst hat in diesem Spiel gewürfelt, aber der Startwert fehlt.",
  "fault.noCommitment": "Der Dienst hat in diesem Spiel gewürfelt, aber das Commitment fehlt.",
  "fault.earlySeed": "Der Startwert wurde offengelegt, aber das Spiel ist nicht zu Ende.",
  "fault.seed": "Der Startwert passt nicht zum Commitment.",
  "fault.commitment.proof":
    "Das Commitment ist nicht das aus dem Spielernachweis. Dort steht {commitment}.",
  "fault.commitment.browser":
    "Das Commitment ist nicht das, das dieser Browser gesehen hat. Es lautete {commitment}.",
  "fault.cutShort": "Die Ereignisse brechen vor dem Ende des Spiels ab.",
  "fault.position": "Die Züge führen nicht zur Stellung in der Datei.",
  "fault.seats": "Am Ende sind andere Spieler genannt als die, die gespielt haben.",
  "fault.reason": "Das Spiel endete nicht so, wie es in der Datei steht.",
  "fault.result": "Sieger, Rangliste oder Punkte in der Datei passen nicht zu ihren Zügen.",
  "fault.seenResult": "Am Tisch hat dieser Browser jemand anderen gewinnen sehen.",
  "fault.afterEnd": "Ereignis {version}: Es beendet das Spiel, aber es folgen weitere.",
  "fault.order": "Ereignis {version}: Es fehlt oder steht an der falschen Stelle.",
  "fault.imported":
    "Ereignis {version}: Es ist als importiert markiert, folgt aber auf eines, das es nicht ist.",
  "fault.notDue": "Ereignis {version}: Dieser Platz war nicht mit Würfeln dran.",
  "fault.strayEntropy":
    "Ereignis {version}: Nur der Wurf eines Spielers hat Entropie, also könnte dieser gezielt gewählt sein.",
  "fault.lostEntropy.proof":
    "Ereignis {version}: Es fehlt die Entropie, die der Spielernachweis für diesen Wurf enthält.",
  "fault.lostEntropy.browser":
    "Ereignis {version}: Es fehlt die Entropie, die dieser Browser mit diesem Wurf gesendet hat.",
  "fault.roll": "Ereignis {version}: Der Wurf ist {dice}, aber der Startwert ergibt {fair}.",

  "verify.charts": "Die Würfel jedes Platzes",
  "verify.chartNote":
    "Die gestrichelte Linie zeigt die Gleichverteilung. Auch faire Würfel weichen in einem einzelnen Spiel deutlich davon ab, also beweisen diese Diagramme weder das eine noch das andere.",
  "verify.dice": { one: "{count} Würfel", other: "{count} Würfel" },
  "verify.face": { one: "{face}: {count}-mal", other: "{face}: {count}-mal" },
  "verify.record": "Das Protokoll",
  "verify.game": "Spiel",
  "verify.commitment": "Commitment",
  "verify.seed": "Startwert",
};
