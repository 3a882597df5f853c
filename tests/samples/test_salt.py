import pytest

from morpipe.languages.english.habits import HABITS

CASES = """
(Um the) the dog/s bark/ed.             &-um the [/] the dogs barked .
(He was) She is run/ing.                <he was> [//] she is running .
(I I) I (like) want (tr*) trucks.       <I I> [/] I &-like want &+tr trucks .
(Um) We saw (uh) Bear.                  &-um we saw &-uh Bear .
no no I I want it.                      no no I I want it .
I want (the the)>                       I want <the the> [e] +...
and then^                               and then +/.
It/'s a~                                it's a +...
the ((what is it)) frog.                the <what is it> [e] frog .
He *is walk/*ing.                       he 0is walk [: walking] [*] .
He go*/3s.                              he go [: goes] [*] .
The dog/z and cat/s/z bowl/s.           the dog's and cats' bowls .
I can/'t, do/n't, let/'us, he/h's.      I can't , don't , let's , he's .
He goed|go[EO:went] home [EU].          he goed [: went] [*] home . [+ gram]
Me[EP:I] go/ed[EO:went] a[EW] it.       me [: I] [*] goed [: went] [*] a [*] it .
He were[EW:walk/ed] dog[D]. [SI-1]      he were [: walked] [*] dog [% D] . [+ SI-1]
X want XX :03 it.                       xxx want xxx (3.) it .
Big_Bird say/3s %vroom!                 Big_Bird says vroom@o !
The b_ _oy is ab_ (s* s*) _sent.        the boy is &+s &+s absent .
He walk/ed slow/ly.                     he walked slowly .
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n"))
def test_an_entry(tiers, case):
    assert tiers(f"$ Child, Examiner\nC {case[:40]}") == [f"*CHI: {case[40:]}"]


SPELLINGS = """
stop/ed=stopped visit/ed=visited admit/ed=admitted open/ing=opening begin/ing=beginning
make/ing=making see/ing=seeing be/ing=being tie/ing=tying cry/ed=cried play/ed=played
baby/s=babies box/s=boxes go/3s=goes have/3s=has try/3s=tries leaf/s=leaves tomato/s=tomatoes
piano/s=pianos bus/s=buses fix/ed=fixed snow/ing=snowing run/ed=runned foot/s=foots
blick/ing=blicking wug/ed=wugged break/en=broken eat/en=eaten hide/en=hidden will/n't=won't
Mary/s=Marys picnic/ing=picnicking knife/s=knives roof/s=roofs slow/ly=slowly happy/ly=happily
gentle/ly=gently big/er=bigger happy/est=happiest sun/y=sunny care/ful=careful
"""


@pytest.mark.parametrize("case", SPELLINGS.split())
def test_an_ending_is_spelled(case):
    slashed, spelled = case.split("=")
    assert HABITS.add_ending(*slashed.split("/")) == spelled


@pytest.mark.parametrize(
    ("entry", "main"),
    [
        ("Él +me +lo dio|dar.", "él me lo dio ."),
        ("Dá+me+lo y está buscándo|buscar+la.", "dámelo y está buscándola ."),
        ("El perr/ito y la vaca/ita/s.", "el perrito y la vaquitas ."),
        ("Dos ratón/s, luz/s y joven/s.", "dos ratones , luces y jóvenes ."),
    ],
)
def test_spanish(tiers, entry, main):
    assert tiers(f"$ Child\n+ Language: Spanish\nC {entry}")[1:] == [f"*CHI: {main}"]


def test_two_speakers_with_one_initial(run):
    result = run("text2chat", stdin="$ Child, Clinician\nC Hi.")
    assert (result.status, "stdin:2: C may be Child or Clinician" in result.err) == (3, True)


def test_salt_is_never_cut(tiers):
    assert len(tiers("$ Child\nC He fell in and she ran home.", cut=True)) == 1


def test_the_time_that_the_clock_ran(headers):
    salt = "$ Child\n- 0:10\nC Hi.\n- 1:10\n- 5:00\nC Bye.\n- 5:30"
    assert "@Time Duration: 00:00:00-00:01:30" in headers(salt)


def test_the_kinds_of_line(tiers):
    salt = """Frog story
$ Child, Examiner
+ Context: Nar
- 0:00
E Tell me <about it>.
C <The boy> had a frog and
  a dog.
= turns the page
: :05
c {points}
M Hello.
some stray words
"""
    assert tiers(salt) == [
        "@Comment: Frog story",
        "@Comment: Context: Nar",
        "@Comment: Time: 0:00",
        "*INV: tell me <about it> [>] .",
        "*CHI: <the boy> [<] had a frog and a dog .",
        "%com: turns the page",
        "*CHI: (5.) .",
        "%com: points",
        "*M: hello .",
        "@Comment: some stray words",
    ]


def test_the_header(headers):
    salt = (
        "$ Mia, Parent\n+ Language: Spanish\n+ gender: F\n+CA: 4;4\n+ DOE: 3/25/2024\nM Sí.\nP No."
    )
    assert headers(salt)[:5] == [
        "@Languages: spa",
        "@Participants: CHI Mia Target_Child, ADU Adult",
        "@ID: spa|sample|CHI|4;04.|female|||Target_Child|||",
        "@ID: spa|sample|ADU|||||Adult|||",
        "@Date: 25-MAR-2024",
    ]


@pytest.mark.parametrize(
    ("born", "day", "age"),
    [
        ("1/15/2020", "3/4/2024", "4;01."),
        ("15/1/2020", "3/4/2024", "4;02."),
        ("2020-01-15", "March 20, 2024", "4;02."),
        ("1/2/2020", "9/3/2024", ""),
    ],
)
def test_the_age_comes_from_dates_that_read_one_way(run, born, day, age):
    result = run("text2chat", stdin=f"$ Child\n+ DOB: {born}\n+ DOE: {day}\nC Hi.")
    assert f"|CHI|{age}|" in result.out
    assert ("the day or the month first; give --age" in result.err) == (not age)
