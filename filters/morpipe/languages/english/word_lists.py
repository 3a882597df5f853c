"""The closed lists of English words that more than one layer needs."""

from morpipe.ud.word import word_set

MODALS = word_set("can could may might must ought shall should will would")
# Nouns that have no singular, so that their -s is no plural ending.
PLURAL_ONLY = word_set(
    """binoculars breeches britches clothes dungarees goggles jammies jeans knickers means measles
    mumps overalls pajamas panties pants pliers pyjamas scissors shorts slacks suds sunglasses
    thanks tights tongs trousers tweezers underpants undies"""
)
# These have a singular, but it means something else.
MOSTLY_PLURAL = word_set("glasses")
UNCHANGING_PLURALS = word_set(
    """aircraft bison buffalo cattle cod deer fish goldfish jellyfish moose offspring police
    reindeer salmon series sheep shrimp species squid starfish swine trout tuna"""
)
UNCHANGING_PASTS = word_set(
    """beat become bet bid broadcast burst cast come cost cut fit forecast hit hurt knit let
    overcome put quit read reset rid run set shut slit spit split spread thrust upset wet"""
)
IRREGULAR_IN_ED = word_set("bled bred breastfed fed fled led misled overfed shed sped wed")
