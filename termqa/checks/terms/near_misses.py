"""What sets a run of words apart from the term that it comes close to."""

from termqa.checks.terms.closest_words import Hit, Run, Translation
from termqa.checks.terms.word_similarity import Likeness
from termqa.findings import Finding, Severity, flag, gravity
from termqa.matching.matcher import TermWord
from termqa.words.boundaries import is_reversed

_WORD_FAULTS: dict[Likeness, tuple[str, Severity, str]] = {
    Likeness.ENDING: ("variant", "note", "“{}” may be a form of “{}”"),
    Likeness.ADJECTIVE: ("variant", "note", "“{}” is the adjective of “{}”"),
    Likeness.FAMILY: ("variant", "note", "“{}” is of the family of “{}”"),
    Likeness.OPPOSITE: ("near-miss", "warning", "“{}” may be the opposite of “{}”"),
    Likeness.CAPITALS: ("near-miss", "warning", "“{}” lacks the capitals of “{}”"),
    Likeness.ACCENT: ("near-miss", "error", "“{}” differs from “{}” in an accent"),
    Likeness.SPELLING: ("near-miss", "error", "“{}” is not spelled as “{}”"),
    Likeness.RELATED: ("near-miss", "warning", "“{}” is close to “{}”, but is another word"),
}


def attempt_at(term: int, translation: Translation) -> Finding | None:
    """Find the worst fault of the words that come closest to a term, if any come close."""
    words = translation.matcher.words(term)
    run = translation.closest_run(words)
    return _Attempt(words, run, translation).fault() if run else None


class _Attempt:
    def __init__(self, words: list[TermWord], run: Run, translation: Translation) -> None:
        self._words, self._hits, self._tokens = words, run.hits, run.tokens
        self._text = translation.text
        self._matcher = translation.matcher
        self._language = translation.matcher.language
        self._places = [hit.index for hit in run.hits]
        self._span = self._tokens[min(self._places)].start, self._tokens[max(self._places)].end
        self._found = translation.text[slice(*self._span)]

    def fault(self) -> Finding | None:
        faults = [self._word_fault(hit) for hit in self._hits if hit.likeness in _WORD_FAULTS]
        found = [hit.word for hit in self._hits]
        lacking = [word for word in self._words if word.is_content and word not in found]
        if lacking:
            return self._incomplete(lacking)
        if is_reversed(self._text, self._span[0], self._language):
            return self._near_miss("follows a prefix that makes it the opposite")
        if len(self._words) > 1 and (fault := self._phrase_fault()):
            faults.append(fault)
        # The matcher passed over this form for what stands around it.
        if not faults and self._matcher.morphology.is_verb(self._words[0].token.text):
            return self._variant("may be a noun here, or part of another verb")
        return min(faults, key=gravity, default=None)

    def _word_fault(self, hit: Hit) -> Finding:
        kind, severity, reason = _WORD_FAULTS[hit.likeness]
        reason = reason.format(self._tokens[hit.index].written, hit.word.token.written)
        return flag(kind, reason, self._span, severity)

    def _variant(self, remark: str) -> Finding:
        return flag("variant", f"“{self._found}” {remark}", self._span)

    def _near_miss(self, remark: str, severity: Severity = "warning") -> Finding:
        return flag("near-miss", f"“{self._found}” {remark}", self._span, severity)

    def _incomplete(self, lacking: list[TermWord]) -> Finding | None:
        if len(self._hits) <= len(lacking) and not self._stops_short(lacking):
            return None
        return self._near_miss(f"lacks “{'”, “'.join(word.token.written for word in lacking)}”")

    def _stops_short(self, lacking: list[TermWord]) -> bool:
        """Whether one word of two was dropped, and not replaced."""
        hit = self._hits[0]
        if len(lacking) > 1 or hit.likeness != Likeness.SAME or self._language.unspaced:
            return False
        gap = self._words.index(lacking[0]) - self._words.index(hit.word)
        step = 1 if gap > 0 else -1
        beside = self._tokens[max(0, hit.index + step) : hit.index + step + 1]
        if not any(token.is_word for token in beside):
            return True
        # Where the term goes on with a function word, so would its replacement.
        return beside[0].is_content(self._language) != (abs(gap) == 1)

    def _phrase_fault(self) -> Finding | None:
        """What is different between the words of a phrase that has them all."""
        places = self._places
        between = [self._tokens[i] for i in range(min(places), max(places)) if i not in places]
        inserted = [token.written for token in between if token.is_content(self._language)]
        if len(set(places)) < len(places):
            return self._variant("has the term's words in a compound")
        if self._is_verb_phrase():
            return self._variant("has the verb and its object, in another construction")
        if places != sorted(places):
            remark = "has the term's words in another order"
            return self._variant(remark) if self._language.free_order else self._near_miss(remark)
        if any(hit.likeness == Likeness.ADJECTIVE for hit in self._hits) and not inserted:
            return None
        wanted = [w.token.text for w in self._words if w.token.is_word and not w.is_content]
        found = [t.text for t in between if t.is_word and not t.is_content(self._language)]
        if not self._has_function_words(wanted, found, bool(inserted)):
            remark = "has other function words than the term"
            return self._near_miss(remark, "warning" if inserted else "error")
        if inserted and self._language.unspaced:
            return self._near_miss("has other characters inside the term")
        if inserted:
            return self._variant(f"has “{' '.join(inserted)}” inside the term")
        if wanted != found:
            return self._variant("differs from the term in an indefinite article")
        if all(hit.likeness <= Likeness.IN_COMPOUND for hit in self._hits):
            # With nothing between them, the characters are the term's, but in other words.
            if self._language.unspaced and not between:
                return self._near_miss("is part of a longer word here")
            return self._near_miss("is not punctuated as the term is")
        return None

    def _has_function_words(self, wanted: list[str], found: list[str], modified: bool) -> bool:
        """Compare function words, but for an indefinite article, which goes with the number."""
        wanted, found = (
            [word for word in words if word != self._language.indefinite_article]
            for words in (wanted, found)
        )
        if modified and not self._language.conjunctions.isdisjoint(found):
            # What is coordinated brings its own: "les droits et les libertés fondamentales".
            rest = iter(found)
            return all(word in rest for word in wanted)
        return wanted == found

    def _is_verb_phrase(self) -> bool:
        ends = (self._hits[0].word.token, self._hits[-1].word.token)
        return len(self._hits) > 1 and any(
            token.written.islower() and self._matcher.morphology.is_verb(token.text)
            for token in ends
        )
