// What a table says once its game has ended.

export default {
  "result.over": "गेम खत्म",
  "result.won": "आपकी जीत!",
  "result.teamWon": "आपकी टीम जीती!",
  "result.shared": "आपकी साझा जीत!",
  "result.finished": {
    3: "आपका तीसरा स्थान",
    one: "आपका पहला स्थान",
    two: "आपका दूसरा स्थान",
    few: "आपका चौथा स्थान",
    many: "आपका छठा स्थान",
    other: "आपका {ordinal}वाँ स्थान",
  },
  "result.resigned": "आपने हार मान ली",
  "result.timedOut": "आपका समय खत्म",
  "result.othersPlay": "बाकी लोग खेल रहे हैं। चाहें तो देखें, या चले जाएँ।",
  "result.ownTeam": "आपकी टीम",
  "result.rivals": "विरोधी",
  "result.ranking": "रैंकिंग",
  "result.winner": "विजेता",
  "result.save": "गेम सेव करें",
  "result.notSaved": "गेम सेव नहीं हुआ। फिर कोशिश करें।",
  "rematch.ask": "फिर खेलें",
  "rematch.offered": "एक और बाज़ी का न्योता आया है।",
  "rematch.wanted": {
    one: "{names} को एक और बाज़ी खेलनी है।",
    other: "{names} को एक और बाज़ी खेलनी है।",
  },
};
