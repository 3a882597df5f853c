import sys
from threading import Event

import pytest

from morpipe.stream.errors import UsageError
from morpipe.text.tokenize import tokenize

C, U, END = "｟mrk_case_modifier_C｠", "｟mrk_begin_case_region_U｠", "｟mrk_end_case_region_U｠"
MIXED = "Dr. re-ran 3,5 B12 (ok?)"

MODES = [
    ("-j", MIXED, "Dr ￭. re-ran 3,5 B12 (￭ ok ￭? ￭)"),
    ("-j -m aggressive", MIXED, "Dr ￭. re ￭-￭ ran 3 ￭,￭ 5 B ￭12 (￭ ok ￭? ￭)"),
    ("-j -m space", MIXED, MIXED),
    ("-j -m char", "Hi, é\u0301", "H ￭i ￭, é\u0301"),
    ("-j -m none", "a b｟p｠c d", "a b￭ ｟p｠￭ c d"),
    ("", MIXED, "Dr . re-ran 3,5 B12 ( ok ? )"),
    ("-j", "a--b pre- 3.x _x -5 a.b. a...b", "a--b pre- 3.x _x -￭ 5 a.b ￭. a ￭. ￭. ￭.￭ b"),
    ("-j", "｟p｠-b 7｟p｠｟q｠ $｟r｠ ｠", "｟p｠￭ -b 7 ￭｟p｠￭ ｟q｠ $￭ ｟r｠ ｠"),
    ("-j", "｟a b：％｠ ｟open to the end", "｟a％0020b：％｠ ｟open％0020to％0020the％0020end"),
    ("-j", " a\tb\xa0c  d\x01e\ufeff \x01 ", "a b c de"),
    ("-j", "50% %s", "50 ￭% %￭ s"),
    ("", "￭▁￨％＃：", "■ _ │ % # :"),
    ("--no-substitution", "a：b ｟c d｠", "a ： b ｟c d｠"),
    ("-j -m space -b CODES", "lows￨x￨1 b｟p｠￨y￨2", "low￭￨x￨1 s￨x￨1 b￭￨y￨2 ｟p｠￨y￨2"),
    ("-m space", "a￨ ￨b", "a│ │b"),
    ("-j", "❤\ufe0f 👨\u200d👩", "❤\ufe0f 👨 ￭\u200d ￭👩"),
]
JOINS = [
    ("-j --joiner @@", "Go, on", "Go @@, on"),
    ("-j --joiner-new -m aggressive", "B12", "B ￭ 12"),
    ("-j --joiner-new -b CODES", "lows", "low ￭ s"),
    ("--spacer-annotate", "Go (now)!", "Go ▁( now ) !"),
    ("--spacer-annotate --spacer-new", "Go (now)!", "Go ▁ ( now ) !"),
    ("-j --preserve-placeholders", "x｟p｠y", "x ￭ ｟p｠ ￭ y"),
    ("-j --segment-case --preserve-segmented-tokens", "WiFi!", "Wi ￭ Fi ￭!"),
    ("-j --segment-case --preserve-segmented-tokens -b CODES", "lowsX", "low￭ s ￭ X"),
    ("-j --support-prior-joiners", "a￭ b ￭, c￭d ￭ e", "a￭ b ￭, c￭ d ￭e"),
    ("-j -m space --support-prior-joiners", "a,￭ b c￭d", "a,￭ b c￭ d"),
    ("--with-separators", "a,  b", "a ,    b"),
]
CASE = [
    ("-c", "Oslo NATO I iPad 42 ｟Ab｠", "oslo￨C nato￨U i￨C ipad￨M 42￨N ｟Ab｠￨N"),
    ("-c -j --joiner-new", "É!", "é￨C ￭￨N !￨N"),
    ("-c -j -b CODES", "Lows LOWS loWs", "low￭￨C s￨L low￭￨U s￨U low￭￨L s￨L"),
    ("-c", "İI ΟΣ", "ii￨U οσ￨U"),
    ("-c --lang tr", "İI", "iı￨U"),
    ("-c --lang el", "ΟΣ", "ος￨U"),
    ("-j --case-markup", "Hi NATO EU!", f"{C} hi {U} nato {END} {U} eu {END} ￭!"),
    ("-j --case-markup -b CODES", "Lows LOWS", f"{C} low￭ s {U} low￭ s {END}"),
    ("--case-markup --soft-case-regions", "I AM, A 12, ok", f"{U} i am , a 12 {END} , ok"),
    (
        "--case-markup --soft-case-regions",
        "AB ｟p｠ CD A b",
        f"{U} ab {END} ｟p｠ {U} cd a {END} b",
    ),
]
SEGMENTS = [
    ("-j --segment-case", "eBook PDFs XMLParser", "e￭ Book PDF￭ s XMLP￭ arser"),
    ("-j --segment-case", "Jean-Luc 4K X11", "Jean￭ -￭ Luc 4￭ K X1￭ 1"),
    ("-j --segment-alphabet Han", "东京2020年", "东￭ 京2020年"),
    ("-j --segment-alphabet deva,Katakana,Kangxi", "किताब ラーメン", "कि￭ ता￭ ब ラ￭ ー￭ メ￭ ン"),
    ("-j --segment-alphabet-change", "abcабв x-ray किताब あー", "abc￭ абв x￭ -￭ ray किताब あー"),
    ("-j -m aggressive --segment-numbers", "v20", "v ￭2￭ 0"),
    ("-j --segment-numbers", "in 2048", "in 2￭ 0￭ 4￭ 8"),
]


