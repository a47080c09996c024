export default {
  "verify.title": "Verificar los dados · Dicehall",
  "verify.about":
    "Antes de la partida, el servicio elige una semilla secreta y muestra su huella, llamada compromiso. Al terminar revela la semilla, para que tu navegador pueda volver a calcular cada tirada.",

  "verify.failed": "Esta partida no supera la verificación",
  "verify.caller": "Estos dados no se pueden verificar",
  "verify.caller.why":
    "Los dados los puso quien organizó la partida. No los tiró el servicio, así que no hay prueba.",
  "verify.scripted": "Estos dados están prefijados",
  "verify.scripted.why":
    "Esta partida es un ensayo. Sus tiradas se eligieron de antemano, así que no hay nada que verificar.",
  "verify.early": "Aún no se pueden verificar los dados",
  "verify.early.why":
    "La partida seguía en juego. Su semilla es secreta hasta el final, así que vuelve entonces.",
  "verify.noRolls": "No hay tiradas que verificar",
  "verify.noRolls.imported": "Todas las tiradas de esta partida vienen de un archivo importado.",
  "verify.noRolls.why": "Nadie tiró en esta partida.",
  "verify.insecure": "No se han verificado los dados",
  "verify.insecure.why":
    "La dirección de esta página no es segura, así que tu navegador no ofrece la criptografía necesaria. Abre la página con https o en localhost, o ejecuta «dicehall verify» con el archivo de la partida.",
  "verify.partly": { other: "Tiradas que se han podido verificar: {count} de {total}" },
  "verify.passed": "Todas las tiradas coinciden con la semilla",
  "verify.passed.why": {
    one: "Tu navegador ha vuelto a calcular {count} tirada y ha obtenido los mismos dados.",
    many: "Tu navegador ha vuelto a calcular {count} de tiradas y ha obtenido los mismos dados.",
    other: "Tu navegador ha vuelto a calcular {count} tiradas y ha obtenido los mismos dados.",
  },
  "verify.result.service": "El resultado viene directamente del servicio. {result}",
  "verify.result.seen": "El resultado es el que este navegador vio en la mesa. {result}",
  "verify.result.file":
    "Eso no confirma quién ganó, porque cualquiera puede editar un archivo. Para saberlo, abre el enlace de la partida.",

  "proven.heading": "Qué demuestra esto",
  "proven.seed": "La semilla coincide con el compromiso de abajo.",
  "proven.rolls":
    "Cada tirada verificada sale de esa semilla y de la entropía (texto aleatorio) que hayan enviado los jugadores.",
  "proven.seen.browser":
    "Este navegador vio ese compromiso antes de la tirada 1, cuando la semilla era secreta. Por tanto, la semilla estuvo fijada toda la partida.",
  "proven.seen.proof":
    "El comprobante del jugador recoge ese compromiso desde antes de la tirada 1, cuando la semilla era secreta. Por tanto, la semilla estuvo fijada toda la partida.",
  "proven.seenLate.browser":
    "Este navegador vio ese compromiso por primera vez durante la partida, cuando la semilla era secreta. Por tanto, la semilla estuvo fijada desde la tirada {roll}.",
  "proven.seenLate.proof":
    "El comprobante del jugador recogió ese compromiso durante la partida, cuando la semilla era secreta. Por tanto, la semilla estuvo fijada desde la tirada {roll}.",
  "proven.stillSeen.browser": "El compromiso sigue siendo el primero que vio este navegador.",
  "proven.stillSeen.proof": "El compromiso sigue siendo el del comprobante del jugador.",
  "proven.entropy.browser": {
    one: "La entropía que este navegador envió con {count} tirada no ha cambiado.",
    many: "La entropía que este navegador envió con {count} de tiradas no ha cambiado.",
    other: "La entropía que este navegador envió con {count} tiradas no ha cambiado.",
  },
  "proven.entropy.proof": {
    one: "La entropía que el comprobante del jugador recoge para {count} tirada no ha cambiado.",
    many: "La entropía que el comprobante del jugador recoge para {count} de tiradas no ha cambiado.",
    other: "La entropía que el comprobante del jugador recoge para {count} tiradas no ha cambiado.",
  },
  "proven.since":
    "Desde la tirada {roll}, ninguna elección de semilla habría permitido escoger los dados.",
  "proven.result":
    "Los ganadores, la clasificación y los puntos, si los hay, son los que resultan de las jugadas registradas y del último evento.",

  "unproven.heading": "Qué no demuestra",
  "unproven.imported": {
    one: "{count} tirada viene de un archivo importado y no se puede verificar.",
    many: "{count} de tiradas vienen de un archivo importado y no se pueden verificar.",
    other: "{count} tiradas vienen de un archivo importado y no se pueden verificar.",
  },
  "unproven.unseen":
    "Este navegador no guardó el compromiso antes de ninguna tirada, así que no sabe cuándo se eligió la semilla. La mesa muestra el compromiso en «Reglas». Si lo anotaste durante la partida, compáralo con el de abajo.",
  "unproven.seenLate":
    "El compromiso no se vio a tiempo para las tiradas anteriores a la {roll}, así que la semilla pudo elegirse para que encajara con ellas.",
  "unproven.strayProof":
    "El comprobante del jugador que venía con esta partida está dañado o es de otra, así que no se ha usado.",
  "unproven.proof":
    "El comprobante del jugador llegó en un enlace o un archivo, donde se puede editar. Solo vale si es el tuyo.",
  "unproven.noEntropy":
    "Ninguna tirada lleva entropía de un jugador, como pasa en una partida entre bots. El servicio pudo probar muchas semillas y escoger así todas las tiradas.",
  "unproven.beforeEntropy": {
    one: "Hubo {count} tirada antes de que nadie enviara entropía. El servicio pudo probar muchas semillas para escoger esos dados.",
    many: "Hubo {count} de tiradas antes de que nadie enviara entropía. El servicio pudo probar muchas semillas para escoger esos dados.",
    other:
      "Hubo {count} tiradas antes de que nadie enviara entropía. El servicio pudo probar muchas semillas para escoger esos dados.",
  },
  "unproven.othersEntropy":
    "Parte de la entropía no salió de este navegador. Solo quien la envió puede saber que era nueva y que el servicio no la cambió para escoger una tirada.",
  "unproven.leak":
    "Alguien con acceso a los datos del servicio pudo filtrar la semilla a un jugador. El servicio también puede rechazar una tirada, dar por agotado el tiempo de alguien o cancelar una partida.",
  "unproven.unsigned":
    "Un archivo no va firmado. Quien lo tenga puede cambiar los nombres, las horas, la posición inicial, las jugadas y quién se rindió o se quedó sin tiempo.",
  "unproven.moves":
    "Esta página no comprueba que las jugadas y los turnos sigan las reglas. El comando «dicehall verify» sí lo hace, si la partida ha terminado.",

  "fault.callerCommitment": "Una partida con dados de quien la organiza no puede tener compromiso.",
  "fault.scriptedCommitment": "Una partida con dados prefijados no puede tener compromiso.",
  "fault.noSeed": "El servicio tiró los dados en esta partida, pero falta la semilla.",
  "fault.noCommitment": "El servicio tiró los dados en esta partida, pero falta el compromiso.",
  "fault.earlySeed": "La semilla se ha revelado, pero la partida no ha terminado.",
  "fault.seed": "La semilla no coincide con el compromiso.",
  "fault.commitment.proof":
    "El compromiso no es el del comprobante del jugador, que es {commitment}.",
  "fault.commitment.browser":
    "El compromiso no es el que vio este navegador, que era {commitment}.",
  "fault.cutShort": "Los eventos se cortan antes del final de la partida.",
  "fault.position": "Las jugadas no llevan a la posición del archivo.",
  "fault.seats": "Los jugadores del final no son los que jugaron.",
  "fault.reason": "La partida no terminó como dice el archivo.",
  "fault.result":
    "Los ganadores, la clasificación o los puntos del archivo no son los que resultan de sus jugadas.",
  "fault.seenResult": "Quien gana no es quien este navegador vio ganar en la mesa.",
  "fault.afterEnd": "Evento {version}: pone fin a la partida, pero le siguen más eventos.",
  "fault.order": "Evento {version}: falta o está fuera de orden.",
  "fault.imported": "Evento {version}: figura como importado, pero sigue a uno que no lo es.",
  "fault.notDue": "Evento {version}: a ese jugador no le tocaba tirar.",
  "fault.strayEntropy":
    "Evento {version}: solo la tirada de un jugador lleva entropía, así que esta pudo escogerse.",
  "fault.lostEntropy.proof":
    "Evento {version}: le falta la entropía que el comprobante del jugador recoge para esa tirada.",
  "fault.lostEntropy.browser":
    "Evento {version}: le falta la entropía que este navegador envió con esa tirada.",
  "fault.roll": "Evento {version}: la tirada es {dice}, pero la semilla da {fair}.",

  "verify.charts": "Los dados de cada jugador",
  "verify.chartNote":
    "La línea discontinua marca un reparto igualado. En una sola partida, unos dados limpios se alejan bastante de ella, así que estos gráficos no demuestran nada, ni a favor ni en contra.",
  "verify.dice": { one: "{count} dado", many: "{count} de dados", other: "{count} dados" },
  "verify.face": {
    one: "{face}: {count} vez",
    many: "{face}: {count} de veces",
    other: "{face}: {count} veces",
  },
  "verify.record": "El registro",
  "verify.game": "Partida",
  "verify.commitment": "Compromiso",
  "verify.seed": "Semilla",
};
