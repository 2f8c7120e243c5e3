"""The one fixer: from a finding to a translation with the term in it, which the checks pass."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.checks.choice import CHECKS, CheckChoice
from termqa.findings import Finding, Span, overlap
from termqa.jobs.instead import with_instead
from termqa.matching.matcher import Matcher
from termqa.suggesting.places import UNSURE, Place, Places, is_slip
from termqa.suggesting.rewording.sentence import NOTHING, Change, Rewording
from termqa.suggesting.rewording.substitution import are_of_a_kind, as_listed, reworded
from termqa.words.grammar import grammar_of
from termqa.words.morphology import morphology
from termqa_importers.jobs.tag_rules import tag_fault
from termqa_importers.records import Segment

_OF_TERMS = ("forbidden", "not-kept", "near-miss", "missing", "variant", "fewer")
# What a finding of another check points at, where only its first group can be meant.
_DOUBLED = {"doubled-word": re.compile(r"(\w+)\s+\1", re.I), "spacing": re.compile(r"( ) +")}
_MOST_TERMS, _MOST_REPEATS = 3, 10
_AS_LISTED = "the term stands as the bank has it"


class Fix(Struct, frozen=True):
    """A whole new translation. `doubt` says why it is a guess, if it is one."""

    text: str
    doubt: str = ""

    @property
    def guess(self) -> bool:
        return bool(self.doubt)


class _Draft(Struct, frozen=True):
    """A segment's translation after some fixes, with its findings and the steps that made it."""

    text: str
    findings: Sequence[Finding]
    steps: tuple[Rewording, ...] = ()

    def moved(self, span: Span | None) -> Span | None:
        """Where some words of the first translation stand now."""
        for step in self.steps:
            span = span and step.moved(span)
        return span

    def doubt_since(self, earlier: "_Draft | None" = None) -> str:
        steps = self.steps[len(earlier.steps) if earlier else 0 :]
        return next((step.doubt for step in steps if step.doubt), "")

    def as_fix(self) -> Fix | None:
        has_changed = any(step.changes for step in self.steps)
        return Fix(self.text, self.doubt_since()) if has_changed else None


