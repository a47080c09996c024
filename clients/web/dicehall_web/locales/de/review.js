// The review of an ended game, in German.

export default {
  "review.title": "Analyse · Dicehall",
  "review.analyzing": "Das Spiel wird analysiert",
  "review.board": "Das Brett",
  "review.active": "Dieses Spiel läuft noch. Komm wieder, wenn es zu Ende ist.",
  "review.failed": "Das Spiel konnte nicht analysiert werden: {detail}.",
  "review.noRights":
    "Die Analyse erstellt der Dienst, und eine Datei berechtigt nicht dazu. Öffne stattdessen den Link des Spiels. Das Replay und die Würfelprüfung gehen auch mit der Datei.",
  "review.notKept": "Die Analyse erstellt der Dienst, und er hat dieses Spiel nicht.",
  "review.upload": "Datei an den Dienst senden",
  "review.chart":
    "Die Siegchancen aller Spieler im Verlauf des Spiels. Die Wendepunkte sind aufgelistet.",

  "verdict.won.you.board": "Du hast auf dem Brett gewonnen.",
  "verdict.won.you.points": "Du hast nach Punkten gewonnen.",
  "verdict.won.you.time": "Du hast auf Zeit gewonnen.",
  "verdict.won.you.resignation": "Du hast durch Aufgabe gewonnen.",
  "verdict.won.team.board": "Dein Team hat auf dem Brett gewonnen.",
  "verdict.won.team.points": "Dein Team hat nach Punkten gewonnen.",
  "verdict.won.team.time": "Dein Team hat auf Zeit gewonnen.",
  "verdict.won.team.resignation": "Dein Team hat durch Aufgabe gewonnen.",
  "verdict.lost.you.board": "Du hast auf dem Brett gegen {winners} verloren.",
  "verdict.lost.you.points": "Du hast nach Punkten gegen {winners} verloren.",
  "verdict.lost.you.time": "Du hast auf Zeit verloren.",
  "verdict.lost.you.resignation": "Du hast aufgegeben.",
  "verdict.lost.team.board": "Dein Team hat auf dem Brett gegen {winners} verloren.",
  "verdict.lost.team.points": "Dein Team hat nach Punkten gegen {winners} verloren.",
  "verdict.lost.team.time": "Dein Team hat auf Zeit verloren.",
  "verdict.lost.team.resignation": "Dein Team hat durch Aufgabe verloren.",
  "verdict.watched.board": {
    one: "{winners} hat auf dem Brett gewonnen.",
    other: "{winners} haben auf dem Brett gewonnen.",
  },
  "verdict.watched.points": {
    one: "{winners} hat nach Punkten gewonnen.",
    other: "{winners} haben nach Punkten gewonnen.",
  },
  "verdict.watched.time": {
    one: "{winners} hat auf Zeit gewonnen.",
    other: "{winners} haben auf Zeit gewonnen.",
  },
  "verdict.watched.resignation": {
    one: "{winners} hat durch Aufgabe gewonnen.",
    other: "{winners} haben durch Aufgabe gewonnen.",
  },
  "verdict.shared": "{winners} teilen sich den Sieg nach Punkten.",

  "verdict.dice.you.better": "Du hattest mehr Würfelglück als {behind}.",
  "verdict.dice.you.worse": "Du hattest weniger Würfelglück als {ahead}.",
  "verdict.dice.you.mixed": "Du hattest mehr Würfelglück als {behind}, aber weniger als {ahead}.",
  "verdict.dice.you.same": "Du hattest etwa so viel Glück wie {others}.",
  "verdict.dice.they.better": {
    one: "{names} hatte mehr Würfelglück als {behind}.",
    other: "{names} hatten mehr Würfelglück als {behind}.",
  },
  "verdict.dice.they.worse": {
    one: "{names} hatte weniger Würfelglück als {ahead}.",
    other: "{names} hatten weniger Würfelglück als {ahead}.",
  },
  "verdict.dice.they.mixed": {
    one: "{names} hatte mehr Würfelglück als {behind}, aber weniger als {ahead}.",
    other: "{names} hatten mehr Würfelglück als {behind}, aber weniger als {ahead}.",
  },
  "verdict.dice.they.same": {
    one: "{names} hatte etwa so viel Glück wie {others}.",
    other: "{names} hatten etwa so viel Glück wie {others}.",
  },
  "verdict.play.you.better": "Du hast besser gespielt als {behind}.",
  "verdict.play.you.worse": "Du hast schlechter gespielt als {ahead}.",
  "verdict.play.you.mixed": "Du hast besser gespielt als {behind}, aber schlechter als {ahead}.",
  "verdict.play.you.same": "Du hast etwa so gut gespielt wie {others}.",
  "verdict.play.they.better": {
    one: "{names} hat besser gespielt als {behind}.",
    other: "{names} haben besser gespielt als {behind}.",
  },
  "verdict.play.they.worse": {
    one: "{names} hat schlechter gespielt als {ahead}.",
    other: "{names} haben schlechter gespielt als {ahead}.",
  },
  "verdict.play.they.mixed": {
    one: "{names} hat besser gespielt als {behind}, aber schlechter als {ahead}.",
    other: "{names} haben besser gespielt als {behind}, aber schlechter als {ahead}.",
  },
  "verdict.play.they.same": {
    one: "{names} hat etwa so gut gespielt wie {others}.",
    other: "{names} haben etwa so gut gespielt wie {others}.",
  },
  "verdict.standIn":
    "Für {names} hat oft ein Bot oder die Uhr gezogen, deshalb wird diese Spielweise nicht bewertet.",
  "verdict.fewRolls": "Es gab zu wenige Würfe, um Glück oder Können zu vergleichen.",

  "verdict.win.dice": "Der Sieg lag vor allem an den Würfeln.",
  "verdict.win.play": "Der Sieg lag vor allem an den besseren Zügen.",
  "verdict.win.both": "Der Sieg lag an den Würfeln und an den Zügen.",
  "verdict.loss.dice": "Gegen {winners} gaben vor allem die Würfel den Ausschlag.",
  "verdict.loss.play": "Gegen {winners} gaben vor allem die Züge den Ausschlag.",
  "verdict.loss.both": "Gegen {winners} gaben sowohl die Würfel als auch die Züge den Ausschlag.",
  "verdict.unclear": "Weder die Würfel noch die Züge erklären das Ergebnis eindeutig.",
  "verdict.by.time": "Am Ende hat die Uhr entschieden.",
  "verdict.by.resignation": "Das zeigt nur, wie das Spiel bis zur Aufgabe lief.",

  "review.roll": "Dieser Wurf änderte die Siegchance für {name} von {from} auf {to}.",
  "review.better":
    "Besser war: {plays}. Damit läge die Siegchance für {name} bei {best} statt bei {played}.",
  "review.move": "{move} ziehen",
  "review.pass": "passen",
  "review.arrows":
    "Die Pfeile zeigen den besseren Zug. Damit läge die Siegchance für {name} bei {best} statt bei {played}.",

  "review.turningPoints": "Wendepunkte",
  "review.missed": "{name} übersah einen besseren Zug: von {from} auf {to}",
  "review.goodRoll": "{name} hatte einen guten Wurf: von {from} auf {to}",
  "review.badRoll": "{name} hatte einen schlechten Wurf: von {from} auf {to}",

  "review.players": "Die Spieler",
  "review.player": "Name",
  "review.luck": "Glück",
  "review.error": "Vertan",
  "review.mistakes": "Fehler",
  "review.blunders": "Patzer",
  "review.key":
    "„Glück“ summiert, wie stark jeder Wurf die Siegchance erhöht oder gesenkt hat, in Prozentpunkten. „Vertan“ summiert, was die Züge im Vergleich zum Profi-Bot gekostet haben. Ein Fehler kostet mindestens 2, ein Patzer mindestens 4.",
};
