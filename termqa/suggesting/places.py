"""Settles which words of a translation a term is to replace, and how sure that is.

The aligner's answer is checked the other way round: the words should stand for the term and for
nothing else, and the words beside them for something else.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from rapidfuzz.distance import OSA

from termqa.banks.parsing.wording import is_small
from termqa.findings import Finding, Span, overlap
from termqa.suggesting.links import FAIR, STRONG, TRACE, Link, Links
from termqa.suggesting.rewording.sentence import Sentence, term_of
from termqa.words.language import language
from termqa.words.morphology import morphology
from termqa.words.paradigms import paradigms
from termqa_importers.records import Languages

UNSURE = "it is not sure that these words stand for the term"
_EDGES = "it is not sure where the words for the term start and end"
_SHORTEST_HEAD = 4
_REMEMBERED = 500


class Place(Struct, frozen=True):
    span: Span
    doubt: str = ""


class _Wording(Struct, frozen=True):
    """The words that a finding points at, and the places of those that alignment has to judge.

    These are its content words, and by their sides (-1 and 1) the neighbours that may belong to it.
    """

    sentence: Sentence
    span: Span
    inside: list[int] = []
    neighbours: dict[int, int] = {}

    @property
    def in_question(self) -> dict[int, Span]:
        places = (*self.inside, *self.neighbours.values())
        return {place: self.sentence.span([place]) for place in places}


class Places:
    """Finds places in one pair of languages. The job's `findings` show its usual wordings."""

    def __init__(self, languages: Languages, findings: Iterable[Finding]) -> None:
        self._tag, self._links = languages.target, Links(languages, findings)
        self._source, self._target = map(language, languages.pair)
        self._wording = lru_cache(_REMEMBERED)(self._read_wording)

    def prepare(self, wanted: Iterable[tuple[Finding, str]]) -> None:
        """Align at once for some findings, each with its term, whose places will be asked for."""
        wordings = ((finding, self._wording(finding, term)) for finding, term in wanted)
        self._links.prepare(
            [
                (finding, [*wording.in_question.values()] if wording else [])
                for finding, wording in wordings
                if finding.source_span and (not wording or wording.inside)
            ]
        )

    def of(self, finding: Finding, term: str) -> Place | None:
        """Where a finding's translation has what `term` should replace."""
        if not (wording := self._wording(finding, term)):
            return self._in_a_neighbours_compound(finding)
        sentence, span = wording.sentence, wording.span
        if not wording.inside:
            return Place(span)
        if part := self._part_of_compound(finding, span):
            return part
        place = Place(span, _EDGES)
        if span == sentence.span(sentence.places(span)):
            place = self._with_edges(finding, wording, term)
        return Place(place.span, self._doubt(finding, wording) or place.doubt)

    def is_anothers(self, finding: Finding, span: Span) -> bool:
        """Whether some words stand for others of the source than the term."""
        is_aligned = finding.source_span and not overlap(finding.target_span, span)
        return bool(is_aligned) and self._links.to_term(finding, [span])[0].is_elsewhere

    def runners_up(self, finding: Finding) -> Iterator[Span]:
        """The other words that are linked to a missing term, and to nothing else."""
        for found in self._links.of_term(finding) if finding.kind == "missing" else ():
            is_new = not overlap(found.head, finding.shown_span)
            if is_new and not self.is_anothers(finding, found.head):
                yield found.head

    def possible(self, finding: Finding) -> list[Span]:
        """All the words that may stand for a finding's term, however weakly, the best first."""
        found = self._links.of_term(finding) if finding.source_span else []
        spans = finding.shown_span, *(span for c in found for span in (c.span, c.head))
        return list(dict.fromkeys(filter(None, spans)))

    def _read_wording(self, finding: Finding, term: str) -> _Wording | None:
        is_near = is_slip(finding.found or "", term) and not self._target.unspaced
        is_spelled = is_near or finding.kind == "forbidden"
        span = (finding.target_span if is_spelled else None) or finding.shown_span
        if not span or not (sentence := Sentence(finding.target, self._target, span)).places(span):
            return None
        if not self._target.unspaced:
            span = span if is_spelled else self._trimmed(sentence, span, term)
            span = self._with_words_of(term, sentence, span)
        if is_spelled or not finding.source_span:
            return _Wording(sentence, span)
        places = sentence.places(span)
        sides = {step: self._neighbour(sentence, places[min(0, -step)], step) for step in (-1, 1)}
        neighbours = {step: place for step, place in sides.items() if place is not None}
        return _Wording(sentence, span, self._content(sentence, places) or [*places], neighbours)

    def _trimmed(self, sentence: Sentence, span: Span, term: str) -> Span:
        """Leave out the small words at the ends of a span."""
        content = self._content(sentence, sentence.places(span))
        if self._target.nouns_have_capitals and term.split()[-1][0].isupper():
            # What follows a noun's last capital is the sentence's verb.
            nouns = [place for place in content if sentence.words[place].written[0].isupper()]
            content = [place for place in content if not nouns or place <= nouns[-1]]
        start, end = sentence.span(content) if content else span
        return max(span[0], start), min(span[1], end)

    def _content(self, sentence: Sentence, places: range) -> list[int]:
        return [p for p in places if not is_small(sentence.words[p].text, self._target)]

    def _are_forms(self, one: str, other: str) -> bool:
        fold, lemmas = self._target.fold, morphology(self._tag).lemmas
        return not lemmas(fold(one)).likely.isdisjoint(lemmas(fold(other)).likely)

    def _shared(self, term: str, sentence: Sentence, span: Span) -> dict[str, int | None]:
        """The term's words but the small ones, each with its place if the span has it too."""
        listed, inside = term_of(term, self._tag), sentence.places(span)
        words = (listed.words[p].text for p in self._content(listed, range(len(listed.words))))
        return {
            word: next((p for p in inside if self._are_forms(word, sentence.words[p].text)), None)
            for word in words
        }

    def _with_words_of(self, term: str, sentence: Sentence, span: Span) -> Span:
        """Take in the term's own words beside a span: orden de [fabricación]."""
        start, end = sentence.span(sentence.places(span))
        before, after = sentence.text[start : span[0]].lower(), sentence.text[span[1] : end].lower()
        if (
            "-" in before + after
            and term.lower().startswith(before)
            and term.lower().endswith(after)
        ):
            span = start, end
        if " " not in term:
            return span
        lacking = [word for word, at in self._shared(term, sentence, span).items() if at is None]
        places, listed = sentence.places(span), term.lower().split()
        for step, edge, last in ((-1, places[0], listed[0]), (1, places[-1], listed[-1])):
            for place in sentence.group_from(edge, step):
                word = sentence.words[place]
                is_end = place == edge + step and word.text == last
                if is_end or any(self._are_forms(word.text, other) for other in lacking):
                    span = min(span[0], word.start), max(span[1], word.end)
                elif (
                    not is_small(word.text, self._target) or word.text in self._target.conjunctions
                ):
                    break
        return span

    def _neighbour(self, sentence: Sentence, edge: int, step: int) -> int | None:
        """The next word on one side that may be a part of the same wording."""
        words = paradigms(self._tag)
        for place in sentence.group_from(edge, step):
            text = sentence.words[place].text
            if not words:
                return None if is_small(text, self._target) else place
            if (
                step > 0
                and self._target.nouns_have_capitals
                and sentence.words[place].written.islower()
            ):
                return None
            if text not in words.rules.complement_markers or abs(place - edge) > 1:
                is_complement = abs(place - edge) > 1 and step > 0 and not words.verb(text)
                is_nominal = is_complement or words.may_be_noun(text) or words.adjectives(text)
                is_content = (is_nominal or not words.knows(text)) and not words.is_closed(text)
                return place if is_content and text[0].isalpha() else None
        return None

    def _with_edges(self, finding: Finding, wording: _Wording, term: str) -> Place:
        """Leave out an end word that is not for the term, and take in a neighbour that is."""
        inside, asked = wording.inside, wording.in_question
        links = dict(zip(asked, self._links.to_term(finding, [*asked.values()]), strict=True))
        shared = [*self._shared(term, wording.sentence, wording.span).values()] or [None]
        size = max(len(shared), len(finding.term.split()))
        is_parted = any(links[p].is_elsewhere for p in inside[1:-1] if p not in shared)
        edges, doubt = list(wording.span), "other words stand among the term's" if is_parted else ""
        for step, end in ((-1, 0), (1, -1)):
            place, neighbour = inside[end], wording.neighbours.get(step)
            is_free = place not in shared and not overlap(finding.target_span, asked[place])
            is_loose = is_free and len(inside) > max(1, len(shared)) and links[place].meant < FAIR
            is_extra = is_loose and len(inside) > size and links[place].other >= TRACE
            has_room = place in shared and shared[end] is None
            # The term's own small word may lead to the rival: casella di spunta, di controllo.
            beside = wording.sentence.before(place) if step < 0 else wording.sentence.after(place)
            is_framed = has_room and f" {beside} " in term
            # The term may end on this side with a word that the wording has further in.
            is_beyond = is_free and shared[end] is not None and shared[-1 - end] is None
            if is_extra or (is_beyond and self._has_rival(wording, shared, step)):
                inner = shared[end] if is_beyond else inside[end - step]
                edges[end], doubt = wording.sentence.span([inner or 0])[end], _EDGES
            elif neighbour is not None and (is_framed or not links[neighbour].is_elsewhere):
                is_orphan = links[neighbour].other < TRACE and not self._target.unspaced
                if has_room or (is_orphan and self._is_all_rendered(finding)):
                    edges[end] = asked[neighbour][end]
                doubt = _EDGES
            elif is_loose or (place not in shared and links[place].other >= STRONG):
                doubt = _EDGES
        return Place((edges[0], edges[1]), doubt)

    def _has_rival(self, wording: _Wording, shared: list[int | None], step: int) -> bool:
        """Whether the term's other words have a rival on the side that is not `step`."""
        return -step in wording.neighbours or wording.inside[min(0, step)] not in shared

    def _is_all_rendered(self, finding: Finding) -> bool:
        """Whether the translation has something for the words beside the term in the source."""
        spans = self._source_neighbours(finding).values()
        found = (Link.among(self._links.of_source(finding, s), finding.shown_span) for s in spans)
        return all(link.other >= FAIR for link in found)

    def _in_a_neighbours_compound(self, finding: Finding) -> Place | None:
        """Look for the term inside the word that stands for the source's next one."""
        if self._target.links is None or not finding.source_span:
            return None
        found = (
            self._links.of_source(finding, s) for s in self._source_neighbours(finding).values()
        )
        parts = (self._part_of_compound(finding, best.head) for c in found for best in c[:1])
        return next(filter(None, parts), None)

    def _part_of_compound(self, finding: Finding, span: Span) -> Place | None:
        """Find the term's part of a word whose other part stands for the source's next word."""
        text, found = finding.target, []
        if self._target.links is None or " " in text[slice(*span)]:
            return None
        for end, start in self._cuts(text[slice(*span)]):
            first, last = (span[0], span[0] + end), (span[0] + start, span[1])
            # The aligner reads the parts as words.
            parted = f"{text[: first[1]]} {text[last[0]].upper()[0]}{text[last[0] + 1 :]}"
            shown = {-1: first, 1: (first[1] + 1, first[1] + 1 + last[1] - last[0])}
            for side, neighbour in self._source_neighbours(finding).items():
                own = Link.among(self._links.of_term(finding, parted), shown[-side])
                other = Link.among(self._links.of_source(finding, neighbour, parted), shown[side])
                if other.meant > max(other.other, FAIR) and own.meant > own.other:
                    found.append((min(own.meant, other.meant), last if side < 0 else first))
        if not found:
            return None
        strength, part = max(found)
        return Place(part, "" if strength >= STRONG else _EDGES)

    def _cuts(self, word: str) -> Iterator[Span]:
        """Where a compound's parts end, and where the next ones start."""
        if "-" in word:
            yield from ((n, n + 1) for n in range(1, len(word) - 1) if word[n] == "-")
        elif len(folded := self._target.fold(word)) == len(word):
            parts = morphology(self._tag).parts(folded, lambda part: False)
            heads = (p for p in parts if p.end == len(word) and len(p.word) >= _SHORTEST_HEAD)
            cuts = {head.start for head in heads} & {part.end for part in parts}
            yield from ((cut, cut) for cut in sorted(cuts))

    def _source_neighbours(self, finding: Finding) -> dict[int, Span]:
        """The words just before (-1) and after (1) the term in the source, but for small ones."""
        term = finding.source_span or (0, 0)
        source = Sentence(finding.source, self._source, term)
        places, words = source.places(term), paradigms(self._source.code)
        return {
            step: source.span([place])
            for step in ((-1, 1) if places else ())
            for place in source.group_from(places[min(0, -step)], step)[:1]
            if not is_small(word := source.words[place].text, self._source)
            if not (words and words.is_closed(word))
        }

    def _doubt(self, finding: Finding, wording: _Wording) -> str:
        """Why the words may not be the ones to replace at all."""
        written = finding.target[slice(*wording.span)]
        if written.lower() == finding.source[slice(*finding.source_span or (0, 0))].lower():
            words, word = paradigms(self._tag), written.lower()
            if not (words.is_noun(word) if words else morphology(self._tag).knows(word)):
                return f"“{written}” may be a name, which stays as it is"
        ends = [wording.in_question[wording.inside[end]] for end in (0, -1)]
        back = max(link.meant for link in self._links.to_term(finding, ends))
        return "" if self._links.is_sure(finding, wording.span, back) else UNSURE


def is_slip(found: str, term: str) -> bool:
    """Whether the words that a finding points at are nearly the term's."""
    return bool(found) and OSA.distance(found.lower(), term.lower()) <= len(term) // 4
