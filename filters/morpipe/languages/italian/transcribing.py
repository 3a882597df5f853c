"""What transcribers write around the speech, in Italian."""

from morpipe.languages.parts.transcribing import Transcribing

TRANSCRIBING = Transcribing(
    roles={
        "child": "bambino bambina bimbo bimba paziente",
        "mother": "mamma madre",
        "father": "papà babbo padre",
        "investigator": "esaminatore esaminatrice",
        "therapist": "logopedista terapista",
        "teacher": "maestra maestro insegnante",
        "grandmother": "nonna",
        "grandfather": "nonno",
        "adult": "adulto",
    },
    fields={
        "age": "età",
        "born": "datadinascita",
        "date": "data",
        "name": "nome",
        "sex": "sesso",
        "language": "lingua lingue",
        "task": "compito",
        "context": "contesto attività",
        "other": "campione trascrizione seduta luogo nota osservazioni commento scuola",
    },
    columns={"speaker": "parlante", "text": "testo enunciato", "start": "inizio", "end": "fine"},
    english={
        **{"italian": "italiano", "english": "inglese", "french": "francese", "and": "e"},
        **{"spanish": "spagnolo", "german": "tedesco", "years": "anno anni", "months": "mese mesi"},
        **{"female": "femmina", "male": "maschio", "conversation": "conversazione"},
        **{"story": "racconto narrazione storia", "play": "gioco", "jan": "gennaio"},
        **{"may": "maggio", "jun": "giugno", "jul": "luglio", "aug": "agosto", "sep": "settembre"},
        **{"oct": "ottobre", "dec": "dicembre"},
    },
    replies="sì|ciao|grazie|ecco",
    notes="campione|seduta|registrazione|trascrizione|enunciati",
    unclear="incomprensibile|inintelligibile",
    pause="pausa",
    acts="ride|risata|indica|tossisce",
)
