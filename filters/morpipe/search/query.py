"""A query, ready to be put to records."""

from morpipe.mor.analysis import FinishedAnalysis
from morpipe.search.attributes import SearchedUtterance
from morpipe.search.automaton import QueryAutomaton
from morpipe.search.beside_words import searched
from morpipe.search.query_parser import QueryParser, QueryTerms
from morpipe.stream.records import Match


class Query:
    """Raises `QueryError` if the text cannot be read. `terms` gives what `$name` stands for."""

    def __init__(self, text: str, terms: QueryTerms = dict) -> None:
        parser = QueryParser(text, terms)
        self._automaton = QueryAutomaton(parser.pattern())
        self._sees_terminator = parser.names_terminator
        self._attributes = parser.attributes
        self.needs_tags = parser.needs_tags
        self.counts_ud_words = parser.has_brackets  # and so uses tags where there are some

    def matches(self, analysis: FinishedAnalysis) -> list[Match]:
        if self.needs_tags and not analysis.words and analysis.record.get("words"):
            return []
        utterance = searched(analysis, self._attributes, terminator=self._sees_terminator)
        return [_match(utterance, span) for span in self._automaton.spans(utterance)]


def _match(utterance: SearchedUtterance, span: range) -> Match:
    words = utterance.words[span.start : span.stop]
    match = Match(words=sorted({word["word"] for word in words if "word" in word}))
    if utterance.analysis.words:
        match["gra"] = [word["id"] for word in words if word["id"]]
    for item, index in (utterance.beside[at] for at in span if at in utterance.beside):
        if "kind" in item:
            match.setdefault("uncounted", []).append(index)
        else:
            match.setdefault("omitted", []).append(index)
    return match
