"""A Stanza pipeline as a tagger's model."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Any

import regex
import stanza
import torch

from morpipe.languages.parts.tagging import UtteranceToTag, host_of, tagging_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.taggers.corrections.fix_tags import share_features
from morpipe.taggers.stanza.held_tokens import GuessedToken, StanzaToken, held_to, held_to_clitics
from morpipe.taggers.stanza.model_files import BUNDLED, PROCESSORS, ModelFiles
from morpipe.taggers.stanza.shortcuts import tune
from morpipe.taggers.torch_setup import torch_threads

# Stanza would drop these from a word, or end the sentence at them.
_BLANK = regex.compile(r"[\s\p{Cc}]")
# Stanza pads every word of a batch to the longest, so it is shown only the start of a long one.
_LONGEST = 60


def open_pipeline(files: ModelFiles, **options: Any) -> Any:
    """Stanza's pipeline on exactly these files: its catalogue is empty, so it adds none."""
    processors = [name for name in PROCESSORS if name != "mwt" or files.has(name)]
    return stanza.Pipeline(
        files.lang,
        dir=str(BUNDLED),
        processors=processors,
        allow_unknown_language=True,
        download_method="reuse_resources",
        logging_level="FATAL",
        pos_batch_size=250,  # as Stanford's models have it; ours were trained on smaller batches
        depparse_batch_size=5000,
        tokenize_no_ssplit=True,
        tokenize_pretokenized=not files.has("tokenize"),
        lemma_use_identity=not files.has("lemma"),
        **{option: str(path) for option, path in files.paths.items()},
        **options,
    )


