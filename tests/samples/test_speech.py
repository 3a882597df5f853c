"""Ordinary spelling as main tiers."""

import pytest

CASES = """
He goed to the store                    he goed to the store .
Yes. No! Why? OK                        yes . | no ! | why ? | OK .
it fell.Then I cried                    it fell . | then I cried .
Mr. Smith came. Dr. Lee too.            Mr Smith came . | Dr Lee too .
I saw a T. rex on T.V. It roared.       I saw a T rex on TV . | it roared .
at 7 a.m. we left                       at seven a_m we left .
I got an A. Then I left.                I got an A . | then I left .
That's a B. I know J. K. Rowling.       that's a B . | I know J K Rowling .
What?!                                  what ?
and then…                               and then +...
and then . . .                          and then +...
is it...?                               is it +..?
I want… the red one.                    I want (.) the red one .
and then... He went.                    and then +... | he went .
I want to—                              I want to +/.
I want the tr-                          I want the &+tr +/.
a tr- truck                             a &+tr truck .
some can- candy                         some &+can candy .
the b-b-ball                            the &+b &+b ball .
my yo-yo and t-shirt                    my yo-yo and t-shirt .
I went - we went home                   I went we went home .
Um, I want, uh, that.                   &-um I want &-uh that .
Uh oh, it broke                         uh-oh , it broke .
Ummm.                                   &-ummm .
I I I want it                           I [/] I [/] I want it .
I, I want it                            I [/] I want it .
the- the dog                            the [/] the dog .
Can I um can I go?                      <can I> [/] &-um can I go ?
No no no, it's very very big            no no no , it's very very big .
Mommy, Mommy, look                      Mommy , Mommy , look .
Isn't it? Mhm. Dat one. Liam's here.    isn't it ? | mhm . | dat one . | Liam's here .
one two one two three                   one two one two three .
go away, go away!                       go away , go away !
(Um the) the dog                        &-um the [/] the dog .
He said “No, don’t.”                    he said “no , don't” .
"Where is it?" he asked.                “where is it” he asked .
“I like it.”                            I like it .
he said ‘no’ ’cause the dogs’ bed       he said no 'cause the dogs' bed .
(laughs) It fell. [clears throat]       &=laughs it fell &=clears:throat .
*giggles* I *do* want it                &=giggles I do want it .
(points to the dog)                     &=points:to_the_dog .
I want (pause) that (3 sec) one         I want (.) that (3.) one .
XXX, a [inaudible] and ??? here.        xxx a xxx and xxx here .
I'm 4 and he's 21.                      I'm four and he's twenty-one .
3rd at 3:05 in 1999                     third at three oh five in nineteen ninety-nine .
$5 or 1,000                             five dollars or one thousand .
2.5 or 50% or 1-2-3                     two point five or fifty percent or one two three .
I-I want my-my turn                     I [/] I want my [/] my turn .
R2D2 & a 3-year-old                     R_two_D_two and a three-year-old .
Fraser came. Mommy's here. Dogs bark.   Fraser came . | Mommy's here . | dogs bark .
Rose is here. I like Rose.              Rose is here . | I like Rose .
Will you go? Goed home. Foots hurt.     will you go ? | goed home . | foots hurt .
i'm NOT going, i said                   I'm not going , I said .
I WANT FRASER'S TV.                     I want Fraser's TV .
(be)cause he goed [: went] [* m]        (be)cause he goed [: went] [* m] .
<I want> [//] &-uh he 0is moo@o +...    <I want> [//] &-uh he 0is moo@o +...
he walk/ed and falled [EO:fell]         he walked and falled [: fell] [*] .
The dog (putted) put it in.             the dog putted [//] put it in .
(He was) she is (looks) looking.        <he was> [//] she is looks [//] looking .
He [Inaudible.] fell (looks up) in.     he xxx fell &=looks:up in .
he/she said 1 000 or 2 500              he she said one thousand or two five hundred .
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n"))
def test_a_turn(tiers, case):
    typed, expected = case[:40].strip(), case[40:]
    assert tiers(f"C: {typed}") == [f"*CHI: {main}" for main in expected.split(" | ")]


@pytest.mark.parametrize(
    ("lang", "typed", "expected"),
    [
        ("fr", "Euh, j’ai 21 ans. M. Dupont !", ["&-euh j'ai vingt-et-un ans .", "M Dupont !"]),
        ("fr", "Qu’est-ce que c’est ?", ["qu'est-ce que c'est ?"]),
        ("es", "¿Dónde están los 3 perros?", ["dónde están los tres perros ?"]),
        ("es", "1 muñeca, 1 perro y 200 casas.", ["una muñeca , un perro y doscientas casas ."]),
        ("es", "Quiero 1 de esos.", ["quiero uno de esos ."]),
        ("fr", "1 petite pomme et 1 000 cubes.", ["une petite pomme et mille cubes ."]),
        ("it", "1 mela, 1 cane, 1 zaino.", ["una mela , un cane , uno zaino ."]),
        ("de", "Er kommt um 3.", ["er kommt um drei ."]),
        ("hi", "धीरे धीरे चलो। क्यों?", ["धीरे धीरे चलो .", "क्यों ?"]),
    ],
)
def test_other_languages(tiers, lang, typed, expected):
    assert tiers(f"C: {typed}", lang=lang) == [f"*CHI: {main}" for main in expected]


def test_what_cannot_be_converted_is_named_and_kept(run):
    result = run("text2chat", stdin="E: Hi.\nC: I want [the red one] 😀 on www.toys.com now.")
    assert "*CHI:\tI want on www now .\n%com:\t[the red one]; 😀; www.toys.com\n" in result.out
    assert "stdin:2: '[the red one]' has no form in CHAT, and is kept in a comment" in result.err
    assert "3 pieces kept in comments" in result.err


@pytest.mark.parametrize("aside", ["(child points)", "(whispering to it)", "(= cat)", "(sadly)"])
def test_a_remark_in_parentheses_is_no_maze(tiers, aside):
    assert "[/" not in tiers(f"C: I want {aside} that one.")[0]


def test_repeats_are_counted(run):
    result = run("text2chat", "--no-cut", stdin="C: I I want it. The the dog.")
    assert result.err == ("text2chat: stdin: 2 utterances, C is the child; 2 mazes marked\n")
