"""How each candidate was translated.

The aligner reads a sample of a term's uses, which shows its usual rendering. The matcher counts
that in the whole job. The aligner then reads the uses that lack it, which shows the others.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from termqa.alignment.aligner import Question
from termqa.alignment.subwords import nearness
from termqa.analysis.extraction.candidates import Candidate
from termqa.analysis.extraction.corpus import Corpus, spread_out
from termqa.analysis.extraction.english_grammar import grammar_of
from termqa.analysis.extraction.families import are_one_family, is_part_of
from termqa.analysis.extraction.partners import Partner, Partners
from termqa.analysis.extraction.term_grammar import TermGrammar
from termqa.analysis.extraction.wordings import Key, Wording, Wordings
from termqa.findings import Span
from termqa.jobs.instead import answers
from termqa.matching.matcher import Matcher
from termqa.matching.ranges import Numbers
from termqa_importers.records import Languages

# How many uses of a term are aligned at first, and how many of those without its usual rendering.
_SAMPLE, _MISSES = 10, 24
# How near in meaning another wording has to be, if it is seen once, twice, or more often.
_NEAR = (0.7, 0.5, 0.35)
_MOSTLY = 0.6
_BATCH = 5000


class Counted(Struct, frozen=True):
    """A wording, and how often it stands for a term in each text that has it."""

    wording: Wording
    rows: dict[int, int]


class _Term(Struct):
    """A candidate, with its count in each translated text and all that is known of it so far."""

    candidate: Candidate
    uses: Counter[int]
    # The texts that show its own rendering, and not that of a longer term.
    telling: set[int]
    partners: list[Partner]
    # The places to align next, and what the aligner has proposed.
    sample: list[int]
    wordings: list[Wording] = []
    counted: list[Counted] = []
    # The places that lack the usual rendering, and were left out of the sample.
    unread: list[int] = []


class Renderings:
    """Finds them for the candidates of one source. An empty target is no translation."""

    def __init__(
        self, source: TermGrammar, targets: Sequence[str], languages: Languages, processes: int
    ) -> None:
        self._grammar, self._source = source, source.corpus
        self._target = Corpus(targets, languages.target)
        self._target_grammar = grammar_of(self._target)
        self._wordings, self._partners = (
            Wordings(self._target_grammar),
            Partners(self._target, self._target_grammar.forms),
        )
        self._languages, self._processes = languages, processes
        self._is_translated = np.array(list(map(bool, targets)))
        # For each wording, the texts in which it is some term's usual rendering, or a word of one.
        self._claims: defaultdict[Key, set[int]] = defaultdict(set)

    def of(self, candidates: Sequence[Candidate]) -> list[list[Counted]]:
        """Count each candidate's renderings."""
        terms = list(map(self._term, candidates))
        self._find_usual(terms)
        self._find_others([term for term in terms if term.counted])
        return [term.counted for term in terms]

    def _term(self, candidate: Candidate) -> _Term:
        rows = self._source.rows(candidate.places)
        uses = Counter(rows[self._is_translated[rows]].tolist())
        # Uses outside longer terms, and short texts, align best.
        places = self._one_a_text(candidate.places[candidate.is_alone])
        places = places if len(places) >= _SAMPLE // 2 else self._one_a_text(candidate.places)
        telling = self._source.rows(places)
        partners = self._partners.of(telling, candidate.size)
        sample = spread_out(places, 3 * _SAMPLE // 2)
        sample = [p for p in sample if self._is_of_its_kind(candidate, p)] or sample
        sample.sort(key=lambda place: len(self._source.texts[self._source.row(place)]))
        return _Term(candidate, uses, set(telling.tolist()), partners, sample[:_SAMPLE])

    def _one_a_text(self, places: Numbers) -> Numbers:
        rows, firsts = np.unique(self._source.rows(places), return_index=True)
        kept: Numbers = places[firsts[self._is_translated[rows]]]
        return kept

    def _find_usual(self, terms: list[_Term]) -> None:
        self._align(terms)
        for term in terms:
            most = max((len(wording.rows) for wording in term.wordings), default=0)
            term.wordings = [w for w in term.wordings[:6] if 4 * len(w.rows) >= most]
        found = self._found(terms, range(len(self._target.texts)))
        for term in terms:
            counted = [
                Counted(w, dict.fromkeys(w.rows, 1) | dict(Counter(found[w.text]) & term.uses))
                for w in term.wordings
            ]
            best = max(counted, key=partial(self._merit, term), default=None)
            if best and (len(best.rows) > 1 or len(term.uses) <= 2):
                term.counted = [best := _whole(best, counted, term)]
                for key in {best.wording.key, *((word,) for word in best.wording.key)}:
                    self._claims[key].update(best.rows)

    def _merit(self, term: _Term, counted: Counted) -> float:
        """Weigh a wording by how often the aligner names it, and by how many texts have it."""
        key, morphology = counted.wording.key, self._target.morphology
        wholes = (w for w in term.wordings if is_part_of(key, w.key, morphology))
        votes = len(counted.wording.rows) + sum(len(whole.rows) for whole in wholes) / 4
        votes /= sum(len(wording.rows) for wording in term.wordings)
        # One word is more likely a part of a phrase's rendering, unless it is a compound.
        is_short = len(key) == 1 < term.candidate.size and not morphology.language.unspaced
        is_short = is_short and "-" not in key[0] and not morphology.parts(key[0], lambda _: False)
        return (
            votes
            + 1.5 * len(term.telling & counted.rows.keys()) / len(term.telling)
            - 0.7 * is_short
        )

    def _find_others(self, terms: list[_Term]) -> None:
        for term in terms:
            # A rival has to show outside longer terms, though it is then counted in them too.
            places = term.candidate.places
            is_miss = ~np.isin(self._source.rows(places), list(term.counted[0].rows))
            sample = spread_out(
                self._one_a_text(places[is_miss & term.candidate.is_alone]), _MISSES
            )
            term.sample = [place for place in sample if self._is_comparable(term, place)]
            is_miss &= ~np.isin(self._source.rows(places), list(map(self._source.row, sample)))
            term.unread = self._one_a_text(places[is_miss]).tolist()
            term.partners.clear()
        self._align(terms)
        for term in terms:
            term.wordings = [w for w in self._joined(term) if self._is_believable(term, w)]
        terms = [term for term in terms if term.wordings]
        unread = {self._source.row(place) for term in terms for place in term.unread}
        found = self._found(terms, sorted(unread))
        for term in terms:
            in_rows = {self._source.row(place): place for place in term.unread}
            for wording in term.wordings:
                rows = (in_rows.keys() & found[wording.text]) - self._claims[wording.key]
                rows = {row for row in rows if self._is_comparable(term, in_rows.pop(row))}
                term.counted.append(Counted(wording, dict.fromkeys([*wording.rows, *rows], 1)))

    def _is_comparable(self, term: _Term, place: int) -> bool:
        """Whether a use is the term, and not another part of speech or a name that is kept."""
        candidate = term.candidate
        row, span = self._source.located(place, candidate.size)
        is_kept = _is_kept(self._source.texts[row], self._target.texts[row], span)
        return not is_kept and self._is_of_its_kind(candidate, place)

    def _is_of_its_kind(self, candidate: Candidate, place: int) -> bool:
        return candidate.size > 1 or self._grammar.is_used_as(candidate.kind, place)

    def _align(self, terms: list[_Term]) -> None:
        """Give each term the wordings that stand for its sample."""
        questions, rows = [], []
        for term in terms:
            candidate = term.candidate
            expected = [c.wording.text for c in term.counted] or [p.lemma for p in term.partners]
            for row, span in (self._source.located(p, candidate.size) for p in term.sample):
                texts = self._source.masked[row], self._target.masked[row]
                questions.append(Question(*texts, span, candidate.text, tuple(expected)))
                rows.append(row)
        answered = zip(rows, answers(questions, self._languages, self._processes), strict=True)
        for term in terms:
            may_grow, candidate = self._has_varied_neighbours(term), term.candidate
            spans = [
                (row, mended)
                for row, span in islice(answered, len(term.sample))
                if (mended := self._partners.mended(row, span, term.partners, may_grow))
            ]
            term.wordings = self._wordings.of(spans, candidate, may_grow)

    def _has_varied_neighbours(self, term: _Term) -> bool:
        """If not, a word that recurs beside a rendering may stand for a neighbour."""
        numbers, size = self._source.numbers, term.candidate.size
        near = Counter(
            self._grammar.forms.lemma(self._source.folded[number])
            for at in term.sample
            for number in {
                *numbers[max(0, at - 2) : at].tolist(),
                *numbers[at + size :][:2].tolist(),
            }
            if self._grammar.is_content(number)
        )
        return 2 * max(near.values(), default=0) < len(term.sample)

    def _found(self, terms: list[_Term], rows: Sequence[int]) -> dict[str, list[int]]:
        """Find the terms' wordings in all their forms: for each, the row of each occurrence."""
        found = {wording.text: list[int]() for term in terms for wording in term.wordings}
        if found and rows:
            matcher, lists = Matcher(list(found), self._target.morphology), list(found.values())
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                places = matcher.find([self._target.masked[row] for row in batch])
                for term, text in zip(places.term.tolist(), places.text.tolist(), strict=True):
                    lists[term].append(batch[text])
        return found

    def _joined(self, term: _Term) -> list[Wording]:
        """Join the forms and compounds of each wording, where it stands for no other term."""
        morphology, usual = self._target.morphology, term.counted[0].wording.key
        joined: list[Wording] = []
        for wording in term.wordings:
            key = wording.key
            rows = [row for row in wording.rows if row not in self._claims[key]]
            is_fragment = len(key) < len(usual) and is_part_of(key, usual, morphology)
            if kin := next((w for w in joined if are_one_family(w.key, key, morphology)), None):
                kin.rows.extend(rows)
            elif rows and not is_fragment:
                joined.append(replace(wording, rows=rows))
        return joined

    def _is_believable(self, term: _Term, wording: Wording) -> bool:
        """Whether another wording means about the same, and so is no slip of the aligner."""
        usual = term.counted[0].wording
        if are_one_family(wording.key, usual.key, self._target.morphology):
            return True
        near = max(nearness(wording.text, text) for text in (term.candidate.text, usual.text))
        if near < _NEAR[min(len(wording.rows), len(_NEAR)) - 1]:
            # The vectors know little of a technical word, but it is seldom used for anything else.
            misses = np.array(list(term.uses.keys() - term.counted[0].rows.keys()), int)
            if (
                term.candidate.kind != "noun"
                or self._partners.share_in(wording.phrase, misses) < _MOSTLY
            ):
                return False
        # Another part of speech in place of the usual one is a turn of phrase.
        noun, usual_noun = (
            max(self._target_grammar.class_of(number).noun for number in each.phrase)
            for each in (wording, usual)
        )
        if term.candidate.kind == "noun":
            return noun > 0.3 or usual_noun < 0.5
        return noun < 0.7 or usual_noun > 0.5


def _whole(best: Counted, all_counted: list[Counted], term: _Term) -> Counted:
    """Go on from a wording to a phrase that has it in most of its uses: uzak, uzak konum."""

    def uses(counted: Counted) -> int:
        return len(term.telling & counted.rows.keys())

    longer = [other for other in all_counted if set(best.wording.key) < set(other.wording.key)]
    return max((c for c in longer if uses(c) >= _MOSTLY * uses(best)), key=uses, default=best)


def _is_kept(source: str, target: str, span: Span) -> bool:
    """Whether a translation has some words unchanged as code or in a name: git merge, Word."""
    start, end = span
    words = source[start:end]
    before, after = source[max(0, start - 3) : start], source[end : end + 3]
    is_set_off = words in target and (before[-1:].strip() or (before and words[0].isupper()))
    stretches = [before + words] * (len(before) == 3) + [words + after] * (len(after) == 3)
    plain = target.lower().replace("-", " ")
    return bool(is_set_off or source == target or any(text.lower() in plain for text in stretches))
