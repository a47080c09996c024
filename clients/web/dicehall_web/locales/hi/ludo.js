// Ludo's board and moves.

export default {
  "ludo.title": "लूडो",
  "ludo.maedn": "जर्मन लूडो",
  "ludo.parchis": "पारचीस",
  "ludo.plain": "सादा",
  "ludo.classic": "क्लासिक",
  "ludo.master": "मास्टर",
  "ludo.quick": "क्विक",
  "ludo.points": "अंक",
  "ludo.teams": "2 बनाम 2",
  "ludo.prompt": "आपकी बारी: गोटी चलें",
  "ludo.promptBonus": { other: "आपकी बारी: गोटी {count} खाने बढ़ाएँ" },
  // The yard is घर and the goal is होम, so a square is always खाना.
  "ludo.lock.home": "ताला गोटी काटने पर खुलेगा। तब तक गोटियाँ चक्कर लगाती रहेंगी।",
  "ludo.lock.goal": "ताला गोटी काटने पर खुलेगा। तब तक कोई गोटी होम नहीं जा सकती।",
  "ludo.lock.near": "होम के रास्ते पर अभी ताला है। खोलने के लिए कोई गोटी काटें।",

  "ludo.not.there": "{dice} से यह गोटी सिर्फ़ निशान वाले खाने पर जा सकती है।",
  "ludo.not.yard": "यह गोटी अभी {dice} से नहीं खुल सकती।",
  "ludo.not.home": "यह गोटी होम पहुँच चुकी है।",
  "ludo.not.locked": "कोई गोटी काटे बिना यह ताला पार नहीं कर सकती।",
  "ludo.not.far": "{dice} से यह गोटी होम से आगे निकल जाएगी।",
  "ludo.not.blocked": "यह गोटी {dice} नहीं चल सकती: रास्ता बंद है, या पहले दूसरी गोटी चलनी होगी।",

  "ludo.step": "कदम नंबर {number}",
  "ludo.square": "खाना नंबर {number}",
  "ludo.homeSquare": "होम के खाना नंबर {number}",

  "ludo.tokens": "गोटियाँ {places}",
  "ludo.inYard": "घर में",
  "ludo.onGoal": "होम में",
  "ludo.on": "{place} पर",

  "ludo.move.by": {
    one: "गोटी {token} को {count} खाना आगे",
    other: "गोटी {token} को {count} खाने आगे",
  },
  "ludo.move.to": "गोटी {token} को {place} पर",
  "ludo.move.bounce": "गोटी {token} को होम छूकर वापस {place} पर",
  "ludo.move.out": "गोटी {token} को घर से बाहर",
  "ludo.move.goal": "गोटी {token} को होम में",
  "ludo.move.capture": "{victim} की गोटी काटते हुए {move}",
  "ludo.move.from": "{place} से {move}",

  "ludo.moved.by": {
    one: "{name} ने गोटी {token} को {count} खाना बढ़ाया।",
    other: "{name} ने गोटी {token} को {count} खाने बढ़ाया।",
  },
  "ludo.moved.to": "{name} ने गोटी {token} को {place} पर पहुँचाया।",
  "ludo.moved.bounce": "{name} की गोटी {token} होम छूकर {place} पर लौटी।",
  "ludo.moved.out": "{name} ने गोटी {token} खोली।",
  "ludo.moved.goal": "{name} की गोटी {token} होम पहुँची।",
  "ludo.captures": "{victim} की गोटी कट गई।",
  "ludo.bonusSpent": "{bonus} का बोनस इस्तेमाल हुआ।",
  "ludo.seven": "घर खाली हो तो 6 पर गोटी 7 खाने चलती है।",
  "ludo.bonus": "इस पर {bonus} का बोनस मिला।",
  "ludo.bonusLost": "{bonus} का बोनस कोई गोटी नहीं चल सकती।",

  "ludo.stuck": "{name} ने {dice} फेंका, पर कोई चाल नहीं है।",
  "ludo.sixAgain": "छक्के पर एक और बारी मिली।",
  "ludo.triesAgain": "छक्का लाने का एक और मौका है।",
  "ludo.thirdSix": {
    1: "लगातार तीसरा छक्का, बारी खत्म।",
    other: "लगातार तीसरी बार छक्का आया, बारी खत्म।",
  },
  "ludo.sentBack": "गोटी {token} वापस घर गई।",
};