class StanzaModel:
    def __init__(
        self, files: ModelFiles, *, device: str = "cpu", threads: int = 1, segments: bool = False
    ) -> None:
        self.name = f"stanza-tag {files.lang} {files.package}"
        self.corrected = frozenset[str]()
        self._habits = tagging_of(files.lang).stanza
        self._threads = threads
        self._expands = files.has("mwt")
        self._utterances: Sequence[UtteranceToTag] | None = None
        self._tokens: list[list[StanzaToken]] = []
        folder = str(files.paths["pos_model_path"].parent)
        if segments and not files.has("tokenize"):
            raise MorpipeError("--resegment needs a tokenizer, and there is none", place=folder)
        try:
            with torch_threads(threads):
                self._pipeline = open_pipeline(
                    files, device=device, tokenize_postprocessor=self._hold
                )
        except Exception as error:  # a bad file can fail in any way, deep in torch or Stanza
            cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0][:200]}"
            raise MorpipeError(f"Stanza cannot load these models ({cause})", place=folder) from None
        tune(self._pipeline)

    @torch.inference_mode()
    def tag(self, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        order = sorted(range(len(utterances)), key=lambda at: len(utterances[at].words))
        with torch_threads(self._threads):
            bands = groupby((utterances[at] for at in order), _band)
            answers = [ud for _, band in bands for ud in self._tag(list(band))]
        return [ud for _, ud in sorted(zip(order, answers, strict=True))]

    def _tag(self, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        sentences = [_sent(utterance) for utterance in utterances]
        if self._expands:
            self._utterances = utterances
            document = self._pipeline([" ".join(words) for words in sentences], "tokenize,mwt")
            self._utterances = None
        else:
            self._tokens = [
                [StanzaToken(word, index, False) for index, word in enumerate(words)]
                for words in sentences
            ]
            given = [
                [{"id": n, "text": word} for n, word in enumerate(words, 1)] for words in sentences
            ]
            document = stanza.Document(given)
        document = self._pipeline(document, "pos")
        for answer in zip(utterances, self._tokens, document.sentences, strict=True):
            _impose_tags(*answer)
        document = self._pipeline(document, "lemma,depparse")
        return [
            list(_ud_words(*answer, self._habits.lemmas))
            for answer in zip(utterances, self._tokens, document.sentences, strict=True)
        ]

    @torch.inference_mode()
    def segment(self, texts: Sequence[str]) -> list[list[str]]:
        if not texts:
            return []
        with torch_threads(self._threads):
            sentences = self._pipeline.processors["tokenize"].process(list(texts)).sentences
        ends = [
            accumulate((len(token.text) for token in one.tokens), initial=0) for one in sentences
        ]
        return [
            [text[a:b] for a, b in pairwise([*(at for at in cuts if at < len(text)), len(text)])]
            for text, cuts in zip(texts, ends, strict=True)
        ]

    def _hold(self, sentences: list[list[GuessedToken]]) -> Sequence[Sequence[GuessedToken]]:
        """The tokenizer's postprocessor. Stanza tells it nothing, so sentences go by position."""
        if self._utterances is None:
            return sentences
        self._tokens = list(map(self._tokens_of, self._utterances, sentences))
        return [[(token.text, token.expand) for token in tokens] for tokens in self._tokens]

    def _tokens_of(
        self, utterance: UtteranceToTag, guesses: list[GuessedToken]
    ) -> list[StanzaToken]:
        words = _sent(utterance)
        whole = {len(utterance.words), *(cue.word for cue in utterance.cues if cue.whole)}
        whole |= {at for at, word in enumerate(utterance.words) if len(word) > _LONGEST}
        if clitics := self._habits.clitics:
            is_known = self._pipeline.processors["mwt"].trainer.dict_expansion
            return list(held_to_clitics(words, guesses, whole, clitics, is_known))
        return list(held_to(words, guesses, whole))


def _band(utterance: UtteranceToTag) -> int:
    """Stanza pads a batch to its longest sentence, and the parser's cost is the square of that.

    So utterances go together only if none is twice as long as another.
    """
    return (len(utterance.words) + 1).bit_length()


def _sent(utterance: UtteranceToTag) -> list[str]:
    words = (word if word.isalpha() else _BLANK.sub("_", word) for word in utterance.words)
    return [*(word[:_LONGEST] for word in words), utterance.end]


def _impose_tags(utterance: UtteranceToTag, tokens: list[StanzaToken], sentence: Any) -> None:
    """Stanza's tagger takes no hints, but its lemmatizer and parser go by the tags they find."""
    for cue in utterance.cues:
        if cue.upos:
            pairs = zip(tokens, sentence.tokens, strict=True)
            words = [word for ours, its in pairs if ours.word == cue.word for word in its.words]
            host = words[host_of([word.text for word in words])]
            if host.upos != cue.upos:
                host.feats = host.feats if share_features(host.upos, cue.upos) else None
                host.upos, host.xpos = cue.upos, None


def _ud_words(
    utterance: UtteranceToTag,
    tokens: list[StanzaToken],
    sentence: Any,
    lemmas: Mapping[tuple[str, str], str],
) -> Iterator[UdWord]:
    """Words are tied to ours by their token's position: its pieces need not spell it."""
    for (text, index, _), token in zip(tokens, sentence.tokens, strict=True):
        for word in token.words:
            is_end = index == len(utterance.words)
            form = word.text if len(token.words) > 1 else text
            if not is_end and len(form) == len(utterance.words[index]) and form == text:
                form = utterance.words[index]  # with any blanks that it had
            ud: UdWord = {"id": word.id, "form": form, "lemma": word.lemma or form}
            for field in ("upos", "xpos", "feats"):
                if value := getattr(word, field):
                    ud[field] = value
            ud["lemma"] = lemmas.get((form.lower(), word.xpos), ud["lemma"])
            ud["head"], ud["deprel"] = word.head, word.deprel or "dep"
            if is_end:
                ud["end"] = True
            else:
                ud["word"] = index
                if len(utterance.words[index]) > _LONGEST:
                    ud["form"] = ud["lemma"] = utterance.words[index]
            yield ud
