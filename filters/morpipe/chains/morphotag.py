"""`morphotag`: transcripts in, and the same transcripts out with %mor and %gra."""

from typing import Literal

from morpipe.chat.edits import TierNames
from morpipe.chat.extract import chat_extract
from morpipe.chat.inject import Summary, chat_inject
from morpipe.chat.transcript import OUR_TIERS
from morpipe.mor.ud2mor import ud2mor
from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import progress
from morpipe.taggers.choosing import loader_of
from morpipe.taggers.stage import Settings, Tagging


def morphotag(
    *paths: Paths,
    jobs: int = 1,
    keep_existing: bool = False,
    before: AnyPath | None = None,
    tagger: Literal["fast", "stanza"] | None = None,
    lang: str | None = None,
    force_lang: bool = False,
    tag_switches: bool = False,
    resegment: bool = False,
    model: Paths | None = None,
    package: str | None = None,
    model_dir: AnyPath | None = None,
    fixes: AnyPath | None = None,
    cache: bool = True,
    device: str = "cpu",
    threads: int = 1,
    preclitics: bool = False,
    output: AnyPath | None = None,
    in_place: bool = False,
    replace: bool = False,
    tier_names: TierNames = OUR_TIERS,
    comment: bool = False,
    retokenize: bool = False,
) -> Summary:
    """Tag transcripts, or folders of them: `morphotag("corpus", output="tagged")`.

    The options are those of `chat_extract`, the taggers, `ud2mor` and `chat_inject`. `jobs`
    starts that many processes, so a script must then guard its work by `__name__ == "__main__"`.
    """
    if jobs < 1:
        raise UsageError("--jobs must be 1 or more")
    if resegment and not retokenize:
        raise UsageError("--resegment changes the words, so it needs --retokenize")
    settings = Settings(lang, force_lang, tag_switches, resegment, cache, device, threads)
    tagging = Tagging(
        loader_of(tagger, settings, path_list(model), package, model_dir), settings, fixes
    )
    records = chat_extract(*path_list(*paths), keep_existing=keep_existing, before=before)
    return chat_inject(
        progress(ud2mor(tagging.stream(records), preclitics=preclitics), "utterances"),
        *path_list(*paths),
        output=output,
        in_place=in_place,
        replace=replace,
        tier_names=tier_names,
        comment=comment,
        retokenize=retokenize,
    )
