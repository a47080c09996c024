// The replay, and why a saved game cannot be opened, in German.

export default {
  "replay.title": "Replay · Dicehall",
  "replay.heading": "Replay",
  "saved.pages": "Ansichten dieses Spiels",
  "saved.review": "Analyse",
  "saved.verify": "Würfel prüfen",
  "saved.notCarried":
    "Dein Browser kann diese Datei nicht auf die anderen Seiten mitnehmen. Öffne sie dort noch einmal.",
  "replay.drop": "Zieh ein gespeichertes Spiel hierher. Die Datei bleibt in deinem Browser.",
  "replay.opening": "Spiel wird geöffnet …",
  "replay.beginning": "Der Beginn des Spiels.",
  "replay.unfinished": "Das Spiel lief noch.",
  "replay.slider": "Stelle im Spiel",
  "replay.position": "{version} von {last}. {caption}",
  "replay.toStart": "Zum Anfang",
  "replay.back": "Schritt zurück",
  "replay.play": "Abspielen",
  "replay.pause": "Pause",
  "replay.forward": "Schritt vor",
  "replay.toEnd": "Zum Ende",
  "replay.speed": "Tempo {speed}×",

  "link.incomplete": "Dieser Link ist unvollständig. Kopiere ihn ganz und versuch es noch einmal.",
  "link.refused":
    "Dieser Link funktioniert nicht. Er wurde ersetzt oder falsch kopiert, oder das Spiel gibt es nicht mehr.",
  "link.gone": "Dieses Spiel ist nicht mehr gespeichert.",
  "link.failed": "Der Dienst hat das Spiel nicht gesendet: {detail}",

  "file.save": "Spiel speichern",
  "file.choose": "Datei wählen",
  "file.open": "Datei öffnen",
  "file.tooBig": "Die Datei ist größer als 32 MiB. So groß ist kein gespeichertes Spiel.",
  "file.unzipsTooBig":
    "Entpackt ist die Datei größer als 32 MiB. So groß ist kein gespeichertes Spiel.",
  "file.missing":
    "Die Datei lässt sich nicht lesen. Vielleicht ist sie ein Ordner oder wurde verschoben.",
  "file.unreadable": "Die Datei lässt sich nicht lesen: {detail}",
  "file.empty": "Die Datei ist leer.",
  "file.badGzip": "Die gzip-Daten der Datei sind beschädigt oder unvollständig.",
  "file.noGzip":
    "Dieser Browser kann keine Dateien entpacken. Entpacke die Datei zuerst und öffne sie dann.",
  "file.notText":
    "Die Datei ist kein Text in UTF-8 oder in UTF-16 mit BOM. Speichere sie als UTF-8.",
  "file.notJson": "Die Datei ist kein JSON oder unvollständig.",
  "file.notGame": "Die Datei ist JSON, aber kein Dicehall-Spiel.",
  "file.ludoJs":
    "Das ist ein Spielstand von ludo.js, ohne Plätze und ohne Nachweis für die Würfel. Importiere ihn mit „dicehall import“ und exportiere ihn dann im Dicehall-Format.",
  "file.newer":
    "Die Datei stammt von einem neueren Dicehall: Ihr Format hat Version {version}, und diese Seite liest höchstens Version {newest}.",
  "file.damaged": "Die Datei ist beschädigt: {detail}.",
};
