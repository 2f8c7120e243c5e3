"""What a translation has in place of a term: the closest run of words, and what sets it apart."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from termqa.checking.findings import Kind, Severity, Verdict
from termqa.checking.likeness import Likeness, initials, likeness
from termqa.matching.matcher import Matcher, Occurrence, TermWord
from termqa.words.tokens import Token

# How many tokens that are not the term's may stand inside it.
_MOST_INSERTED = 4
_SENTENCE_MARKS = ".;:!?。"

_FAULTS: dict[Likeness, tuple[Kind, Severity, str]] = {
    Likeness.ENDING: ("variant", "note", "“{found}” may be a form of “{wanted}”"),
    Likeness.ADJECTIVE: ("variant", "note", "“{found}” is the adjective of “{wanted}”"),
    Likeness.CAPITALS: ("near-miss", "warning", "“{found}” lacks the capitals of “{wanted}”"),
    Likeness.ACCENT: ("near-miss", "error", "“{found}” differs from “{wanted}” in an accent"),
    Likeness.SPELLING: ("near-miss", "error", "“{found}” is not spelled as “{wanted}”"),
    Likeness.RELATED: (
        "near-miss",
        "warning",
        "“{found}” is close to “{wanted}”, but another word",
    ),
}
_LENIENCE = {"note": 0, "warning": 1, "error": 2}


class _Hit(Struct, frozen=True, gc=False):
    """A word of the term, and the token that stands for it."""

    word: TermWord
    index: int
    likeness: Likeness


class Translation:
    """A translation's tokens, apart from those that are `taken` by terms that it has right."""

    def __init__(self, text: str, taken: list[Occurrence], matcher: Matcher) -> None:
        self._text = text
        self._matcher = matcher
        self._language = matcher.language
        self.tokens = matcher.tokens(text)
        self._by_initials: defaultdict[str, list[int]] = defaultdict(list)
        self._by_word: defaultdict[int, list[int]] = defaultdict(list)
        covered = {place for o in taken for place in range(o.start, o.end)}
        for index, token in enumerate(self.tokens):
            if token.start not in covered and self._is_content(token):
                self._by_initials[initials(token.text)].append(index)
                for number in matcher.words_in(token):
                    self._by_word[number].append(index)

    def attempt_at(self, term: int) -> Verdict | None:
        words = self._matcher.words(term)
        content = [word for word in words if self._is_content(word.token)]
        hits = self._closest_run(content, len(words) + _MOST_INSERTED)
        if not hits:
            return None
        first, last = min(hit.index for hit in hits), max(hit.index for hit in hits)
        span = self.tokens[first].start, self.tokens[last].end
        faults = list(self._word_faults(hits))
        if len(hits) < len(content):
            lacking = [word for word in content if all(hit.word is not word for hit in hits)]
            if not self._is_most_of_it(words, hits, lacking):
                return None
            names = " ".join(word.token.written for word in lacking)
            faults.insert(0, ("near-miss", "warning", f"“{{all}}” lacks “{names}”"))
        else:
            faults += self._phrase_faults(words, hits, self.tokens[first : last + 1])
        if not faults:
            return None
        kind, severity, reason = max(faults, key=lambda fault: _LENIENCE[fault[1]])
        return Verdict(kind, severity, reason.replace("{all}", self._text[slice(*span)], 1), span)

    def _is_content(self, token: Token) -> bool:
        return token.is_word and not self._language.is_function_word(token.text)

    def _hits(self, word: TermWord) -> dict[int, _Hit]:
        hits = {i: _Hit(word, i, Likeness.SAME) for i in self._by_word.get(word.number, ())}
        for index in self._by_initials.get(initials(word.token.text), ()):
            if index not in hits:
                alike = likeness(word.token.text, self.tokens[index].text, self._matcher.morphology)
                if alike:
                    hits[index] = _Hit(word, index, alike)
        return hits

    def _closest_run(self, content: list[TermWord], reach: int) -> list[_Hit]:
        """The most words of the term, then the most alike, then the closest together."""
        candidates = [hits for word in content if (hits := self._hits(word))]
        if 2 * len(candidates) < len(content):
            return []
        runs = (
            self._run_from(start, reach, candidates)
            for start in sorted({index for hits in candidates for index in hits})
        )
        return min(runs, key=_distance, default=[])

    def _run_from(self, start: int, reach: int, candidates: list[dict[int, _Hit]]) -> list[_Hit]:
        window = []
        for index, token in enumerate(self.tokens[start : start + reach], start):
            if not token.is_word and token.text in _SENTENCE_MARKS:
                break
            window.append(index)
        run = []
        for hits in candidates:
            if inside := [hits[index] for index in window if index in hits]:
                run.append(min(inside, key=lambda hit: hit.likeness.value))
                # The words of a phrase may all lie in one compound, but a word is not two.
                if run[-1].likeness != Likeness.SAME or self._language.links is None:
                    window.remove(run[-1].index)
        return run

    def _word_faults(self, hits: list[_Hit]) -> Iterator[tuple[Kind, Severity, str]]:
        for hit in hits:
            if hit.likeness != Likeness.SAME:
                kind, severity, reason = _FAULTS[hit.likeness]
                found, wanted = self.tokens[hit.index].written, hit.word.token.written
                yield kind, severity, reason.format(found=found, wanted=wanted)

    def _is_most_of_it(
        self, words: list[TermWord], hits: list[_Hit], lacking: list[TermWord]
    ) -> bool:
        """Half of a term counts only if the other half was dropped, and not replaced."""
        if len(hits) > len(lacking):
            return True
        if len(hits) > 1 or len(lacking) > 1 or hits[0].likeness != Likeness.SAME:
            return False
        if self._language.unspaced:
            return False
        step = 1 if words.index(lacking[0]) > words.index(hits[0].word) else -1
        beside = self.tokens[max(0, hits[0].index + step) : hits[0].index + step + 1]
        return not any(token.is_word for token in beside)

    def _phrase_faults(
        self, words: list[TermWord], hits: list[_Hit], run: list[Token]
    ) -> Iterator[tuple[Kind, Severity, str]]:
        """What is different between the words of a phrase that has them all."""
        places = [hit.index for hit in hits]
        others = [t for i, t in enumerate(run, min(places)) if i not in places and t.is_word]
        inserted = [token.written for token in others if self._is_content(token)]
        small = [w.token.text for w in words if w.token.is_word and not self._is_content(w.token)]
        found_small = [token.text for token in others if not self._is_content(token)]
        if len(set(places)) < len(places):
            yield "variant", "note", "“{all}” has the term's words in a compound"
        elif any(hit.likeness == Likeness.ADJECTIVE for hit in hits):
            return
        elif self._is_verb_phrase(hits):
            yield "variant", "note", "“{all}” has the verb and its object, in another construction"
        elif places != sorted(places):
            kind: Kind = "variant" if self._language.free_order else "near-miss"
            severity: Severity = "note" if self._language.free_order else "warning"
            yield kind, severity, "“{all}” has the term's words in another order"
        elif inserted and _is_subsequence(small, found_small):
            if self._language.unspaced:
                yield "near-miss", "warning", "“{all}” has other characters inside the term"
            else:
                yield "variant", "note", f"“{{all}}” has “{' '.join(inserted)}” inside the term"
        elif small != found_small:
            severity = "warning" if inserted else "error"
            yield "near-miss", severity, "“{all}” has another function word than the term"
        elif all(hit.likeness == Likeness.SAME for hit in hits):
            yield "near-miss", "warning", "“{all}” is punctuated or spaced unlike the term"

    def _is_verb_phrase(self, hits: list[_Hit]) -> bool:
        morphology = self._matcher.morphology
        ends = (hits[0].word.token, hits[-1].word.token)
        return len(hits) > 1 and any(
            token.written.islower() and morphology.is_verb(token.text) for token in ends
        )


def _distance(run: list[_Hit]) -> tuple[int, int, int]:
    places = [hit.index for hit in run]
    return -len(run), sum(hit.likeness.value for hit in run), max(places) - min(places)


def _is_subsequence(wanted: list[str], found: list[str]) -> bool:
    rest = iter(found)
    return all(word in rest for word in wanted)
