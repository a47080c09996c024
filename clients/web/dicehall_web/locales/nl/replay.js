// The replay, and why a saved game cannot be opened, in Dutch.

export default {
  "replay.title": "Herhaling · Dicehall",
  "replay.heading": "Herhaling",
  "saved.pages": "Weergaven van dit spel",
  "saved.review": "Analyse",
  "saved.verify": "Controle",
  "saved.notCarried":
    "Je browser kan dit bestand niet meenemen naar de andere pagina’s. Open het daar opnieuw.",
  "replay.drop": "Sleep een opgeslagen spel hierheen. Het bestand blijft in je browser.",
  "replay.opening": "Spel openen…",
  "replay.beginning": "Het begin van het spel.",
  "replay.unfinished": "Het spel was nog bezig.",
  "replay.slider": "Moment in het spel",
  "replay.position": "{version} van {last}. {caption}",
  "replay.toStart": "Naar het begin",
  "replay.back": "Stap terug",
  "replay.play": "Afspelen",
  "replay.pause": "Pauzeren",
  "replay.forward": "Stap vooruit",
  "replay.toEnd": "Naar het einde",
  "replay.speed": "Snelheid {speed}×",

  "link.incomplete": "Deze link is onvolledig. Kopieer hem helemaal en probeer het opnieuw.",
  "link.refused":
    "Deze link werkt niet. Hij is vervangen of verkeerd gekopieerd, of het spel bestaat niet meer.",
  "link.gone": "Dit spel wordt niet meer bewaard.",
  "link.failed": "De server heeft het spel niet gestuurd: {detail}",

  "file.save": "Spel opslaan",
  "file.choose": "Bestand kiezen",
  "file.open": "Bestand openen",
  "file.tooBig": "Het bestand is groter dan 32 MiB. Zo groot is geen enkel opgeslagen spel.",
  "file.unzipsTooBig":
    "Uitgepakt is het bestand groter dan 32 MiB. Zo groot is geen enkel opgeslagen spel.",
  "file.missing": "Het bestand is niet te lezen. Misschien is het een map, of is het verplaatst.",
  "file.unreadable": "Het bestand is niet te lezen: {detail}",
  "file.empty": "Het bestand is leeg.",
  "file.badGzip": "De gzip-gegevens van het bestand zijn beschadigd of onvolledig.",
  "file.noGzip": "Deze browser kan geen bestanden uitpakken. Pak het eerst uit en open het dan.",
  "file.notText": "Het bestand is geen tekst in UTF-8 of in UTF-16 met BOM. Sla het op als UTF-8.",
  "file.notJson": "Het bestand is geen JSON, of is onvolledig.",
  "file.notGame": "Het bestand is JSON, maar geen Dicehall-spel.",
  "file.ludoJs":
    "Dit is een spelstand van ludo.js, zonder spelers en zonder bewijs van de worpen. Importeer hem met ‘dicehall import’ en exporteer hem dan in het formaat van Dicehall.",
  "file.newer":
    "Het bestand komt van een nieuwere Dicehall: het formaat heeft versie {version}, en deze pagina leest tot en met {newest}.",
  "file.damaged": "Het bestand is beschadigd: {detail}.",
};
