// What a table says once its game has ended, in Dutch.

export default {
  "result.over": "Spel afgelopen",
  "result.won": "Je wint!",
  "result.teamWon": "Jouw team wint!",
  "result.shared": "Jullie delen de winst!",
  "result.finished": { other: "Je eindigt als {ordinal}e" },
  "result.resigned": "Je hebt opgegeven",
  "result.timedOut": "Je tijd is om",
  "result.othersPlay": "De anderen spelen door. Je kunt meekijken of weggaan.",
  "result.ownTeam": "Jouw team",
  "result.rivals": "Rivalen",
  "result.ranking": "Uitslag",
  "result.winner": "Winnaar",
  "result.save": "Spel opslaan",
  "result.notSaved": "Het spel is niet opgeslagen. Probeer het opnieuw.",
  "rematch.ask": "Nog een potje",
  "rematch.offered": "Er is een revanche aangeboden.",
  "rematch.wanted": { one: "{names} wil nog een potje.", other: "{names} willen nog een potje." },
};
