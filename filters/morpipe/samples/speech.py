"""From a turn in ordinary spelling to the drafts of its utterances."""

import re
from collections.abc import Sequence

import regex

from morpipe.cutting.repeats import is_repetition
from morpipe.languages.parts.doubling import doubling_of
from morpipe.languages.parts.habits import habits_of
from morpipe.languages.parts.spoken import spoken_of
from morpipe.samples.capitals import NameCapitals
from morpipe.samples.clock import CLOCK
from morpipe.samples.glossary import fits, is_of_the_sample
from morpipe.samples.number_words import CURRENCIES, spell_digits
from morpipe.samples.repeats import mark_fragments, mark_mazes
from morpipe.samples.speech_tokens import LETTER, TOKENS, compile_tokens, precoded
from morpipe.samples.stage_directions import direction
from morpipe.samples.utterance_draft import DraftPart, Maze, PartKind, UtteranceDraft
from morpipe.stream.languages import normal_language
from morpipe.stream.terminators import CHAT_TERMINATORS, terminator_of

_SIGNS = {
    "&-": PartKind.FILLER,
    "&+": PartKind.FRAGMENT,
    "&~": PartKind.FRAGMENT,
    "&=": PartKind.EVENT,
    "*": PartKind.OMITTED,
    "0": PartKind.OMITTED,
}
_ERROR_CODE = re.compile(r"(E[A-Z]{0,3})\s*(?:[:=](.*))?", re.IGNORECASE)
_STUTTER = re.compile(r"(\w{1,3})-(?=\1)", re.IGNORECASE)
_NEXT_WORD = re.compile(r"""[\s"”'»]*(\w*)(\.?)""")
_GOES_ON = re.compile(r"[\s,]*[\w(*'\"“]")
_TRAILING = re.compile(r"""[\s"”'».?!]*$""")


