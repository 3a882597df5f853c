"""OpenNMT's ways of writing a command line, turned into ours before it is parsed."""

from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable, Mapping, Sequence

from morpipe.text.tokenizing.scripts import find_script

LEARNER_ALIASES = {"--save-bpe": "--output"}
_TRUTH = {"true": True, "1": True, "false": False, "0": False}
_MISPRINTS = {"segment-number": "segment-numbers", "tok-segment-number": "tok-segment-numbers"}


def respell(
    add_options: Callable[[ArgumentParser], None], aliases: Mapping[str, str], argv: Sequence[str]
) -> list[str]:
    """`-joiner_annotate true -mode char` becomes `--joiner-annotate --mode=char`.

    `aliases` gives further names for the flags that `add_options` declares.
    """
    parser = ArgumentParser()
    parser.add_argument("--version", action="store_true")
    add_options(parser)
    is_switch = {flag: it.nargs == 0 for it in parser._actions for flag in it.option_strings}
    flags = {_bare(flag): flag for flag in is_switch if flag.startswith("--")}
    flags |= {wrong: flags[right] for wrong, right in _MISPRINTS.items() if right in flags}
    flags |= {_bare(alias): flag for alias, flag in aliases.items() if flag in is_switch}

    ours: list[str] = []
    rest = deque(argv)
    while rest and rest[0] != "--":
        argument = rest.popleft()
        name, equals, value = argument.partition("=")
        flag = flags.get(_bare(name)) if name.startswith("-") else None
        if flag is None and _is_cluster(argument, flags):
            rest.extendleft(f"-{letter}" for letter in argument[:0:-1])
        elif flag is None:
            ours.append(argument)
        elif is_switch[flag]:
            if not equals:
                value = rest.popleft() if rest and rest[0].lower() in _TRUTH else "true"
            ours = [earlier for earlier in ours if earlier != flag]
            if _TRUTH.get(value.lower(), True):
                ours.append(flag if value.lower() in _TRUTH else f"{flag}={value}")
        elif equals or (rest and not _is_our_flag(rest[0], flags)):
            ours.append(f"{flag}={value if equals else rest.popleft()}")
            # Lua's lists are separated by spaces.
            while flag.endswith("segment-alphabet") and rest and find_script(rest[0]):
                ours.append(f"{flag}={rest.popleft()}")
        else:
            ours.append(flag)
    return [*ours, *rest]


def _bare(flag: str) -> str:
    return flag.lstrip("-").replace("_", "-").lower()


def _is_cluster(argument: str, flags: Mapping[str, str]) -> bool:
    """`-jc` is `-j -c`."""
    return len(argument) > 2 and argument[0] == "-" and all(c in flags for c in argument[1:])


def _is_our_flag(argument: str, flags: Mapping[str, str]) -> bool:
    return argument.startswith("-") and _bare(argument.partition("=")[0]) in flags
