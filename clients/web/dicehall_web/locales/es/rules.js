export default {
  "rules.title": "Reglas de esta mesa",
  "rules.close": "Cerrar",
  "rules.winning": "Cómo se gana",
  "rules.dice": "Los dados",
  "rules.moving": "Cómo se mueve",
  "rules.capturing": "Cómo se come",
  "rules.table": "En esta mesa",

  "rules.clock": "Tienes {time} para cada tirada y sus movimientos.",
  "rules.noClock": "No hay reloj.",
  "rules.bank": "Lo que tardes de más sale de tu reserva, que es de {time} para toda la partida.",
  "rules.late.bot": "Si se te acaba el tiempo, un bot ocupa tu sitio.",
  "rules.late.out": "Si se te acaba el tiempo, quedas fuera.",
  "rules.late.skip": "Si se te acaba el tiempo, pierdes el turno.",
  "rules.late.play": "Si se te acaba el tiempo, la tirada se juega sola.",
  "rules.inRow.bot": {
    one: "Si agotas el tiempo {count} vez, un bot ocupa tu sitio.",
    many: "Si agotas el tiempo {count} de veces seguidas, un bot ocupa tu sitio.",
    other: "Si agotas el tiempo {count} veces seguidas, un bot ocupa tu sitio.",
  },
  "rules.inRow.out": {
    one: "Si agotas el tiempo {count} vez, quedas fuera.",
    many: "Si agotas el tiempo {count} de veces seguidas, quedas fuera.",
    other: "Si agotas el tiempo {count} veces seguidas, quedas fuera.",
  },
  "rules.inGame.bot": {
    one: "Si agotas el tiempo {count} vez en toda la partida, un bot ocupa tu sitio.",
    many: "Si agotas el tiempo {count} de veces en toda la partida, un bot ocupa tu sitio.",
    other: "Si agotas el tiempo {count} veces en toda la partida, un bot ocupa tu sitio.",
  },
  "rules.inGame.out": {
    one: "Si agotas el tiempo {count} vez en toda la partida, quedas fuera.",
    many: "Si agotas el tiempo {count} de veces en toda la partida, quedas fuera.",
    other: "Si agotas el tiempo {count} veces en toda la partida, quedas fuera.",
  },
  "rules.return": "Puedes volver a tu sitio cuando el bot haya tirado.",
  "rules.timeLimit": "La partida termina al cabo de {time}.",
  "rules.autoMove": "Si solo tienes un movimiento posible, se hace solo.",
  "rules.hostDice": "Los dados los pone quien organiza la partida.",
  "rules.scriptedDice":
    "Los dados están prefijados para una prueba, así que no son aleatorios ni se pueden verificar.",
  "rules.commitment": "El compromiso de los dados",
  "rules.commitmentAbout":
    "Es una huella de la semilla secreta de la que salen los dados. Al verificarlos tras la partida debe aparecer la misma.",
  "rules.fairDice":
    "Tu navegador añade su propio azar a cada una de tus tiradas, y cualquiera de la mesa puede verificar los dados tras la partida.",

  "rules.ludo.winAll":
    "Gana quien antes dé la vuelta al tablero con sus cuatro fichas y las lleve por su pasillo hasta la meta.",
  "rules.ludo.winSome": {
    1: "Gana quien antes dé la vuelta al tablero con una ficha y la lleve por su pasillo hasta la meta.",
    other:
      "Gana quien antes dé la vuelta al tablero con {count} fichas y las lleve por su pasillo hasta la meta.",
  },
  "rules.ludo.partners":
    "Juegas en pareja con quien tienes enfrente, y la pareja gana cuando los dos han acabado. Sus fichas nunca se bloquean ni se comen entre sí.",
  "rules.ludo.places": "Los demás siguen jugando por los otros puestos.",
  "rules.ludo.points":
    "Cada casilla que lleva recorrida una ficha es un punto, y la meta da {bonus} más. Si la partida termina sin que nadie haya acabado, gana quien tenga más puntos.",
  "rules.ludo.killBonus": {
    one: "Comer una ficha vale {count} punto.",
    many: "Comer una ficha vale {count} de puntos.",
    other: "Comer una ficha vale {count} puntos.",
  },
  "rules.ludo.turnLimit": {
    one: "Cada cual tiene {count} turno.",
    many: "Cada cual tiene {count} de turnos.",
    other: "Cada cual tiene {count} turnos.",
  },
  "rules.ludo.roll": {
    1: "Tira el dado y avanza esas casillas con una ficha.",
    other: "Tira {count} dados y mueve una ficha con cada uno, en el orden que quieras.",
  },
  "rules.ludo.bounce":
    "Si puedes mover, tienes que hacerlo. La ficha que se pasa de la meta rebota y cuenta el resto hacia atrás.",
  "rules.ludo.exact":
    "Si puedes mover, tienes que hacerlo. En la meta se entra con el número exacto.",
  "rules.ludo.onBoard": {
    one: "Empiezas con {count} ficha en tu salida.",
    many: "Empiezas con {count} de fichas en tu salida.",
    other: "Empiezas con {count} fichas en tu salida.",
  },
  "rules.ludo.bornOn": "Para salir de casa hace falta un {dice}.",
  "rules.ludo.again": "Vuelves a tirar si sacas un 6.",
  "rules.ludo.againKill": "Vuelves a tirar si sacas un 6 o comes.",
  "rules.ludo.againGoal": "Vuelves a tirar si sacas un 6 o llegas a la meta.",
  "rules.ludo.againBoth": "Vuelves a tirar si sacas un 6, comes o llegas a la meta.",
  "rules.ludo.threeSixes": "El tercer 6 seguido no se juega y acaba tu turno.",
  "rules.ludo.toYard":
    "Si caes sobre una ficha rival que está sola, te la comes y vuelve a su casa.",
  "rules.ludo.toStart":
    "Si caes sobre una ficha rival que está sola, te la comes y vuelve a su salida.",
  "rules.ludo.noBlocks":
    "Dos fichas del mismo bando en una casilla no se pueden comer, pero no forman barrera.",
  "rules.ludo.blocks":
    "Dos fichas del mismo bando en una casilla forman una barrera: los rivales no pueden pasarla ni caer en ella.",
  "rules.ludo.safe": "Las salidas y las estrellas son seguros: allí no se come ni hay barreras.",
  "rules.ludo.homeLocked":
    "Hasta que tu bando coma, tus fichas pasan de largo por su pasillo y dan otra vuelta.",
  "rules.ludo.goalLocked": "Hasta que tu bando coma, tienes la meta cerrada.",

  "rules.maedn.roll":
    "Tira el dado y avanza esas casillas con una ficha. Si puedes mover, tienes que hacerlo.",
  "rules.maedn.six": "Con un 6 tienes que sacar una ficha de casa si puedes, y vuelves a tirar.",
  "rules.maedn.clear": "Mientras te queden fichas en casa, lo primero es dejar libre tu salida.",
  "rules.maedn.jump":
    "Las fichas saltan por encima de todo, pero no pueden caer sobre una de su bando ni pasarse de la última casilla de meta.",
  "rules.maedn.tries":
    "Si no tienes ninguna ficha que pueda moverse, tienes tres intentos para sacar un 6.",
  "rules.maedn.capture":
    "Si caes sobre una ficha rival, te la comes y vuelve a su casa. No hay seguros.",

  "rules.parchis.roll":
    "Tira el dado y avanza esas casillas con una ficha. Si puedes mover, tienes que hacerlo. En la meta se entra con el número exacto.",
  "rules.parchis.five": "Con un 5 tienes que sacar una ficha de casa si puedes.",
  "rules.parchis.six":
    "Con un 6 vuelves a tirar, y cuentas 7 si no te quedan fichas en casa. Al tercer 6, la última ficha que moviste vuelve a casa, salvo que ya haya entrado en el pasillo.",
  "rules.parchis.barrier":
    "En una casilla caben dos fichas. Dos del mismo bando forman una barrera que nadie puede pasar. Con un 6 tienes que abrir la tuya si puedes.",
  "rules.parchis.bonus": "Al comer cuentas 20, y al meter una ficha en la meta, 10.",
  "rules.parchis.capture":
    "Si caes sobre una ficha rival que está sola, te la comes y vuelve a su casa. Las salidas y los círculos son seguros.",
  "rules.parchis.start":
    "Si sacas una ficha de casa y tu salida está llena, se come a la última rival que llegó.",

  "rules.trictrac.win":
    "Mete tus 15 fichas en el tablero, recorre con ellas las 24 casillas y sácalas todas antes que tu rival.",
  "rules.trictrac.exact": "Para sacar una ficha hace falta el número exacto.",
  "rules.trictrac.allHome":
    "Para sacar una ficha hace falta el número exacto y tenerlas todas en el último cuadrante.",
  "rules.trictrac.order":
    "Juega primero el dado menor y luego el mayor. En cuanto no puedas jugar un número, se acaba tu turno.",
  "rules.trictrac.opposite":
    "Un doble se juega dos veces, y luego su opuesto otras dos: 2-2 da 2, 2, 5, 5.",
  "rules.trictrac.double": "Un doble se juega cuatro veces.",
  "rules.trictrac.oneTwo": "El 1 y el 2 son el tric-trac: juega 1, 1, 2, 2, 5, 5, 6, 6.",
  "rules.trictrac.backward":
    "Con 3 y 4, cualquiera de los dos se puede jugar hacia atrás. Puedes pasar en vez de retroceder.",
  "rules.trictrac.again": "Si juegas entero un doble o un tric-trac, vuelves a tirar.",
  "rules.trictrac.hit":
    "Dos o más fichas rivales cierran una casilla. Una ficha sola se puede comer, y tiene que volver a entrar antes de que su bando haga otra cosa.",
  "rules.trictrac.enterAll": "No puedes avanzar hasta que hayan entrado todas tus fichas.",
  "rules.trictrac.firstQuarter":
    "No puedes salir del primer cuadrante hasta que hayan entrado todas tus fichas.",
  "rules.trictrac.lastQuarter":
    "El último cuadrante está cerrado mientras tengas una ficha en el primero. La ficha que llega allí no se mueve hasta que la saques o te la coman.",
  "rules.trictrac.undo": "Puedes deshacer tus movimientos hasta que los envíes.",
};
