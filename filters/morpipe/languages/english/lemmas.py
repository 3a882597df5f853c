"""The lemmas that a tagger or a person may give an English word."""

from morpipe.languages.parts.lemmas import Lemmas, families

_FUNCTION_WORDS = """
    i me my mine myself; we us our ours ourself ourselves; you ya your yours yourself yourselves
    he him his himself; she her hers herself; it its itself; who whom whose
    they them em their theirs themselves; this these; that those; a an; not no nt
    be am is are was were been being aint s re m; have has had aint ve d s; do does did done
    will would wo ll d; can could ca; shall should; may might; because cause cos cuz; until till til
    to ta na a; of a; have a
"""
_COMPARISONS = """
    good well better best; bad badly worse worst; many much more most; little less least
    far further furthest farther farthest; person people
"""
# Transcribers mix these up, and whoever corrects the tier may leave the main tier alone.
_SOUND_ALIKE = """
    to too two; their there; than then; of off have; for four; no know; one won; here hear
    where wear; right write; buy by bye; whose who; loose lose; lay lie
"""
_FAMILIAR = """
    mother mom mommy mum mummy mama mamma momma ma; father dad daddy dada papa pa
    grandmother grandma granny nana; grandfather grandpa granddad; cat kitty; rabbit bunny
    stomach tummy; bottle baba; yes yeah yep yup; no nope nah; ok okay
"""

LEMMAS = Lemmas(
    families=families(_FUNCTION_WORDS + _COMPARISONS + _SOUND_ALIKE + _FAMILIAR),
    endings="(?:ie|y|i?ly|ful|able|ness|er|est|ing?|e[dn]|e?s){0,3}",
    pet_form=r"(.{2,}?(.))\2?(?:ie|e?y)s?",
    sounds={"th": "th|[dtfsvz]", "r": "[rw]", "l": "[lwy]", "v": "[vb]", "ng": "ng?"},
)