class Fixer:
    """Makes fixes for the segments of one checker. A segment has its translation as it stands.

    The `findings` of the whole job make it surer of the words that stand for a term. One that
    `insists` makes a guess even where it has no good place or form for the term.
    """

    def __init__(
        self, checker: Checker, findings: Iterable[Finding] = (), insists: bool = False
    ) -> None:
        self._checker, self._tag, self._insists = checker, checker.languages.target, insists
        self._places = Places(checker.languages, findings)
        # A fix must pass those checks too that the user has left out.
        others = tuple(name for name in CHECKS if name != "terms" and name not in checker.checks)
        self._checkers = [checker]
        self._checkers += [Checker([], checker.languages, checks=CheckChoice(others))] * bool(
            others
        )

    def _findings(self, segment: Segment, text: str) -> list[Finding]:
        return [f for checker in self._checkers for f in checker.findings(segment, text)]

    def fix(self, segment: Segment, finding: Finding) -> Fix | None:
        return self.fix_all(segment, [finding])

    def fix_all(
        self, segment: Segment, findings: Iterable[Finding], with_guesses: bool = True
    ) -> Fix | None:
        """Fix those of a segment's findings that can be fixed."""
        fixable = [f for f in findings if f.kind in _OF_TERMS or f.kind in _DOUBLED]
        if not fixable:
            return None
        draft = first = _Draft(segment.target, self._findings(segment, segment.target))
        for stale in fixable:
            if finding := self._as_it_stands(stale, segment, first.findings):
                new = self._fixed(segment, finding, draft)
                draft = new if new and (with_guesses or not new.doubt_since(draft)) else draft
        return draft.as_fix()

    def replace(self, segment: Segment, old: str, new: str) -> Fix | None:
        """Replace a word or a phrase, in all its forms."""
        draft = _Draft(segment.target, ())
        for span in self._spans_of(old, new, segment.target):
            step = (place := draft.moved(span)) and reworded(draft.text, place, new, self._tag)
            left = NOTHING.doubting(f"“{segment.target[slice(*span)]}” could not be replaced")
            draft = _after(draft, step or left)
        if draft.text == segment.target:
            return None
        checked = self._checked(segment, draft, self._findings(segment, segment.target))
        return checked.as_fix() if checked else None

    def has_to_replace(self, text: str, old: str, new: str) -> bool:
        """Whether a text has the `old` words, and not as the `new` ones are written."""
        spans = self._spans_of(old, new, text)
        steps = (reworded(text, span, new, self._tag) for span in spans)
        return any(not step or step.applied(text) != text for step in steps)

    def _spans_of(self, old: str, new: str, text: str) -> list[Span]:
        """Where a text has the `old` words, other than as a part of the `new` ones."""
        found = _matcher((old, new), self._tag).find([text])[0]
        spans: list[Span] = []
        for start, end in (o.span for o in found if o.term == 0):
            around = (o for o in found if o.term == 1 and o.end - o.start > end - start)
            if not any(overlap((start, end), s) for s in (*(o.span for o in around), *spans[-1:])):
                spans.append((start, end))
        return spans

    def _as_it_stands(
        self, finding: Finding, segment: Segment, present: Sequence[Finding]
    ) -> Finding | None:
        """Find a finding again if its segment was edited."""
        if finding.target == segment.target:
            return finding
        alike = [f for f in present if _subject(f) == _subject(finding) and f.kind == finding.kind]
        alike.sort(key=lambda f: f.target_span != finding.target_span)
        return self.placed(segment, alike[:1])[0] if alike else None

    def placed(self, segment: Segment, findings: Iterable[Finding]) -> list[Finding]:
        """Give findings of the checker their segment, and the words that stand for their terms."""
        languages = self._checker.languages
        return with_instead([f.in_segment(segment, "", languages, 0, 0) for f in findings])

    def _fixed(self, segment: Segment, finding: Finding, draft: _Draft) -> _Draft | None:
        """Use the first term that can be put in, or a later one of another part of speech."""
        if pattern := _DOUBLED.get(finding.kind):
            span = draft.moved(finding.target_span)
            found = span and pattern.fullmatch(draft.text, *span)
            once = [Rewording((Change(*found.span(), found[1]),))] if found else []
            return self._first_sound(segment, finding, draft, once)
        terms, guess = _terms_for(finding), None
        for term in terms:
            is_second_best = term != terms[0] and are_of_a_kind(term, terms[0], self._tag)
            if is_second_best and guess:
                continue
            doubt = f"“{terms[0]}” could not be put in" if is_second_best else ""
            steps = (step.doubting(doubt) for step in self._steps(finding, term, draft))
            if new := self._first_sound(segment, finding, draft, steps):
                new = self._with_repeats(segment, finding, term, new)
                if not new.doubt_since(draft):
                    return new
                guess = guess or new
        if guess or not self._insists:
            return guess
        return self._first_sound(segment, finding, draft, self._last_resorts(finding, draft))

    def _first_sound(
        self, segment: Segment, finding: Finding, draft: _Draft, steps: Iterable[Rewording]
    ) -> _Draft | None:
        """Take the first step that clears a finding and passes the checks."""
        for step in steps:
            new = self._checked(segment, _after(draft, step), draft.findings)
            if new and _has_gone(finding, draft.findings, new.findings):
                return new
        return None

    def _steps(self, finding: Finding, term: str, draft: _Draft) -> Iterator[Rewording]:
        place = self._places.of(finding, term)
        if not place or not (span := draft.moved(place.span)):
            return
        number, is_kept = self._number(finding), finding.kind == "not-kept"
        for spelling in self._spellings(term, finding, place):
            if step := reworded(draft.text, span, spelling, self._tag, number, is_kept):
                yield step.doubting(place.doubt)
        # The checks may not know the form that the sentence needs.
        if step := reworded(draft.text, span, term, self._tag, number, is_fixed=True):
            yield step.doubting(place.doubt or _AS_LISTED)

    def _last_resorts(self, finding: Finding, draft: _Draft) -> Iterator[Rewording]:
        for term in _terms_for(finding)[:1]:
            spans = list(filter(None, map(draft.moved, self._places.possible(finding))))
            steps = (reworded(draft.text, span, term, self._tag) for span in spans)
            bare = (as_listed(draft.text, span, term, self._tag) for span in spans)
            yield from (Rewording(s.changes, UNSURE) for s in chain(steps, bare) if s)

    def _spellings(self, term: str, finding: Finding, place: Place) -> list[str]:
        """A bank may give a common word a capital, which running text does not take."""
        words, source = morphology(self._tag), finding.source[slice(*finding.source_span or (0, 0))]
        first = words.language.fold(term.split()[0])
        is_common = words.knows(first) and not words.is_name(first) and term[1:].islower()
        if words.language.nouns_have_capitals:
            is_common &= words.is_verb(first)
        is_lower = finding.target[place.span[0]].islower() and source[1:].islower()
        return (
            [term[0].lower() + term[1:], term]
            if is_common and is_lower and term[0].isupper()
            else [term]
        )

    def _number(self, finding: Finding) -> str:
        """The number of the term in the source, where that shows."""
        source = self._checker.source
        if not source.language.grammar_tags or not finding.source_span:
            return ""
        written = [
            token.text for token in source.tokens(finding.source[slice(*finding.source_span)])
        ]
        return "p" if "+pl" in grammar_of(written, written, source.morphology) else "s"

    def _with_repeats(self, segment: Segment, finding: Finding, term: str, draft: _Draft) -> _Draft:
        """Where the source has the term again, and the translation the same words, replace them."""

        def is_lacking(some: _Draft) -> bool:
            return any(
                _subject(f) == _subject(finding) and f.kind == "fewer" for f in some.findings
            )

        if not finding.instead or not is_lacking(draft):
            return draft
        spans, more = self._spans_of(finding.instead, term, draft.text), draft
        for span in spans[::-1] if len(spans) < _MOST_REPEATS else ():
            place = _Draft("", (), more.steps[len(draft.steps) :]).moved(span)
            step = place and is_lacking(more) and reworded(more.text, place, term, self._tag)
            if not (
                step and (checked := self._checked(segment, _after(more, step), more.findings))
            ):
                return draft
            more = checked
        return more

    def _checked(self, segment: Segment, draft: _Draft, before: Sequence[Finding]) -> _Draft | None:
        """Give a draft its findings, unless it has a new alarm or has lost a tag."""
        findings = self._findings(segment, draft.text)
        # Once one of a term's faults is fixed, another may be counted as a shortfall.
        flagged = {(*_subject(finding), "fewer") for finding in before if finding.is_alarm}
        is_worse = (_alarms(findings) - _alarms(before)).keys() - flagged
        if is_worse or tag_fault(segment.source, segment.target, draft.text):
            return None
        return replace(draft, findings=findings)


def _after(draft: _Draft, step: Rewording) -> _Draft:
    return _Draft(step.applied(draft.text), (), (*draft.steps, step))


def _terms_for(finding: Finding) -> list[str]:
    """The terms that would do, the preferred one first unless the translation is nearly another."""
    # One with a * is only the stem of a term.
    terms = [term for term in finding.expected if "*" not in term]
    terms.sort(key=lambda term: not is_slip(finding.found or "", term))
    return terms[:_MOST_TERMS] or [finding.term] * (finding.kind == "not-kept")


def _subject(finding: Finding) -> tuple[str, str]:
    return finding.check, finding.term


def _alarms(findings: Iterable[Finding]) -> Counter[tuple[str, str, str]]:
    return Counter((*_subject(f), f.kind) for f in findings if f.is_alarm and not f.is_hidden)


def _has_gone(finding: Finding, before: Sequence[Finding], after: Sequence[Finding]) -> bool:
    def count(findings: Sequence[Finding]) -> int:
        return sum(_subject(f) == _subject(finding) and f.kind == finding.kind for f in findings)

    return count(after) < count(before)


@lru_cache(1000)
def _matcher(terms: tuple[str, ...], tag: str) -> Matcher:
    return Matcher(terms, morphology(tag))
