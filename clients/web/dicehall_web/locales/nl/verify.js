// The check of a game's dice, in Dutch.

export default {
  "verify.title": "Worpen controleren · Dicehall",
  "verify.about":
    "Voor het spel kiest de server een geheime startwaarde en toont daarvan een vingerafdruk, het commitment. Na afloop onthult hij de startwaarde, zodat je browser elke worp kan narekenen.",

  "verify.failed": "Dit spel doorstaat de controle niet",
  "verify.caller": "Deze worpen zijn niet te controleren",
  "verify.caller.why":
    "De organisator van dit spel leverde de worpen. De server heeft niet gegooid, dus er is geen bewijs.",
  "verify.scripted": "Deze worpen zijn vooraf vastgelegd",
  "verify.scripted.why":
    "Dit spel is een test. De worpen zijn vooraf gekozen, dus er is geen bewijs.",
  "verify.early": "De worpen zijn nog niet te controleren",
  "verify.early.why":
    "Dit spel was nog bezig. De startwaarde blijft geheim tot het einde, dus controleer het dan opnieuw.",
  "verify.noRolls": "Er zijn geen worpen om te controleren",
  "verify.noRolls.imported": "Alle worpen van dit spel komen uit een geïmporteerd bestand.",
  "verify.noRolls.why": "In dit spel heeft niemand gegooid.",
  "verify.insecure": "De worpen zijn niet gecontroleerd",
  "verify.insecure.why":
    "Het adres van deze pagina is niet beveiligd, dus je browser blokkeert de cryptografie die de controle nodig heeft. Open de pagina via https of op localhost, of voer ‘dicehall verify’ uit op het bestand van het spel.",
  "verify.partly": {
    one: "{count} van de {total} worpen was te controleren",
    other: "{count} van de {total} worpen waren te controleren",
  },
  "verify.passed": "Elke worp klopt met de startwaarde",
  "verify.passed.why": {
    one: "Je browser heeft {count} worp nagerekend en kwam op dezelfde ogen uit.",
    other: "Je browser heeft {count} worpen nagerekend en kwam op dezelfde ogen uit.",
  },
  "verify.result.service": "De uitslag komt rechtstreeks van de server. {result}",
  "verify.result.seen": "De uitslag is dezelfde die deze browser aan tafel zag. {result}",
  "verify.result.file":
    "Dat bevestigt niet wie er won, want iedereen kan een bestand bewerken. Open daarvoor de link van het spel zelf.",

  "proven.heading": "Wat dit bewijst",
  "proven.seed": "De startwaarde klopt met het commitment hieronder.",
  "proven.rolls":
    "Elke gecontroleerde worp volgt uit die startwaarde, en uit eventuele entropie (willekeurige tekst) die spelers stuurden.",
  "proven.seen.browser":
    "Deze browser zag dat commitment vóór worp 1, toen de startwaarde nog geheim was. De startwaarde lag dus het hele spel vast.",
  "proven.seen.proof":
    "Het spelersbewijs bevat dat commitment van vóór worp 1, toen de startwaarde nog geheim was. De startwaarde lag dus het hele spel vast.",
  "proven.seenLate.browser":
    "Deze browser zag dat commitment voor het eerst tijdens het spel, toen de startwaarde nog geheim was. De startwaarde lag dus vast vanaf worp {roll}.",
  "proven.seenLate.proof":
    "Het spelersbewijs bevat dat commitment van tijdens het spel, toen de startwaarde nog geheim was. De startwaarde lag dus vast vanaf worp {roll}.",
  "proven.stillSeen.browser":
    "Het commitment is nog hetzelfde als toen deze browser het voor het eerst zag.",
  "proven.stillSeen.proof": "Het commitment is nog hetzelfde als in het spelersbewijs.",
  "proven.entropy.browser": {
    one: "De entropie die deze browser bij {count} worp stuurde, is ongewijzigd.",
    other: "De entropie die deze browser bij {count} worpen stuurde, is ongewijzigd.",
  },
  "proven.entropy.proof": {
    one: "De entropie die het spelersbewijs voor {count} worp bevat, is ongewijzigd.",
    other: "De entropie die het spelersbewijs voor {count} worpen bevat, is ongewijzigd.",
  },
  "proven.since": "Vanaf worp {roll} kon geen enkele keuze van de startwaarde de worpen sturen.",
  "proven.result":
    "De winnaars, de rangorde en eventuele scores volgen uit de vastgelegde zetten en de laatste gebeurtenis.",

  "unproven.heading": "Wat dit niet bewijst",
  "unproven.imported": {
    one: "{count} worp komt uit een geïmporteerd bestand en is niet te controleren.",
    other: "{count} worpen komen uit een geïmporteerd bestand en zijn niet te controleren.",
  },
  "unproven.unseen":
    "Deze browser heeft het commitment niet vóór een worp vastgelegd, en weet dus niet wanneer de startwaarde is gekozen. Aan tafel staat het commitment onder ‘Regels’. Heb je het tijdens het spel genoteerd, vergelijk het dan met dat hieronder.",
  "unproven.seenLate":
    "Voor de worpen vóór worp {roll} is het commitment niet op tijd gezien, dus de startwaarde kan daarop zijn uitgezocht.",
  "unproven.strayProof":
    "Het spelersbewijs dat met dit spel meekwam, is beschadigd of hoort bij een ander spel, en is dus niet gebruikt.",
  "unproven.proof":
    "Het spelersbewijs kwam uit een link of een bestand, waar het te bewerken was. Het telt alleen als het van jou is.",
  "unproven.noEntropy":
    "Geen enkele worp heeft entropie van een speler, zoals in een spel tussen bots. De server had veel startwaarden kunnen proberen en zo elke worp kunnen kiezen.",
  "unproven.beforeEntropy": {
    one: "{count} worp viel voordat een speler entropie stuurde. De server had veel startwaarden kunnen proberen om die te kiezen.",
    other:
      "{count} worpen vielen voordat een speler entropie stuurde. De server had veel startwaarden kunnen proberen om die te kiezen.",
  },
  "unproven.othersEntropy":
    "Een deel van de entropie kwam niet van deze browser. Alleen de afzender weet of die vers was, en of de server die niet heeft veranderd om een worp te kiezen.",
  "unproven.leak":
    "Wie de opslag van de server kan lezen, had de startwaarde aan een speler kunnen doorspelen. De server kan ook een worp weigeren, iemands tijd laten verlopen of een spel annuleren.",
  "unproven.unsigned":
    "Een bestand is niet ondertekend. Wie het heeft, kan de namen, tijden, beginstand en zetten veranderen, en ook wie opgaf of te laat was.",
  "unproven.moves":
    "Deze pagina controleert niet of de zetten en de beurten de regels volgen. Dat doet de opdracht ‘dicehall verify’ wel, voor een afgelopen spel.",

  "fault.callerCommitment": "Een spel met worpen van de organisator kan geen commitment hebben.",
  "fault.scriptedCommitment": "Een spel met vastgelegde worpen kan geen commitment hebben.",
  "fault.noSeed": "De server heeft in dit spel gegooid, maar de startwaarde ontbreekt.",
  "fault.noCommitment": "De server heeft in dit spel gegooid, maar het commitment ontbreekt.",
  "fault.earlySeed": "De startwaarde is onthuld, maar het spel is niet afgelopen.",
  "fault.seed": "De startwaarde klopt niet met het commitment.",
  "fault.commitment.proof":
    "Het commitment is niet dat uit het spelersbewijs. Daar staat {commitment}.",
  "fault.commitment.browser":
    "Het commitment is anders dan deze browser zag. Dat was {commitment}.",
  "fault.cutShort": "De gebeurtenissen stoppen vóór het einde van het spel.",
  "fault.position": "De zetten leiden niet tot de stand in het bestand.",
  "fault.seats": "De spelers aan het einde zijn niet degenen die speelden.",
  "fault.reason": "Het spel eindigde niet zoals het bestand zegt.",
  "fault.result": "De winnaars, rangorde of scores in het bestand volgen niet uit de zetten.",
  "fault.seenResult": "De winnaar is niet degene die deze browser aan tafel zag.",
  "fault.afterEnd": "Gebeurtenis {version}: beëindigt het spel, maar er volgen er meer.",
  "fault.order": "Gebeurtenis {version}: ontbreekt of staat op de verkeerde plek.",
  "fault.imported":
    "Gebeurtenis {version}: is gemarkeerd als geïmporteerd, maar volgt op een die dat niet is.",
  "fault.notDue": "Gebeurtenis {version}: die speler was niet aan de beurt om te gooien.",
  "fault.strayEntropy":
    "Gebeurtenis {version}: alleen de worp van een speler heeft entropie, dus deze kan zijn uitgekozen.",
  "fault.lostEntropy.proof":
    "Gebeurtenis {version}: mist de entropie die het spelersbewijs voor die worp bevat.",
  "fault.lostEntropy.browser":
    "Gebeurtenis {version}: mist de entropie die deze browser met die worp stuurde.",
  "fault.roll": "Gebeurtenis {version}: de worp is {dice}, maar de startwaarde geeft {fair}.",

  "verify.charts": "De worpen per speler",
  "verify.chartNote":
    "De stippellijn is een gelijke verdeling. Ook eerlijke dobbelstenen wijken daar in één spel flink van af, dus deze grafieken bewijzen het een noch het ander.",
  "verify.dice": { one: "{count} dobbelsteen", other: "{count} dobbelstenen" },
  "verify.face": { one: "{face}: {count} keer", other: "{face}: {count} keer" },
  "verify.record": "De gegevens",
  "verify.game": "Spel",
  "verify.commitment": "Commitment",
  "verify.seed": "Startwaarde",
};