@pytest.mark.parametrize(("flags", "text", "tokens"), MODES + JOINS + CASE + SEGMENTS)
def test_tokens(line, flags, text, tokens):
    assert line(f"tokenize {flags}", text) == tokens


@pytest.mark.parametrize(
    ("flags", "text", "tokens"),
    [
        ("-j", "x \u0301y", "x ￭％0020\u0301￭ y"),
        ("-j --case-markup", "I got planB", f"{C} i got plan￭ {C} b"),
        ("-j --case-markup", "东Ab", f"东￭ {C} ab"),
        ("-j --case-feature", "东Ab", "东ab￨M"),
        ("-j --case-feature --segment-case", "东Ab", "东￭￨N ab￨C"),
        ("-j --case-feature -b CODES", "东Ab", "东￭￨N a￭￨C b￨L"),
        ("-j", "किताबें पढ़ो।", "किताबें पढ़ो ￭।"),
        ("-j -b CODES", "किताबें", "कि￭ ता￭ बें"),
        ("-j -m char", "किताबें", "कि ￭ता ￭बें"),
        ("-j -m aggressive", "दर्\u200dया", "दर्\u200dया"),
        ("-j", "می\u200cروم", "می\u200cروم"),
    ],
)
def test_reported_faults_have_exact_round_trips(line, flags, text, tokens):
    assert line(f"tokenize {flags}", line("normalize", text)) == tokens
    assert line("detok", tokens) == text


def test_a_line_separator_does_not_end_the_line(run):
    assert run("tokenize", stdin="a\u2028b\n").out == "a b\n"
    assert len(run("tokenize", "--to", "jsonl", stdin="a\u2028b\n").records) == 1


@pytest.mark.parametrize(
    ("merges", "flags", "text", "tokens"),
    [
        ("l o\nlo w", "", "lows", "low￭ s"),
        ("#version: 0.2\nl o\nlo w</w>", "", "lows", "lo￭ w￭ s"),
        ("l o 55", "", "low", "lo￭ w"),
        ("a \u2028\nl o", "", "low", "lo￭ w"),
        ("<w> l\n<w>l o", "-bpe_mode prefix", "lolo", "lo￭ l￭ o"),
        (
            "^ l\n^l o\no $\nl o$",
            "-bpe_mode both -bpe_BOT_marker ^ -bpe_EOT_marker $",
            "lolo",
            "lo￭ lo",
        ),
        ("l o", "-bpe_case_insensitive", "LOw", "LO￭ w"),
        ("v3;false;true;false;<w>;</w>\nl o", "-bpe_case_insensitive", "LOw", "L￭ O￭ w"),
    ],
)
def test_codes_files(line, tmp_path, merges, flags, text, tokens):
    (path := tmp_path / "codes").write_text(merges + "\n", encoding="utf-8")
    assert line(f"tokenize -j -b {path} {flags}", text) == tokens


def test_sutra_codes_cut_between_aksharas(run, line, tmp_path):
    (lexicon := tmp_path / "lexicon").write_text("घरों\tघर+ों\n", encoding="utf-8")
    learned = run("learn-sutra", "--lexicon", lexicon, "--merges", "1", stdin="घरों घरों घर\n")
    (codes := tmp_path / "codes").write_bytes(learned.data)
    tokens = line(f"tokenize -j -b {codes}", "विद्यार्थी दर्\u200dया")
    assert tokens == "वि￭ द्या￭ र्थी द￭ र्\u200dया"


def test_a_bad_codes_file_is_named_with_its_line(run, tmp_path):
    (path := tmp_path / "codes").write_text("l o\nlonely\n", encoding="utf-8")
    result = run("tokenize", "-b", path, stdin="low\n")
    assert (result.status, result.out) == (3, "")
    assert f"{path}:2:" in result.err


