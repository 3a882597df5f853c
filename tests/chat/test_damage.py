"""Transcripts as people damage them: no line is lost, and no utterance goes unmentioned."""

import re
from random import Random

import pytest

MORE = ["*CHI:\tmore .", "%mor:\tqn|more ."]
NEW = ["*CHI:\tmore .", "%mor:\tx|more .", "%gra:\t1|0|ROOT 2|1|DEP"]


@pytest.fixture
def through(run, save, tagged):
    """The tagged text, and all that was said on the way."""

    def through(text):
        save(text)
        injected = run("chat-inject", "f.cha", stdin=tagged("f.cha"))
        return injected.out, run("chat-extract", "f.cha").err + injected.err

    return through


@pytest.mark.parametrize(
    "line",
    [
        *("\t*MOT:\twant more ?", "\t%com:\tpoints", "\t@End", "\t@ID:\teng|a|DAD|||||Father|||"),
        *(" @New Episode", " MOT: hi", " * MOT:\thi .", "\tshe means a|b here", "\t12:30", "\t???"),
    ],
)
def test_an_indented_line_is_not_lost_with_the_tier_above(through, chat, line):
    out, said = through(chat(*MORE, line))
    assert out == chat(*NEW, line)
    assert said.count("f.cha:9: ") == 1


@pytest.mark.parametrize(
    "piece",
    ["\tn|a+b .", "\t.", "  v|go&PAST [*] 0det (.) xxx +...", "\t[+ bch]", '\t" r|ngo5 - .'],
)
def test_a_piece_of_the_tier_goes_with_it(through, chat, piece):
    assert through(chat(*MORE, piece)) == (chat(*NEW), "")


@pytest.mark.parametrize("above", ["%com:\tpoints", "@Comment:\tlater", "\t%com:\tpoints"])
@pytest.mark.parametrize(
    "main", ["\t*MOT:\tmore ?", "\t*MOT: more", "\t*MOT more ?", "\tMOT:\tmore ?"]
)
def test_an_indented_utterance_keeps_its_tiers(through, chat, above, main):
    own = [above, main, "%mor:\tqn|more ?", "%gra:\t1|0|INCROOT 2|1|PUNCT"]
    out, said = through(chat("*CHI:\thi .", *own))
    assert "\n".join(own[1:]) in out
    assert "f.cha:9: " in said


@pytest.mark.parametrize("tier", ["%mor:\tqn|more .", "%com:\tpoints"])
def test_a_line_that_is_run_on_to_a_tier_is_named_and_kept(through, chat, tier):
    text = chat("*CHI:\tmore .", f"{tier}*MOT:\tyes .", "%mor:\tco|yes .")
    out, said = through(text)
    assert (out, "run on" in said) == (text, True)


def test_many_like_faults_are_counted_but_every_lost_utterance_is_named(through, chat):
    _, said = through(chat(*["*CHI:\thi .", "a note", "MOT:\tyes ."] * 12))
    assert (said.count("1 line ignored"), said.count("looks like an utterance")) == (11, 12)
    assert "and in 2 more places" in said


SAID = [
    "more cookie .",
    "it's “my” ball !",
    "<I go> [/] I want to +...",
    "xxx .",
    "moo@o ? \x151_9\x15",
]
BELOW = [
    [],
    ["%com:\tpoints at the jar"],
    ["%mor:\tqn|more", "\tn|cookie .", "%gra:\t1|2|QUANT 2|0|INCROOT 3|2|PUNCT"],
    ["%act:\tclimbs", "\tonto the chair", "%mor:\tco|yes ."],
    ["%mor:\tco|yes .", "@New Episode", "@G:\tbath"],
]
DAMAGE = [
    *(lambda line, indent=indent: indent + line for indent in ("\t", " ", "    ", "\t\t", "\xa0")),
    lambda line: line.replace("\t", "", 1),
    lambda line: line.replace("\t", " ", 1),
    lambda line: line.replace("\t", "\xa0", 1),
    lambda line: line.replace(":", "", 1),
    lambda line: line.replace("*", "", 1),
    lambda line: line.replace("*", "* ", 1),
    lambda line: line.replace(" ", "\xa0", 1),
    lambda line: line.replace(" ", "\u3000", 1),
    lambda line: line.replace("'", "’").replace("“", '"').replace("...", "…"),
    lambda line: line.replace("\x15", "·"),
    str.lower,
]


def damaged(random, chat):
    """Each line, and whether it was an utterance, one of our tiers or something else."""
    lines = []
    for _ in range(random.choice([1, 1, 2])):  # files, joined by cat
        body = []
        for _ in range(random.randint(1, 5)):
            body += [
                f"*{random.choice(['CHI', 'MOT'])}:\t{random.choice(SAID)}",
                *random.choice(BELOW),
            ]
        lines += chat(*body).splitlines()
    kinds = ["*" if line[0] == "*" else "ours" * ("|" in line and line[0] != "@") for line in lines]
    for _ in range(random.randint(1, 5)):
        at = random.randrange(len(lines))
        lines[at] = random.choice(DAMAGE)(lines[at])
    return lines, kinds


@pytest.mark.parametrize("seed", range(10))
def test_no_line_is_lost_and_no_utterance_passed_over(through, tagged, chat, seed):
    random = Random(seed)
    for _ in range(20):
        lines, kinds = damaged(random, chat)
        newline = random.choice(["\n", "\r\n"])
        out, said = through(newline.join([*lines, ""]))
        kept = iter(out.split(newline))
        for line, kind in zip(lines, kinds, strict=True):
            assert kind == "ours" or line in kept, lines
        done = {r["line"] for r in tagged("f.cha") if "error" not in r}
        named = set(map(int, re.findall(r"f\.cha:(\d+): ", said)))
        assert {n for n, kind in enumerate(kinds, 1) if kind == "*"} <= done | named, lines
        assert out.count("%mor:\tx|") == sum("mor" in record for record in tagged("f.cha")), lines
