"""One thin module per command, and the table that lists them.

A module's docstring is its help. It defines `add_options(parser)` and `run(args)`, and
may define `prepare(argv)` to respell the arguments before they are parsed.
"""

GROUPS = {
    "The usual chain in one process": {
        "morphotag": "add %mor and %gra to a transcript or a folder of them",
    },
    "CHAT in and out": {
        "chat-extract": "write a record for each utterance",
        "chat-inject": "put the records' tiers into the transcript",
    },
    "Words to Universal Dependencies": {
        "fast-tag": "tag and parse with one small network",
        "stanza-tag": "tag and parse with Stanza",
        "realign": "fit another tagger's tokens to the transcript's words",
        "fix-tags": "apply a table of corrections",
    },
    "UD to other forms and back": {
        "ud2mor": "spell the %mor and %gra tiers",
        "mor2ud": "read the tiers that a transcript has",
        "ud2conllu": "write CoNLL-U",
        "conllu2ud": "read CoNLL-U",
        "ud2table": "write a row for each word",
        "ud2html": "draw the utterances on a page",
        "ud2mlu": "measure MLU and vocabulary",
    },
    "Text and subwords": {
        "normalize": "unify characters and dates, and protect URLs",
        "tokenize": "cut text into tokens and subwords",
        "detok": "put tokens back together",
    },
    "Learning and scoring (these wait for the end of input)": {
        "learn-tagger": "train a model for fast-tag",
        "learn-bpe": "learn BPE merges",
        "learn-sutra": "learn merges that respect syllables and morphemes",
        "score-segments": "score codes files against a lexicon",
    },
}
COMMANDS = [name for group in GROUPS.values() for name in group]