@pytest.mark.parametrize(
    ("flags", "tokens"),
    [
        ("-j", "low￭ s"),
        ("-j --vocabulary-threshold 5", "lo￭ w￭ s"),
        ("--spacer-annotate", "lo w s"),
        ("", "l o w s"),
    ],
)
def test_the_vocabulary_lists_pieces_as_they_are_printed(line, tmp_path, flags, tokens):
    (path := tmp_path / "vocabulary").write_text("low￭ 4\nlo￭ 9\n▁lo 9\n", encoding="utf-8")
    assert line(f"tokenize -b CODES --vocabulary {path} {flags}", "lows") == tokens


def test_dropout_follows_its_seed_whatever_the_form_or_the_processes(run, codes):
    def cut(*flags):
        command = ("tokenize", "-j", "-b", codes, "--bpe-dropout", "0.4", *flags)
        return run(*command, stdin="lowest lower\n" * 30)

    lines = cut().out.splitlines()
    assert len(set(lines)) > 5
    assert {line.replace("￭ ", "") for line in lines} == {"lowest lower"}
    assert cut("--seed", "1").out.splitlines() != lines
    assert cut("-nparallel", "2", "-batchsize", "7").out.splitlines() == lines
    assert [" ".join(record["tokens"]) for record in cut("--to", "jsonl").records] == lines


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-m space --case-markup", "space mode cannot"),
        ("-j --spacer-annotate", "--joiner-annotate contradicts --spacer-annotate"),
        ("-c --case-markup", "contradicts --case-markup"),
        ("--lossless --no-substitution", "contradicts"),
        ("--lossless --joiner x", "cannot tell the joiner"),
        ("--joiner-new", "without --joiner-annotate"),
        ("--bpe-dropout 0.1", "without --bpe-model"),
        ("-b x --bpe-dropout 2", "between 0 and 1"),
        ("-b x --bpe-dropout nan", "between 0 and 1"),
        ("--segment-alphabet Klingon", "unknown alphabet"),
        ("--joiner=", "empty"),
        ("-nparallel 5000", "at most"),
    ],
)
def test_bad_options_are_refused_with_the_cause(run, flags, cause):
    result = run("tokenize", *flags.split(), stdin="aB\n")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_the_stage_checks_its_options_at_once():
    with pytest.raises(UsageError, match="choose from conservative"):
        tokenize([], mode="gentle")


def test_records_keep_their_keys_and_settled_ones_pass(run):
    records = [{"text": "Hi!", "mine": 1}, {"words": ["a", "b."]}, {"text": "x!", "skip": "no"}, {}]
    assert run("tokenize", "-j", stdin=records).records == [
        {"text": "Hi!", "mine": 1, "tokens": ["Hi", "￭!"]},
        {"words": ["a", "b."], "tokens": ["a", "b", "￭."]},
        {"text": "x!", "skip": "no"},
        {"tokens": []},
    ]


def test_as_text_each_record_is_one_line_and_a_failed_one_counts(run):
    records = [{"text": "a\nb"}, {"text": "c!", "error": "bad"}]
    result = run("tokenize", "-m", "none", "--to", "text", stdin=records)
    assert (result.status, result.out) == (1, "a％000ab\nc!\n")
    assert run("tokenize", "--to", "text", "--keep-going", stdin=records).status == 0


def test_blank_lines_stay(run):
    assert run("tokenize", stdin="\n \na.\n\n").out == "\n\na .\n\n"


@pytest.mark.parametrize("options", [{}, {"normalize_cmd": "cat"}])
def test_a_record_is_answered_before_the_next_arrives(options):
    answered = Event()

    def source():
        yield {"text": "a."}
        assert answered.wait(30)

    stream = tokenize(source(), **options)
    assert next(stream)["tokens"] == ["a", "."]
    answered.set()
    assert list(stream) == []


def test_the_normalizer_runs_first_and_once_a_batch(run):
    numbering = 'awk \'{ print NR "｟" $0 "｠" }\''
    result = run("tokenize", "-normalize_cmd", numbering, "-batchsize", "2", stdin="a.\nb\nc\n")
    assert result.out == "1 ｟a.｠\n2 ｟b｠\n1 ｟c｠\n"


def test_the_normalizer_gets_a_record_of_two_lines(run):
    records = [{"text": "a\nb"}, {"text": "c"}]
    result = run("tokenize", "--normalize-cmd", "tr a-c A-C", stdin=records)
    assert [record["tokens"] for record in result.records] == [["A", "B"], ["C"]]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("exit 7", "exited with status 7"),
        ("kill -TERM $$", "was killed by signal 15"),
        ("head -n 1", "wrote 1 line for 2"),
        ("sed p", "wrote 4 lines for 2"),
        ("true", "wrote 0 lines for 2"),
        (f"{sys.executable} -c 'import os; os.write(1, bytes([255]))'", "not UTF-8"),
    ],
)
def test_a_normalizer_that_fails_stops_the_work(run, command, cause):
    result = run("tokenize", "--normalize-cmd", command, stdin="a\nb\n")
    assert (result.status, result.out) == (3, "")
    assert cause in result.err
