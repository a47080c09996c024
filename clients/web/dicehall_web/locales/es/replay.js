export default {
  "replay.title": "Repetición · Dicehall",
  "replay.heading": "Repetición",
  "saved.pages": "Formas de ver esta partida",
  "saved.review": "¿Suerte o maña?",
  "saved.verify": "Verificar dados",
  "saved.notCarried":
    "Tu navegador no puede llevar este archivo a las otras páginas. Vuelve a abrirlo allí.",
  "replay.drop": "Suelta aquí una partida guardada. El archivo no sale de tu navegador.",
  "replay.opening": "Abriendo la partida…",
  "replay.beginning": "Inicio de la partida.",
  "replay.unfinished": "La partida aún no había terminado.",
  "replay.slider": "Momento de la partida",
  "replay.position": "{version} de {last}. {caption}",
  "replay.toStart": "Ir al inicio",
  "replay.back": "Retroceder un paso",
  "replay.play": "Reproducir",
  "replay.pause": "Pausar",
  "replay.forward": "Avanzar un paso",
  "replay.toEnd": "Ir al final",
  "replay.speed": "Velocidad {speed}×",

  "link.incomplete": "Este enlace está incompleto. Cópialo entero y vuelve a intentarlo.",
  "link.refused":
    "Este enlace no funciona. Se ha sustituido, se ha copiado mal o su partida ya no existe.",
  "link.gone": "Esta partida ya no se conserva.",
  "link.failed": "El servicio no ha enviado la partida: {detail}",

  "file.save": "Guardar la partida",
  "file.choose": "Elegir un archivo",
  "file.open": "Abrir un archivo",
  "file.tooBig": "El archivo pasa de 32 MiB, y ninguna partida guardada ocupa tanto.",
  "file.unzipsTooBig":
    "El archivo descomprimido pasa de 32 MiB, y ninguna partida guardada ocupa tanto.",
  "file.missing": "No se puede leer el archivo. Puede que sea una carpeta o que se haya movido.",
  "file.unreadable": "No se puede leer el archivo: {detail}",
  "file.empty": "El archivo está vacío.",
  "file.badGzip": "Los datos gzip del archivo están dañados o incompletos.",
  "file.noGzip": "Este navegador no puede descomprimir archivos. Descomprímelo antes de abrirlo.",
  "file.notText": "El archivo no es texto en UTF-8 ni en UTF-16 con BOM. Guárdalo como UTF-8.",
  "file.notJson": "El archivo no es JSON o está incompleto.",
  "file.notGame": "El archivo es JSON, pero no es una partida de Dicehall.",
  "file.ludoJs":
    "Es un estado de ludo.js, que no tiene jugadores ni prueba de sus dados. Impórtalo con «dicehall import» y expórtalo en el formato de Dicehall.",
  "file.newer":
    "El archivo es de un Dicehall más reciente: su formato es la versión {version}, y esta página lee hasta la {newest}.",
  "file.damaged": "El archivo está dañado: {detail}.",
};
