"""What transcribers write around the speech, in Spanish."""

from morpipe.languages.parts.transcribing import Transcribing

TRANSCRIBING = Transcribing(
    roles={
        "child": "niño niña paciente alumno alumna estudiante",
        "mother": "mamá madre",
        "father": "papá padre",
        "investigator": """examinador examinadora evaluador evaluadora entrevistador
            entrevistadora investigador investigadora""",
        "therapist": "logopeda terapeuta fonoaudiólogo fonoaudióloga",
        "teacher": "maestra maestro",
        "grandmother": "abuela",
        "grandfather": "abuelo",
        "adult": "adulto adulta",
        "unknown": "desconocido",
    },
    fields={
        "age": "edad edadcronológica",
        "born": "fechadenacimiento nacimiento",
        "date": "fecha fechadeevaluación fechadelamuestra",
        "name": "nombre nombredelniño",
        "sex": "sexo género",
        "language": "idioma idiomas lengua",
        "task": "tarea tipodemuestra",
        "context": "contexto actividad",
        "dialect": "dialecto",
        "other": "muestra transcripción sesión lugar nota notas observaciones comentario escuela",
    },
    columns={
        "speaker": "hablante interlocutor quién",
        "text": "texto enunciado enunciados transcripción",
        "start": "inicio tiempo tiempodeinicio",
        "end": "fin tiempofinal",
        "duration": "duración",
    },
    english={
        **{"spanish": "español castellano", "english": "inglés", "french": "francés", "and": "y"},
        **{"german": "alemán", "years": "año años", "months": "mes meses"},
        **{"female": "niña femenino", "male": "niño masculino", "conversation": "conversación"},
        **{"story": "narración narrativa cuento recuento relato", "play": "juego"},
        **{"jan": "enero", "apr": "abril", "aug": "agosto", "dec": "diciembre"},
    },
    replies="sí|hola|vale|bueno|gracias|mira",
    notes="muestra de|sesión|grabación|transcripción|enunciados|^fin(?: de|$)",
    unclear="ininteligible|incomprensible",
    pause="pausa",
    acts="ríe|risas?|señala|tose|susurra|asiente",
)
