"""What a speaker was asked to do, which settles the norms that a sample may be compared with."""

import re
from typing import Literal, get_args

from morpipe.stream.errors import UsageError

Task = Literal["conversation", "narrative", "other"]
TASKS: tuple[Task, ...] = get_args(Task)

# With SALT's contexts and the activities of CHAT's @Types.
_SPELLINGS: dict[Task, str] = {
    "conversation": "con conv convo conversation conversational play toyplay freeplay playing chat",
    "narrative": "nar narr narrative narration story stories storytelling retell retelling",
    "other": "other expo expository exposition pers persuasion persuasive procedural description "
    "interview reading book test meal classroom",
}
_TASKS = {word: task for task, words in _SPELLINGS.items() for word in words.split()}


def task_of(text: str) -> Task | None:
    """`Story retell` is a narrative, and `play and story` is `other`, as no norms suit a mix."""
    words = re.findall(r"[^\W\d_]+", text.casefold())
    named = {_TASKS.get(word) or _TASKS.get(word.removesuffix("s")) for word in words} - {None}
    return "other" if len(named) > 1 else next(iter(named), None)


def chosen_task(text: str) -> Task:
    """The value of `--task`."""
    if task := task_of(text):
        return task
    raise UsageError(f"{text!r} is not a task", f"give one of {', '.join(TASKS)}")
