"""The words that are said twice on purpose in English."""

from morpipe.languages.parts.doubling import Doubling
from morpipe.ud.word import word_set

DOUBLING = Doubling(
    meant=word_set(
        """no yes yeah yep nope ok okay oh ah ow ouch hey hi hello please sorry there now
        very really so too far long big little tiny many much way super ever round
        had bye night nighty ha hee ho la blah yum yummy nom boo peep tick tock
        knock bang boom beep honk toot choo chugga vroom ding ring pop splash clap hop
        baa moo woof ruff arf meow oink quack tweet cluck neigh roar ribbit hoo
        pee poo wee doo num din"""
    ),
    small=word_set(
        """a an the my your his our their i i'm i'll he he's she she's it it's we we're they
        they're and but because if to in on of with for is was can do what where when"""
    ),
    counting=word_set("one two three four five six seven eight nine ten"),
)
