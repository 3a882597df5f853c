"""A tokenizer as Hugging Face's `tokenizer.json`, where that can give the very same ids."""

from morpipe.text.ids.code_points import CodePointMerges, spelled
from morpipe.text.ids.huggingface import first_cuts, version_1
from morpipe.text.ids.huggingface.components import Component
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.ids.tokenizer_file import is_plain
from morpipe.text.ids.vocabulary import BOS, EOS, PAD, UNK

_AS_IT_IS = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)


def roles(special: list[str]) -> dict[str, str]:
    """The special tokens that `transformers` knows by their use, as `<mask>` or `[MASK]`."""
    named = {f"{name.strip('<>[]|').lower()}_token": name for name in reversed(special)}
    given = {
        role: named[role] for role in ("mask_token", "sep_token", "cls_token") if role in named
    }
    standard = {"bos_token": BOS, "pad_token": PAD, "eos_token": EOS, "unk_token": UNK}
    return standard | {"sep_token": EOS} | given


def native_json(tokenizer: Tokenizer) -> Component | None:
    """Give the file's contents, or None if they would be an approximation."""
    vocabulary, special = tokenizer.vocabulary, tokenizer.file.special
    splitter = vocabulary.fallback.splitter
    if not (splitter and is_plain(tokenizer.settings)):
        return None
    pieces, units = vocabulary.id_of_piece, splitter.codes.units
    cuts, extra = list(first_cuts.pre_tokenizers()), []
    if tokenizer.file.version == 1:
        if not version_1.can_be_cut(pieces, units, special):
            return None
        cuts += version_1.pre_tokenizers(pieces, units, special)
        extra = version_1.missing_halves(pieces, units)
    names = [*vocabulary.names, *map(spelled, extra)]
    for piece, number in pieces.items():
        names[number] = spelled(piece)
    merges = CodePointMerges([*pieces, *extra], splitter)
    # A special token of one character would be a symbol that words start from.
    if len(set(names)) < len(names) or min(map(len, special)) == 1 or merges.unmade():
        return None
    frame = bare_json(tokenizer)
    frame["normalizer"]["normalizers"] += first_cuts.normalizers(tokenizer.settings)
    mask = roles(special).get("mask_token")
    if mask and tokenizer.settings.lossless:  # or the spaces around it would be spelled out
        frame["added_tokens"][special.index(mask)] |= {"lstrip": True, "rstrip": True}
    return frame | {
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": cuts},
        "decoder": {"type": "Sequence", "decoders": list(first_cuts.decoders(special, mask))},
        "model": {
            "type": "BPE",
            "byte_fallback": True,
            "ignore_merges": True,  # a token that has an id needs no merges
            "vocab": {name: number for number, name in enumerate(names)},
            "merges": merges.merges,
        },
    }


def bare_json(tokenizer: Tokenizer) -> Component:
    """All but the cutting of text: the ids, the special tokens, and what parts a pair."""
    special = tokenizer.file.special
    role, composing = roles(special), [{"type": "NFC"}] * tokenizer.settings.compose
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": number, "content": name, "special": True, **_AS_IT_IS}
            for number, name in enumerate(special)
        ],
        "normalizer": {"type": "Sequence", "normalizers": composing},
        "post_processor": _template(role["sep_token"], special.index(role["sep_token"])),
        "model": {"type": "WordLevel", "vocab": tokenizer.vocabulary.id_of, "unk_token": UNK},
    }


def _template(separator: str, number: int) -> Component:
    first, second = ({"Sequence": {"id": name, "type_id": at}} for at, name in enumerate("AB"))
    return {
        "type": "TemplateProcessing",
        "single": [first],
        "pair": [first, {"SpecialToken": {"id": separator, "type_id": 0}}, second],
        "special_tokens": {separator: {"id": separator, "ids": [number], "tokens": [separator]}},
    }
