"""What transcribers write around the speech, in French."""

from morpipe.languages.parts.transcribing import Transcribing

TRANSCRIBING = Transcribing(
    roles={
        "child": "enfant enf élève patiente",
        "mother": "maman mère",
        "father": "papa père",
        "investigator": "examinateur examinatrice expérimentateur expérimentatrice",
        "therapist": "orthophoniste logopède",
        "teacher": "maîtresse enseignant enseignante",
        "grandmother": "mamie",
        "grandfather": "papi",
        "adult": "adulte",
        "unknown": "inconnu",
    },
    fields={
        "age": "âge",
        "born": "datedenaissance néle néele ddn",
        "date": "datedubilan datedelenregistrement",
        "name": "prénom nom nomdelenfant",
        "sex": "sexe",
        "language": "langue langues",
        "task": "tâche",
        "context": "contexte activité",
        "dialect": "dialecte",
        "other": "échantillon corpus séance lieu durée remarque remarques commentaire école",
    },
    columns={
        "speaker": "locuteur qui",
        "text": "texte énoncé énoncés",
        "start": "début temps tempsdedépart",
        "end": "fin tempsdefin",
        "duration": "durée",
    },
    english={
        **{"french": "français", "english": "anglais", "spanish": "espagnol", "and": "et"},
        **{"italian": "italien", "german": "allemand", "years": "an ans", "months": "mois"},
        **{"female": "fille féminin", "male": "garçon masculin", "story": "récit histoire"},
        **{"play": "jeu", "feb": "février", "apr": "avril", "may": "mai", "jun": "juin"},
        **{"jul": "juillet", "aug": "août", "dec": "décembre"},
    },
    replies="oui|ouais|non|bonjour|merci|voilà",
    notes="l.enfant|échantillon|séance|enregistrement|énoncés|^fin(?: d|$)",
    unclear=r"incompr\w+|inintelligible",
    acts="rit|rires?|montre|pointe|tousse|chuchote|soupire",
)
