// What a table says once its game has ended, in German.

export default {
  "result.over": "Spiel vorbei",
  "result.won": "Du gewinnst!",
  "result.teamWon": "Dein Team gewinnt!",
  "result.shared": "Ihr teilt euch den Sieg!",
  "result.finished": { other: "Du belegst Platz {ordinal}" },
  "result.resigned": "Du hast aufgegeben",
  "result.timedOut": "Deine Zeit ist um",
  "result.othersPlay": "Die anderen spielen weiter. Du kannst zuschauen oder gehen.",
  "result.ownTeam": "Dein Team",
  "result.rivals": "Gegner",
  "result.ranking": "Rangliste",
  "result.winner": "Sieg",
  "result.save": "Spiel speichern",
  "result.notSaved": "Das Spiel wurde nicht gespeichert. Versuch es noch einmal.",
  "rematch.ask": "Revanche",
  "rematch.offered": "Eine Revanche wurde angeboten.",
  "rematch.wanted": {
    one: "{names} möchte noch einmal spielen.",
    other: "{names} möchten noch einmal spielen.",
  },
};
