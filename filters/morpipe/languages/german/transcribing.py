"""What transcribers write around the speech, in German."""

from morpipe.languages.parts.transcribing import Transcribing

TRANSCRIBING = Transcribing(
    roles={
        "child": "kind",
        "mother": "mutter mama",
        "father": "vater papa",
        "investigator": "untersucher untersucherin",
        "therapist": "therapeut therapeutin logopädin",
        "grandmother": "oma",
        "grandfather": "opa",
    },
    fields={
        "age": "alter",
        "born": "geburtsdatum",
        "date": "datum",
        "sex": "geschlecht",
        "language": "sprache",
        "other": "transkript anmerkung kommentar ort",
    },
    columns={"speaker": "sprecher", "text": "äußerung", "start": "anfang zeit", "end": "ende"},
    english={
        **{"german": "deutsch", "english": "englisch", "years": "jahr jahre", "and": "und"},
        **{"months": "monat monate", "female": "weiblich", "male": "männlich"},
    },
    replies="ja|nein|hallo|danke",
    unclear="unverständlich",
    acts="lacht",
)