class SpeechReader:
    """One method for each kind of token. It also knows the CHAT and SALT that people mix in."""

    shapes = TOKENS
    endings = ""  # a pattern for what may follow a slash, in place of the language's own
    unclear = re.compile("x{2,}|y{2,3}", re.IGNORECASE)

    def __init__(self, lang: str, capitals: NameCapitals, languages: Sequence[str]) -> None:
        """`languages` are all of the sample's."""
        self.lang, self.capitals, self.habits = lang, capitals, habits_of(lang)
        self.languages = languages
        self.tokens = compile_tokens(self.shapes, self.endings or self.habits.endings)
        self.is_filler = spoken_of(lang).is_filled_pause
        self._begin_turn()

    def read(self, text: str) -> tuple[list[UtteranceDraft], list[str]]:
        """The utterances, and what could not be converted, which is in their comments."""
        self._begin_turn()
        text, done, words = re.sub("[‘’ʼ`´]", "'", " ".join(text.split())), 0, 0
        for token in self.tokens.finditer(text):
            words, done = words + text.count(" ", done, token.start()), token.start()
            self.words_read = words
            self.read_token(token)
        drafts = [draft for draft in self.drafts if draft.parts or draft.comments]
        for draft in drafts:
            self._settle_capitals(draft)
            mark_fragments(draft, self.lang, self.capitals.is_word)
            mark_mazes(draft)
            lang = self._switched_whole(draft) or self.lang
            draft.language = "" if lang == self.languages[0] else lang
        return drafts, self.unconverted

    def _switched_whole(self, draft: UtteranceDraft) -> str:
        """CHAT wants `[- eng] doggy` for `doggy@s`, so such marks come off, for their language."""
        words = [part for part in draft.parts if part.kind is PartKind.WORD]
        form, *others = {part.text.partition("@")[2] for part in words} or {""}
        if others or form.partition(":")[0] != "s":
            return ""
        for part in words:
            part.text = part.text.partition("@")[0]
        return form[2:] or next(lang for lang in self.languages if lang != self.lang)

    def _begin_turn(self) -> None:
        self.drafts = [UtteranceDraft()]
        self.unconverted: list[str] = []
        self.in_maze = self.in_single_quotes = False
        self.words_read = 0

    def read_tokens(self, text: str) -> None:
        for token in self.tokens.finditer(text):
            self.read_token(token)

    def read_token(self, token: regex.Match[str]) -> None:
        getattr(self, f"on_{str(token.lastgroup).rstrip('_')}")(token)

    @property
    def draft(self) -> UtteranceDraft:
        return self.drafts[-1]

    def open_draft(self) -> UtteranceDraft:
        if self.draft.end:
            self.drafts.append(UtteranceDraft(first_word=self.words_read))
        return self.draft

    def add(self, kind: PartKind, text: str = "", codes: str = "") -> DraftPart:
        """A laugh or a closing quote after the stop still belongs to that utterance."""
        trails = kind in (PartKind.EVENT, PartKind.UNQUOTE, PartKind.COMMA, PartKind.PAUSE)
        (self.draft if trails else self.open_draft()).parts.append(
            part := DraftPart(kind, text, codes)
        )
        return part

    def keep(self, text: str) -> None:
        """Keep what has no form in CHAT."""
        self.draft.comments.append(text)
        self.unconverted.append(text)

    # ---- Words

    def on_word(self, token: regex.Match[str]) -> None:
        sign, body = token["sign"] or "", self._unquoted(token["body"])
        if any(map(str.isdecimal, body)) or body[0] in CURRENCIES:
            if not (words := spell_digits(body, self.lang, _words_after(token))):
                return self.on_link(token)
            for word in words[:-1]:
                self.add(_SIGNS.get(sign, PartKind.WORD), word)
            body = words[-1]
        said, meant = self._spell(body, token["endings"])
        if self.unclear.fullmatch(body) or body.lower() == "www":
            self.add(PartKind.UNSPELLED if body.lower() == "www" else PartKind.UNCLEAR)
        elif sign in _SIGNS or token["dash"] == "*":
            self.add(_SIGNS.get(sign, PartKind.FRAGMENT), meant)
        elif self.is_filler(said) and not token["form"]:
            self.add(PartKind.FILLER, said.lower())
        else:
            form = "@o" if sign == "%" else self._special_form(token["form"] or "")
            part = self._add_word(said + form, f" [: {meant}] [*]" if meant != said else "")
            part.dash = token["dash"] or ""
        if token["dash"] not in (None, "*"):
            self._break_off(token)
        return None

    def _special_form(self, form: str) -> str:
        """CHAT's bare `@s` is for the other of two languages, and its codes have three letters."""
        if form.partition(":")[0] != "@s":
            return form
        others = [lang for lang in self.languages if lang != self.lang]
        named = normal_language(form[3:], keep_variety=True) if form[3:] else "".join(others[:1])
        if named not in others:
            return ""
        return form if form == "@s" and len(others) == 1 else f"@s:{named}"

    def _add_word(self, word: str, codes: str) -> DraftPart:
        parts = self.open_draft().parts
        joined = f"{str(parts[-1]).removeprefix('&-')}-{word.lower()}" if parts else ""
        if joined in self.habits.exclamations:
            parts[-1].kind, parts[-1].text = PartKind.WORD, joined
            return parts[-1]
        pieces, start = word.lower().split("-"), 0
        if len(set(pieces)) == 1 and pieces[0] in doubling_of(self.lang).small:  # I-I
            *earlier, word = word.split("-")
            parts += (DraftPart(PartKind.WORD, piece) for piece in earlier)
        elif len(set(pieces)) > 1:  # b-b-ball, but not yo-yo
            while (stutter := _STUTTER.match(word, start)) and not self.capitals.is_word(word):
                self.add(PartKind.FRAGMENT, stutter[1])
                start = stutter.end()
        return self.add(PartKind.WORD, word[start:], codes)

    def _unquoted(self, body: str) -> str:
        """`'no'` is in quotes, while `'cause` and `dogs'` have apostrophes."""
        if body.startswith("'") and body.lower() not in self.habits.clipped:
            body, self.in_single_quotes = body[1:], True
        if body.endswith("'") and self.in_single_quotes:
            body, self.in_single_quotes = body[:-1], False
        return body

    def _spell(self, root: str, endings: str) -> tuple[str, str]:
        """What was said and what was meant: `walk` and `walked` for `walk/*ed`."""
        said = meant = root
        if endings and root.isupper():
            said = meant = self.capitals.settle(root, opens_sentence=False)
        is_plural = False
        for before, after, ending in re.findall(r"(\*?)/(\*?)([\w']+)", endings.lower()):
            ending = "'" if is_plural and ending == "z" else ending
            is_plural = ending == "s"
            meant = self.habits.add_ending(meant, ending)
            if not (before or after):
                said = self.habits.add_ending(said, ending)
        return said, meant

    def on_initials(self, token: regex.Match[str]) -> None:
        letters = token[0].rstrip(".").split(".")
        if not all(regex.fullmatch(LETTER, letter, regex.V1) for letter in letters):
            return self.on_link(token)
        self.add(PartKind.WORD, ("" if token[0].isupper() else "_").join(letters))
        if self.capitals.opens_sentence(_next_word(token)[0]):
            self.draft.end = "."
        return None

    def on_precode(self, token: regex.Match[str]) -> None:
        """It chose this reader, unless it names no language."""
        if normal_language(precoded(token[0]), keep_variety=True) != self.lang:
            self.keep(token[0])

    def on_unclear(self, token: regex.Match[str]) -> None:
        self.add(PartKind.UNCLEAR)

    def on_link(self, token: regex.Match[str]) -> None:
        """It was said, but we cannot tell how, so MLU must leave the utterance out."""
        self.add(PartKind.UNSPELLED)
        self.keep(token[0])

    def on_other(self, token: regex.Match[str]) -> None:
        if words := self.habits.signs.get(token[0]):
            for word in words.split():
                self.add(PartKind.WORD, word)
        elif token[0] not in ("/", "_"):
            self.keep(token[0])

    # ---- Punctuation

    def on_end(self, token: regex.Match[str]) -> None:
        mark = token[0] if token[0] in CHAT_TERMINATORS else _terminator(token[0])
        following, is_dotted = _next_word(token)
        parts = self.draft.parts
        if self.in_maze or self.draft.end or not parts:
            return
        if following and token[0] == "." and self._is_abbreviation(parts[-1], following, is_dotted):
            return
        goes_on = self.is_filler(following) or not self.capitals.opens_sentence(following)
        if following and goes_on and mark == "+..." != token[0]:
            self.add(PartKind.PAUSE, ".)")
        elif not (following.islower() and token.string[token.end()] in '"”»' and mark != "."):
            self.draft.end = mark  # but not in `"where?" he said`

    def _is_abbreviation(self, part: DraftPart, following: str, is_dotted: bool) -> bool:
        """`Mr.`, or an initial as in `T. rex` and `J. K.`, but not in `an A. I know`."""
        if part.kind is PartKind.WORD and part.key in self.habits.titles:
            return True
        is_letter = len(part.text) == 1 and part.text.isupper() and part.text != "I"
        opens_sentence = following == "I" or self.capitals.opens_sentence(following)
        return is_letter and (is_dotted or not opens_sentence)

    def on_comma(self, token: regex.Match[str]) -> None:
        self.add(PartKind.COMMA)

    def on_quote(self, token: regex.Match[str]) -> None:
        opens = not token.start() or token.string[token.start() - 1] in " (:"
        opens = token[0] in "«„" or (opens and token[0] not in "”»")
        self.add(PartKind.QUOTE if opens else PartKind.UNQUOTE)

    def on_dash(self, token: regex.Match[str]) -> None:
        self._break_off(token)

    def _break_off(self, token: regex.Match[str]) -> None:
        """A turn that ends in a dash was interrupted."""
        if not self.in_maze and not self.draft.end and _TRAILING.match(token.string, token.end()):
            self.draft.end = "+/?" if "?" in token.string[token.end() :] else "+/."

    # ---- Brackets

    def on_aside(self, token: regex.Match[str]) -> None:
        text = token[0].strip("()[]{}<>* ")
        said = re.findall(r"[\w']+", text.casefold())
        ahead = re.findall(r"[\w']+", token.string[token.end() : token.end() + 100].casefold())
        words = [word for word in said if not self.is_filler(word)]
        is_round = token[0][0] == "(" and token[0][1] != "("
        comes_again = bool(said) and is_repetition(words, ahead)
        is_retried = bool(words and ahead) and words[0][:3] == ahead[0][:3]  # (looks) looked
        if (part := direction(text)) and not (
            is_round and is_retried and part.kind is PartKind.EVENT
        ):
            self.add(part.kind, part.text)
        elif is_round and (
            comes_again
            or (_may_be_spoken(text, is_retried) and _GOES_ON.match(token.string, token.end()))
        ):
            self.add_maze(text)
        elif re.fullmatch(CLOCK, text):
            self.draft.comments.append(text)
        elif text:
            self.keep(token[0])

    def on_action(self, token: regex.Match[str]) -> None:
        """`*laughs*`, or else a word that is *stressed*."""
        if part := direction(token[0].strip("*")):
            self.add(part.kind, part.text)
        else:
            self.read_tokens(token[0].strip("*"))

    def on_group(self, token: regex.Match[str]) -> None:
        self.add_maze(token["grouped"], token["how"])

    def on_code(self, token: regex.Match[str]) -> None:
        code, parts = token[0][1:-1].strip(), self.draft.parts
        word = parts[-1] if parts and parts[-1].kind is PartKind.WORD else None
        error = _ERROR_CODE.fullmatch(code)
        if code.upper() == "EU":
            self.draft.postcodes.append("gram")
        elif re.fullmatch(r"\+ [\w *-]+", code):
            self.draft.postcodes.append(code[2:])
        elif word and code in ("/", "//", "///", "/-") and not self.draft.end:
            self.draft.mazes.append(Maze(len(parts) - 1, len(parts), code))
        elif word and code.startswith(": "):
            self._replace(word, code[2:], token[0])
        elif word and error and (code.isupper() or error[2] is not None or len(code) == 2):
            self._replace(word, error[2] or "", token[0])
            word.codes += "" if "[*" in word.codes else " [*]"
        elif word and re.fullmatch(r"\*(?: [\w:=+-]+)?|[?!]", code):
            word.codes += f" [{code}]"
        else:
            self.on_unknown_code(token)

    def on_unknown_code(self, token: regex.Match[str]) -> None:
        self.on_aside(token)

    def _replace(self, word: DraftPart, target: str, written: str) -> None:
        pieces = [self.tokens.fullmatch(piece) for piece in target.split()]
        meant = [self._spell(p["body"], p["endings"])[1] for p in pieces if p and p["body"]]
        is_sound = all(regex.fullmatch(r"\p{L}[\p{L}'_-]*", one) for one in meant)
        if len(meant) < len(pieces) or not is_sound or any(map(self.unclear.fullmatch, meant)):
            self.keep(written)
        elif word.codes and meant:
            self.draft.comments.append(written)
        elif meant:
            word.codes = f" [: {' '.join(meant)}]"

    def add_maze(self, text: str, code: str = "") -> None:
        draft, was_in_maze = self.open_draft(), self.in_maze
        start, self.in_maze = len(draft.parts), True
        self.read_tokens(text)
        self.in_maze = was_in_maze
        if not was_in_maze:
            draft.mazes.append(Maze(start, len(draft.parts), code))

    def _settle_capitals(self, draft: UtteranceDraft) -> None:
        """A sentence opens again after a false start, and within quotation marks."""
        in_mazes = {at for maze in draft.mazes for at in range(maze.start, maze.stop)}
        opens, first = True, ""
        for at, part in enumerate(draft.parts):
            opens = opens or part.kind is PartKind.QUOTE
            if part.kind in (PartKind.WORD, PartKind.OMITTED, PartKind.FRAGMENT):
                part.text = self.capitals.settle(part.text, opens or part.key == first)
            if part.kind is PartKind.WORD:
                opens, first = opens and (at in in_mazes or bool(part.dash)), first or part.key


def _may_be_spoken(aside: str, is_retried: bool) -> bool:
    """`(putted)` and `(he was)` may; `(child points)`, `(whispering)` and `(= cat)` may not."""
    is_plain = regex.fullmatch(r"[\p{L}\p{M}][\p{L}\p{M}' ,*/-]*", aside)
    return bool(is_plain) and (is_retried or not (is_of_the_sample(aside) or fits("manner", aside)))


def _words_after(token: regex.Match[str]) -> list[str]:
    """Up to the next punctuation."""
    return re.split(r"[^\w' ]", token.string[token.end() : token.end() + 60])[0].lower().split()


def _next_word(token: regex.Match[str]) -> tuple[str, bool]:
    """The word after a token, and whether it is an initial with its stop."""
    found = _NEXT_WORD.match(token.string, token.end())
    assert found  # it may be empty
    return found[1], len(found[1]) == 1 and bool(found[2])


def _terminator(marks: str) -> str:
    trails = "…" in marks or marks.count(".") > 1
    if "?" in marks:
        return "+..?" if trails else "?"
    return "!" if "!" in marks else "+..." if trails else terminator_of(marks[0])
