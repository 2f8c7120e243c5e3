"""Settles which words of a translation a term is to replace, and how sure that is.

The aligner's answer is checked the other way round: the words should stand for the term and for
nothing else, and the words beside them for something else.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from rapidfuzz.distance import OSA

from termqa.alignment.aligner import Aligner, Candidate, Question
from termqa.alignment.wordings import stems
from termqa.findings import Finding, Span, overlap
from termqa.suggesting.rewording.sentence import Sentence
from termqa.words.language import Language, language
from termqa.words.morphology import morphology
from termqa.words.paradigms import paradigms
from termqa_importers.records import Languages

UNSURE = "it is not sure that these words stand for the term"
_EDGES = "it is not sure where the words for the term start and end"
# The strengths of links, from 0 to 1: one that is beyond doubt, a fair one, and a trace.
_STRONG, _FAIR, _TRACE = 0.6, 0.3, 0.1
# A wording of so many translations is no chance.
_USUAL = 3
_SHORTEST_HEAD = 4


class Place(Struct, frozen=True):
    span: Span
    doubt: str = ""


class _Link(Struct, frozen=True):
    """How strongly some words are linked to the `term`, and to any `other` words."""

    term: float
    other: float

    @classmethod
    def among(cls, candidates: Sequence[Candidate], span: Span | None) -> "_Link":
        def strongest(is_inside: bool) -> float:
            found = (c.strength for c in candidates if overlap(c.head, span) == is_inside)
            return max(found, default=0)

        return cls(strongest(True), strongest(False))

    @property
    def is_explained(self) -> bool:
        return self.other >= _FAIR > self.term


class Places:
    """Finds places in one pair of languages. The job's `findings` show its usual wordings."""

    def __init__(self, languages: Languages, findings: Iterable[Finding]) -> None:
        self._findings = findings
        self._languages = languages
        self._source, self._target = map(language, languages.pair)
        self._morphology = morphology(languages.target)

    @cached_property
    def _forward(self) -> Aligner:
        return Aligner(self._languages)

    @cached_property
    def _backward(self) -> Aligner:
        return Aligner(Languages(self._languages.target, self._languages.source))

    @cached_property
    def _uses(self) -> Counter[tuple[str, str]]:
        """In how many translations each wording stands for each term."""
        alike = (f for f in self._findings if f.instead and f.languages == self._languages)
        return Counter(wording for wording, _ in {(self._wording(f), f.target) for f in alike})

    def _wording(self, finding: Finding) -> tuple[str, str]:
        return finding.term, stems(finding.instead or "", self._languages.target)

    def of(self, finding: Finding, term: str) -> Place | None:
        """Where a finding's translation has what `term` should replace."""
        is_spelled = finding.kind == "forbidden" or is_slip(finding.found or "", term)
        span = (finding.target_span if is_spelled else None) or finding.shown_span
        if not span:
            return self._in_a_neighbours_compound(finding)
        if not (sentence := Sentence(finding.target, self._target, span)).places(span):
            return None
        if not self._target.unspaced:
            span = span if is_spelled else self._trimmed(sentence, span)
            span = self._with_words_of(term, sentence, span)
        if is_spelled or not finding.source_span:
            return Place(span)
        if part := self._part_of_compound(finding, span):
            return part
        place = Place(span, _EDGES)
        if span == sentence.span(sentence.places(span)) or self._target.unspaced:
            place = self._with_neighbours(finding, sentence, span, term)
        return Place(place.span, self._doubt(finding, span) or place.doubt)

    def possible(self, finding: Finding) -> list[Span]:
        """All the words that may stand for a finding's term, however weakly, the best first."""
        found = self._candidates(finding) if finding.source_span else []
        spans = finding.shown_span, *(span for c in found for span in (c.span, c.head))
        return list(dict.fromkeys(filter(None, spans)))

    def _candidates(self, finding: Finding) -> list[Candidate]:
        term = finding.source_span or (0, 0), finding.term, finding.expected, finding.taken_spans
        return self._forward.candidates([Question(finding.source, finding.target, *term)])[0]

    def _trimmed(self, sentence: Sentence, span: Span) -> Span:
        """Leave out the small words at the ends of a span."""
        content = self._content(sentence, sentence.places(span))
        start, end = sentence.span(content) if content else span
        return max(span[0], start), min(span[1], end)

    def _content(self, sentence: Sentence, places: range) -> list[int]:
        return [p for p in places if not _is_small(sentence.words[p].text, self._target)]

    def _are_forms(self, one: str, other: str) -> bool:
        fold, lemmas = self._target.fold, self._morphology.lemmas
        return not lemmas(fold(one)).likely.isdisjoint(lemmas(fold(other)).likely)

    def _shared(self, term: str, sentence: Sentence, span: Span) -> dict[str, int | None]:
        """The term's words but the small ones, each with its place if the span has it too."""
        listed, inside = Sentence(term, self._target), sentence.places(span)
        words = (listed.words[p].text for p in self._content(listed, range(len(listed.words))))
        return {
            word: next((p for p in inside if self._are_forms(word, sentence.words[p].text)), None)
            for word in words
        }

    def _with_words_of(self, term: str, sentence: Sentence, span: Span) -> Span:
        """Take in the term's own words beside a span: orden de [fabricación]."""
        if " " not in term:
            return span
        lacking = [word for word, at in self._shared(term, sentence, span).items() if at is None]
        places, listed = sentence.places(span), term.lower().split()
        for step, edge, end in ((-1, places[0], listed[0]), (1, places[-1], listed[-1])):
            for place in sentence.group_from(edge, step):
                word = sentence.words[place]
                is_end = place == edge + step and word.text == end
                if is_end or any(self._are_forms(word.text, other) for other in lacking):
                    span = min(span[0], word.start), max(span[1], word.end)
                elif (
                    not _is_small(word.text, self._target) or word.text in self._target.conjunctions
                ):
                    break
        return span

    def _neighbour(self, sentence: Sentence, edge: int, step: int) -> int | None:
        """The next word on one side that may be a part of the same wording."""
        words = paradigms(self._languages.target)
        for place in sentence.group_from(edge, step):
            text = sentence.words[place].text
            if not words:
                return None if _is_small(text, self._target) else place
            if text not in words.rules.complement_markers or abs(place - edge) > 1:
                is_nominal = words.may_be_noun(text) or words.adjectives(text)
                is_content = (is_nominal or not words.knows(text)) and not words.is_closed(text)
                return place if is_content and text[0].isalpha() else None
        return None

    def _with_neighbours(
        self, finding: Finding, sentence: Sentence, span: Span, term: str
    ) -> Place:
        """Take in a word beside a span for which the source has no other."""
        places = sentence.places(span)
        inside = self._content(sentence, places) or list(places)
        sides = {step: self._neighbour(sentence, places[min(0, -step)], step) for step in (-1, 1)}
        asked = [*inside, *(place for place in sides.values() if place is not None)]
        links = self._links(finding, sentence, asked)
        shared, doubt = self._shared(term, sentence, span), ""
        for place in {inside[0], inside[-1]} - {*shared.values()}:
            is_found = overlap(finding.target_span, sentence.span([place]))
            is_loose = len(inside) > max(1, len(shared)) and links[place].term < _FAIR
            if links[place].other >= _STRONG or (is_loose and not is_found):
                doubt = _EDGES
        for step, neighbour in sides.items():
            if neighbour is None or links[neighbour].is_explained:
                continue
            doubt, edge = _EDGES, inside[min(0, -step)]
            # The term may have a word on this side of one that stays.
            has_room = edge in shared.values() and [*shared.values()][min(0, -step)] is None
            if has_room or (links[neighbour].other < _TRACE and not self._target.unspaced):
                start, end = sentence.span([neighbour])
                span = min(span[0], start), max(span[1], end)
        return Place(span, doubt)

    def _links(self, finding: Finding, sentence: Sentence, places: list[int]) -> dict[int, _Link]:
        spans = (sentence.span([place]) for place in places)
        questions = [Question(finding.target, finding.source, span, "", ()) for span in spans]
        found = (_Link.among(c, finding.source_span) for c in self._backward.candidates(questions))
        return dict(zip(places, found, strict=True))

    def _in_a_neighbours_compound(self, finding: Finding) -> Place | None:
        """Look for the term inside the word that stands for the source's next one."""
        if self._target.links is None or not finding.source_span:
            return None
        spans = self._source_neighbours(finding).values()
        asked = [Question(finding.source, finding.target, span, "", ()) for span in spans]
        words = (found[0].head for found in self._forward.candidates(asked) if found)
        return next(filter(None, (self._part_of_compound(finding, word) for word in words)), None)

    def _part_of_compound(self, finding: Finding, span: Span) -> Place | None:
        """Find the term's part of a word whose other part stands for the source's next word."""
        text, term = finding.target, finding.source_span or (0, 0)
        if self._target.links is None or " " in text[slice(*span)]:
            return None
        found = []
        for end, start in self._cuts(text[slice(*span)]):
            first, last = (span[0], span[0] + end), (span[0] + start, span[1])
            # The aligner reads the parts as words.
            parted = f"{text[: first[1]]} {text[last[0] :].capitalize()[:1]}{text[last[0] + 1 :]}"
            shown = {-1: first, 1: (first[1] + 1, first[1] + 1 + last[1] - last[0])}
            for side, neighbour in self._source_neighbours(finding).items():
                asked = [
                    Question(finding.source, parted, term, finding.term, finding.expected),
                    Question(finding.source, parted, neighbour, "", ()),
                ]
                own, other = map(
                    _Link.among, self._forward.candidates(asked), (shown[-side], shown[side])
                )
                if other.term > max(other.other, _TRACE) and own.term > own.other:
                    found.append((min(own.term, other.term), last if side < 0 else first))
        if not found:
            return None
        strength, part = max(found)
        return Place(part, "" if strength >= _STRONG else _EDGES)

    def _cuts(self, word: str) -> Iterator[Span]:
        """Where a compound's parts end, and where the next ones start."""
        if "-" in word:
            yield from ((n, n + 1) for n, letter in enumerate(word) if letter == "-")
        elif len(folded := self._target.fold(word)) == len(word):
            parts = self._morphology.parts(folded, lambda part: False)
            heads = (p for p in parts if p.end == len(word) and len(p.word) >= _SHORTEST_HEAD)
            cuts = {head.start for head in heads} & {part.end for part in parts}
            yield from ((cut, cut) for cut in sorted(cuts))

    def _source_neighbours(self, finding: Finding) -> dict[int, Span]:
        """The words just before (-1) and after (1) the term in the source, but for small ones."""
        term = finding.source_span or (0, 0)
        source = Sentence(finding.source, self._source, term)
        places = source.places(term)
        return {
            step: source.span([place])
            for step in ((-1, 1) if places else ())
            for place in source.group_from(places[min(0, -step)], step)[:1]
            if not _is_small(source.words[place].text, self._source)
        }

    def _doubt(self, finding: Finding, span: Span) -> str:
        """Why the words may not be the ones to replace at all."""
        written = finding.target[slice(*span)]
        if written.lower() == finding.source[slice(*finding.source_span or (0, 0))].lower():
            words, word = paradigms(self._languages.target), written.lower()
            if not (words.is_noun(word) if words else self._morphology.knows(word)):
                return f"“{written}” may be a name, which stays as it is"
        link = _Link.among(self._candidates(finding), span)
        least = _TRACE if self._uses[self._wording(finding)] >= _USUAL else (_STRONG + _FAIR) / 2
        return UNSURE if link.term < least or 2 * link.other > link.term else ""


def _is_small(word: str, facts: Language) -> bool:
    return all(map(facts.is_function_word, facts.plain_words(word)))


def is_slip(found: str, term: str) -> bool:
    """Whether the words that a finding points at are nearly the term's."""
    return bool(found) and OSA.distance(found.lower(), term.lower()) <= len(term) // 4
