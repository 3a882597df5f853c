"""Every file that any command writes, taken through the gate. A new one needs a row here."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from morpipe import cli
from morpipe.commands import COMMANDS
from morpipe.commands.options.parser import FILE_METAVARS, parser_of

EXAMPLES = Path(__file__).parents[2] / "examples"

# Options that name a file which is only read.
READ = """
    --before --bpe-model --dev --fixes --hold-out --init --lemmas --lexicon --model --model-dir
    --norms --records --related --segmentations --text --tokenizer --unlabelled --vectors
    --vocabulary --labelled --teacher --vary --encoder
""".split()  # noqa: SIM905
# Each output option: a name for its file, the rest of a command line, and the file for stdin.
WRITTEN = {
    "chat-inject --output": ("o.cha", "farm.cha", "tagged"),
    "chat-report --output": ("o.html", "farm.cha", None),
    "export-vocab --output": ("o", "tokenizer --to fairseq", None),
    "learn-bpe --output": ("o", "words --size 5", None),
    "learn-morphs --output": ("o", "words", None),
    "learn-norms --output": ("o.csv", "children --speaker CHI --task narrative", None),
    "learn-sutra --output": ("o", "words --size 20", None),
    "learn-tagger --output": ("o", "trees --lang en --epochs 1 --layers 1 --width 32", None),
    "learn-teacher --output": ("o", "trees --encoder absent", None),
    "learn-vocab --output": ("o", "words --size 300", None),
    "morphotag --output": ("o.cha", "farm.cha", None),
    "ud2mlu --plot": ("o.svg", "tagged", None),
    "ud2profile --evidence": ("o.csv", "tagged", None),
    "ud2profile --plot": ("o.png", "tagged", None),
}
EVERY_OUTPUT = pytest.mark.parametrize("option", WRITTEN)
# Teaching needs an encoder, so its own tests see its file written.
EVERY_RUN = pytest.mark.parametrize("option", sorted(WRITTEN.keys() - {"learn-teacher --output"}))


@pytest.fixture(scope="module")
def inputs(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    transcript = shutil.copy(EXAMPLES / "farm.cha", folder)
    tagged = run("ud2mor", stdin=run("fast-tag", stdin=run("chat-extract", transcript)))
    (folder / "tagged").write_bytes(tagged.data)
    (folder / "trees").write_bytes(run("ud2conllu", stdin=tagged).data)
    (folder / "words").write_text("walk walked walking talk talked talking\n" * 9)
    run("learn-vocab", folder / "words", "--size", 300, "-o", folder / "tokenizer")
    children = [
        record | {"file": f"{n}.cha", "months": 48 + n, "child_months": 48 + n}
        for n in range(12)
        for record in tagged.records * 20 + tagged.records[: n % 5]
    ]
    (folder / "children").write_bytes(run("ud2mor", stdin=children).data)
    return folder


@pytest.fixture
def write(run, inputs, tmp_path, monkeypatch):
    """Run the command of an option, in a folder that has its inputs."""
    monkeypatch.chdir(shutil.copytree(inputs, tmp_path / "work"))

    def write(option, output=None):
        usual, arguments, stdin = WRITTEN[option]
        data = Path(stdin).read_bytes() if stdin else b""
        return run(*option.split(), output or usual, *arguments.split(), stdin=data)

    return write


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def is_refusal(result):
    return (result.status != 0, result.data, result.err.count("\n")) == (True, b"", 1)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_that_takes_a_file_is_known_to_read_it_or_to_write_it(name):
    for action in parser_of(name)._actions:
        if action.option_strings and action.metavar in FILE_METAVARS:
            flag = action.option_strings[-1]
            assert (f"{name} {flag}" in WRITTEN) != (flag in READ), flag


@EVERY_RUN
def test_an_empty_file_and_the_last_runs_are_replaced_and_kept_private(write, option):
    (output := Path(WRITTEN[option][0])).touch(0o644)
    os.chmod(WRITTEN[option][1].split()[0], 0o600)
    assert write(option).status == write(option).status == 0
    assert (output.stat().st_size > 0, output.stat().st_mode & 0o777) == (True, 0o600)


@EVERY_OUTPUT
@pytest.mark.parametrize(
    "content",
    [b"Chapter 1\nOnce upon a time\n", b"id,age\n1,4\n", b"PK\3\4", b"<!doctype html><p>Mine"],
)
def test_a_file_of_another_kind_is_refused(write, option, content):
    Path(WRITTEN[option][0]).write_bytes(content)
    before = files()
    assert (is_refusal(result := write(option)), files()) == (True, before)
    assert "exists, and is not" in result.err


@EVERY_OUTPUT
def test_an_input_is_refused_by_any_name(write, option):
    output, arguments, _ = WRITTEN[option]
    os.link(arguments.split()[0], output)
    before, result = files(), write(option)
    assert (is_refusal(result), files()) == (True, before)
    assert "is also an input" in result.err or "--in-place" in result.err


@EVERY_OUTPUT
def test_a_name_of_another_format_is_refused(write, option):
    before = files()
    assert (is_refusal(result := write(option, "thesis.docx")), files()) == (True, before)
    assert "thesis.docx" in result.err


@EVERY_RUN
def test_a_full_disk_leaves_the_old_file_and_no_other(write, option, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path(WRITTEN[option][0]).touch()
    before = files()
    monkeypatch.setattr(os, "fsync", full)
    result = write(option)
    assert (result.status != 0, "No space left" in result.err) == (True, True)
    assert {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


def redirected(*argv, stdin=os.devnull, stdout, mode="ab"):
    with open(stdin, "rb") as source, open(stdout, mode) as target:
        command = [sys.executable, "-m", "morpipe", *argv]
        return subprocess.run(command, stdin=source, stdout=target, stderr=subprocess.PIPE)


# What must stand before a command's file. The default is nothing.
BEFORE_THE_FILE = {
    "chat-compare": ["farm.cha"],
    "export-vocab": ["--to", "huggingface"],
    "fix-tags": ["words"],
    "learn-teacher": ["-o", "o", "--encoder", "absent"],
    "teacher-tag": ["--teacher", "words"],
    "score-segments": ["--lexicon", "words"],
    "learn-tagger": ["-o", "o"],
    "ud-grep": ["go"],
}


@pytest.mark.parametrize("name", COMMANDS)
def test_no_command_appends_to_its_input(write, name, monkeypatch, capsys):

    before = files()
    with open("tagged", "a") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        status = cli.run([name, *BEFORE_THE_FILE.get(name, ()), "tagged"])
    assert (status, files()) == (2, before)
    assert "tagged: is an input, and the output would be appended" in capsys.readouterr().err


def test_standard_input_is_an_input_too(write):
    write("learn-bpe --output")
    before = files()
    assert redirected("tokenize", stdin="words", stdout="words").returncode == 2
    assert redirected("learn-bpe", "-o", "o", stdin="o", stdout=os.devnull).returncode == 2
    assert files() == before


def test_the_transcript_that_records_came_from_is_an_input_too(write, run):
    Path("records").write_bytes(run("chat-extract", "farm.cha").data)
    before = files()
    assert (redirected("ud2html", "records", stdout="farm.cha").returncode, files()) == (2, before)


def test_a_redirected_output_is_no_more_readable_than_its_input(write):
    os.chmod("words", 0o600)
    assert redirected("tokenize", "words", stdout="tokens", mode="wb").returncode == 0
    assert os.stat("tokens").st_mode & 0o777 == 0o600


def test_a_private_folder_stays_private_down_a_pipeline(run, tmp_path):
    (folder := tmp_path / "clinic").mkdir()
    (folder / "01.cha").write_text("@Begin\n@Languages:\teng\n*CHI:\tit broke .\n@End\n")
    (folder / "01.cha").chmod(0o600)
    tagged = run("fast-tag", stdin=run("chat-extract", folder))
    assert run("ud2profile", "--evidence", tmp_path / "why.csv", stdin=tagged).status == 0
    assert (tmp_path / "why.csv").stat().st_mode & 0o777 == 0o600
