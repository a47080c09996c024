// Tric-Trac's board and moves.

export default {
  "trictrac.title": "ट्रिक-ट्रैक",
  "trictrac.standard": "स्टैंडर्ड",
  "trictrac.traditional": "पारंपरिक",
  "trictrac.prompt": "आपकी बारी: गोटी चलें",
  "trictrac.progress": { other: "15 में से {count} बाहर" },
  "trictrac.startSign": "शुरू",
  "trictrac.offSign": "बाहर",
  "trictrac.quarter": {
    3: "तीसरा हिस्सा",
    one: "पहला हिस्सा",
    two: "दूसरा हिस्सा",
    few: "चौथा हिस्सा",
    many: "छठा हिस्सा",
    other: "{ordinal}वाँ हिस्सा",
  },

  "trictrac.not.there": "अभी {step} चलना है, इसलिए यह गोटी सिर्फ़ निशान वाले खाने पर जा सकती है।",
  "trictrac.not.off": "यह गोटी बोर्ड से बाहर निकल चुकी है।",
  "trictrac.not.hit": "पहले कटी हुई गोटी बोर्ड पर लानी होगी।",
  "trictrac.not.waiting": "सारी गोटियाँ बोर्ड पर आने तक यह आगे नहीं बढ़ सकती।",
  "trictrac.not.allHome": "गोटी निकालने से पहले सारी गोटियाँ आखिरी हिस्से में लाएँ।",
  "trictrac.not.exact": "यह गोटी ठीक {step} आने पर ही निकलेगी, तब तक यहीं रहेगी।",
  "trictrac.not.behind": "जब तक आपकी कोई गोटी पहले हिस्से में है, आखिरी हिस्सा बंद है।",
  "trictrac.not.closed": "{step} से गोटी खाने {to} पर पहुँचेगी, जो विरोधी के कब्ज़े में है।",

  "trictrac.waiting": { other: "{count} इंतज़ार में" },
  "trictrac.hit": { other: "{count} कटी हुई" },
  "trictrac.on": { other: "खाने {point} पर {count}" },
  "trictrac.off": { other: "{count} बाहर" },

  "trictrac.move.in": "एक गोटी को बोर्ड के खाने {to} पर",
  "trictrac.move.on": "गोटी को खाने {from} से {to} पर",
  "trictrac.move.back": "गोटी को खाने {from} से पीछे {to} पर",
  "trictrac.move.off": "गोटी को खाने {from} से बोर्ड के बाहर",
  "trictrac.move.hit": "विरोधी की गोटी काटते हुए {move}",

  "trictrac.rollsTricTrac": "{name} ने {dice} फेंका: ट्रिक-ट्रैक, यानी आठ चालें।",
  "trictrac.passes": "{name} ने पीछे जाने के बजाय पास किया।",
  "trictrac.moved.in": "{name} ने एक गोटी खाने {to} पर उतारी।",
  "trictrac.moved.on": "{name} ने गोटी खाने {from} से {to} पर बढ़ाई।",
  "trictrac.moved.back": "{name} ने गोटी खाने {from} से {to} पर पीछे की।",
  "trictrac.moved.off": "{name} ने खाने {from} से गोटी बाहर निकाली।",
  "trictrac.hits": "एक गोटी कट गई।",
  "trictrac.lost": {
    1: "{step} नहीं चला जा सकता, यह चाल गई।",
    other: "{step} नहीं चला जा सकता, इसलिए {count} चालें गईं।",
  },
  "trictrac.again": "सारी चालें पूरी हुईं, इसलिए एक और बारी मिली।",

  "trictrac.tip.smaller": "पहले छोटा नंबर: {step} चलें, फिर {next}।",
  "trictrac.tip.double": "डबल: {step} को चार बार चलें।",
  "trictrac.tip.opposite": "डबल: दो बार {step} चलें, फिर दो बार उसका उलटा, यानी {opposite}।",
  "trictrac.tip.tricTrac": "1 और 2 यानी ट्रिक-ट्रैक! 1, 1, 2, 2, 5, 5, 6, 6 चलें।",
  "trictrac.tip.back": "3 और 4 पर पीछे भी जा सकते हैं। अब {step} चलें।",
  "trictrac.tip.pass": "{step} सिर्फ़ पीछे चल सकते हैं। चलें, या पास करके बारी खत्म करें।",
  "trictrac.tip.lost": {
    1: "{step} की कोई चाल नहीं थी, इसलिए वह गई।",
    other: "{step} की कोई चाल नहीं थी। चालें क्रम से चलती हैं, इसलिए बाकी भी गईं।",
  },
  "trictrac.tip.again": "आपने सारी चालें चल लीं, इसलिए एक और बारी मिली।",
};
