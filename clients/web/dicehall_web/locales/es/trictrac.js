export default {
  "trictrac.title": "Tric-Trac",
  "trictrac.standard": "Estándar",
  "trictrac.traditional": "Tradicional",
  "trictrac.prompt": "Te toca: mueve una ficha",
  "trictrac.progress": { other: "{count} de 15 fuera" },
  "trictrac.startSign": "INICIO",
  "trictrac.offSign": "META",
  "trictrac.quarter": { other: "Cuadrante {ordinal}" },

  "trictrac.not.there":
    "Ahora toca jugar el {step}, así que esta ficha solo puede ir a una casilla marcada.",
  "trictrac.not.off": "Esta ficha ya ha salido del tablero.",
  "trictrac.not.hit": "Primero tiene que entrar la ficha que te han comido.",
  "trictrac.not.waiting": "Esta ficha no puede seguir hasta que hayan entrado todas las tuyas.",
  "trictrac.not.allHome": "Para sacar una ficha, todas tienen que estar en el último cuadrante.",
  "trictrac.not.exact": "Esta ficha se queda aquí hasta que la saques con un {step} exacto.",
  "trictrac.not.behind":
    "El último cuadrante está cerrado mientras tengas una ficha en el primero.",
  "trictrac.not.closed": "El {step} lleva a la casilla {to}, que tu rival tiene cerrada.",

  "trictrac.waiting": { other: "{count} por entrar" },
  "trictrac.hit": { one: "{count} comida", many: "{count} de comidas", other: "{count} comidas" },
  "trictrac.on": { other: "{count} en la casilla {point}" },
  "trictrac.off": { other: "{count} fuera" },

  "trictrac.move.in": "una ficha del inicio a la casilla {to}",
  "trictrac.move.on": "una ficha de la casilla {from} a la {to}",
  "trictrac.move.back": "una ficha hacia atrás, de la casilla {from} a la {to}",
  "trictrac.move.off": "una ficha de la casilla {from} a la meta",
  "trictrac.move.hit": "{move}, comiendo una ficha",

  "trictrac.rollsTricTrac": "{name} saca {dice}: un tric-trac, que da ocho movimientos.",
  "trictrac.passes": "{name} pasa en vez de retroceder.",
  "trictrac.moved.in": "{name} mete una ficha en la casilla {to}.",
  "trictrac.moved.on": "{name} mueve una ficha de la casilla {from} a la {to}.",
  "trictrac.moved.back": "{name} retrocede con una ficha de la casilla {from} a la {to}.",
  "trictrac.moved.off": "{name} saca del tablero una ficha de la casilla {from}.",
  "trictrac.hits": "Se come una ficha.",
  "trictrac.lost": {
    1: "El {step} no se puede jugar y se pierde.",
    other: "El {step} no se puede jugar, así que se pierden {count} movimientos.",
  },
  "trictrac.again": "Ha jugado la tirada entera y vuelve a tirar.",

  "trictrac.tip.smaller": "Primero va el dado menor: juega el {step} y luego el {next}.",
  "trictrac.tip.double": "Un doble: juega el {step} cuatro veces.",
  "trictrac.tip.opposite":
    "Un doble: juega el {step} dos veces y luego su opuesto, el {opposite}, otras dos.",
  "trictrac.tip.tricTrac": "¡1 y 2 es tric-trac! Juega 1, 1, 2, 2, 5, 5, 6, 6.",
  "trictrac.tip.back": "Con 3 y 4 también puedes retroceder. Ahora juega el {step}.",
  "trictrac.tip.pass": "El {step} solo puede ir hacia atrás. Juégalo, o pasa y acaba tu turno.",
  "trictrac.tip.lost": {
    1: "No podías jugar el {step}, así que se pierde.",
    other: "No podías jugar el {step}. Se juega en orden, así que pierdes también el resto.",
  },
  "trictrac.tip.again": "Has jugado la tirada entera: vuelves a tirar.",
};
