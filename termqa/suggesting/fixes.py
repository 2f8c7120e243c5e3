"""The one fixer: from a finding to a translation with the term in it, which the checks pass."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.findings import Finding, Span, overlap
from termqa.jobs.instead import with_instead
from termqa.matching.matcher import Matcher
from termqa.suggesting.places import Place, Places
from termqa.suggesting.rewording.sentence import Change, Rewording
from termqa.suggesting.rewording.substitution import reworded
from termqa.words.grammar import grammar_of
from termqa.words.morphology import morphology
from termqa_importers.jobs.tag_rules import tag_fault
from termqa_importers.records import Segment

_OF_TERMS = ("forbidden", "not-kept", "near-miss", "missing", "variant", "fewer")
# What a finding of another check points at, where only its first group can be meant.
_DOUBLED = {"doubled-word": re.compile(r"(\w+)\s+\1", re.I), "spacing": re.compile(r"( ) +")}
_MOST_TERMS = 3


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

    def as_fix(self) -> Fix | None:
        doubts = (step.doubt for step in self.steps if step.doubt)
        return Fix(self.text, next(doubts, "")) if self.steps else None


class Fixer:
    """Makes fixes for the segments of one checker. A segment has its translation as it stands."""

    def __init__(self, checker: Checker) -> None:
        self._checker, self._tag = checker, checker.languages.target

    @cached_property
    def _places(self) -> Places:
        return Places(self._checker.languages)

    def fix(self, segment: Segment, finding: Finding) -> Fix | None:
        return self.fix_all(segment, [finding])

    def fix_all(self, segment: Segment, findings: Iterable[Finding]) -> Fix | None:
        """Fix those of a segment's findings that can be fixed."""
        fixable = [f for f in findings if f.kind in _OF_TERMS or f.kind in _DOUBLED]
        if not fixable:
            return None
        draft = first = _Draft(segment.target, self._checker.findings(segment, segment.target))
        for stale in fixable:
            if finding := self._as_it_stands(stale, segment, first.findings):
                drafts = self._drafts(segment, finding, draft)
                draft = _surest(drafts) or draft
        return draft.as_fix()

    def replace(self, segment: Segment, old: str, new: str) -> Fix | None:
        """Replace a word or a phrase, in all its forms."""
        if not (spans := self.places_of(old, new, segment.target)):
            return None
        draft = _Draft(segment.target, ())
        for span in spans:
            place = draft.moved(span)
            if not (step := place and reworded(draft.text, place, new, self._tag)):
                left = Rewording((), f"“{segment.target[slice(*span)]}” could not be replaced")
            draft = _after(draft, step or left)
        before = self._checker.findings(segment, segment.target)
        is_sound = self._checked(segment, draft, before) and draft.text != segment.target
        return draft.as_fix() if is_sound else None

    def places_of(self, old: str, new: str, text: str) -> list[Span]:
        """Where a text has the `old` words, other than as a part of the `new` ones."""
        found = _matcher((old, new), self._tag).find([text])[0]
        is_longer = len(new) > len(old) and not _same_words(old, new, self._tag)
        taken = [o.span for o in found if o.term == 1 and is_longer]
        spans: list[Span] = []
        for span in (o.span for o in found if o.term == 0):
            if not any(overlap(span, other) for other in (*taken, *spans[-1:])):
                spans.append(span)
        return spans

    def _as_it_stands(
        self, finding: Finding, segment: Segment, present: Sequence[Finding]
    ) -> Finding | None:
        """Find a finding again if its segment was edited, or it was never aligned."""
        if finding.target == segment.target and (finding.instead_span or finding.check != "terms"):
            return finding
        alike = [f for f in present if _subject(f) == _subject(finding) and f.kind == finding.kind]
        alike.sort(key=lambda f: f.target_span != finding.target_span)
        if not alike or finding.target == segment.target:
            return None
        placed = alike[0].in_segment(segment, finding.file, self._checker.languages, 0, 0)
        return with_instead([placed])[0]

    def _drafts(self, segment: Segment, finding: Finding, draft: _Draft) -> Iterator[_Draft]:
        """The fixes of a finding that pass the checks."""
        for step in self._steps(finding, draft):
            new = self._checked(segment, _after(draft, step), draft.findings)
            if new and _has_gone(finding, draft.findings, new.findings):
                yield self._with_repeats(segment, finding, new)

    def _steps(self, finding: Finding, draft: _Draft) -> Iterator[Rewording]:
        if pattern := _DOUBLED.get(finding.kind):
            span = draft.moved(finding.target_span)
            if span and (found := pattern.fullmatch(draft.text, *span)):
                yield Rewording((Change(*span, found[1]),))
            return
        is_kept = finding.kind == "not-kept"
        for term in finding.expected[:_MOST_TERMS] or [finding.term] * is_kept:
            place = self._places.of(finding, term)
            if place and (span := draft.moved(place.span)):
                number = self._number(finding)
                for spelling in self._spellings(term, finding, place):
                    if step := reworded(draft.text, span, spelling, self._tag, number, is_kept):
                        yield step.doubting(place.doubt)
                # The checks may not know the form that the sentence needs.
                if step := reworded(draft.text, span, term, self._tag, number, is_fixed=True):
                    yield step.doubting(place.doubt or "the term stands as the bank has it")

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

    def _with_repeats(self, segment: Segment, finding: Finding, draft: _Draft) -> _Draft:
        """Where the source has the term again, replace the same words again."""
        lacking = [f for f in draft.findings if _subject(f) == _subject(finding)]
        if not finding.instead or not any(f.kind == "fewer" for f in lacking):
            return draft
        more = draft
        for _ in self.places_of(finding.instead, finding.expected[0], draft.text):
            span = next(iter(self.places_of(finding.instead, finding.expected[0], more.text)), None)
            if not (step := span and reworded(more.text, span, finding.expected[0], self._tag)):
                break
            if not (checked := self._checked(segment, _after(more, step), more.findings)):
                break
            more = checked
            if all(_subject(f) != _subject(finding) for f in more.findings):
                return more
        return draft

    def _checked(self, segment: Segment, draft: _Draft, before: Sequence[Finding]) -> _Draft | None:
        """Give a draft its findings, unless it has a new alarm or has lost a tag."""
        findings = self._checker.findings(segment, draft.text)
        if _alarms(findings) - _alarms(before) or tag_fault(
            segment.source, segment.target, draft.text
        ):
            return None
        return replace(draft, findings=findings)


def _after(draft: _Draft, step: Rewording) -> _Draft:
    return _Draft(step.applied(draft.text), (), (*draft.steps, step))


def _surest(drafts: Iterable[_Draft]) -> _Draft | None:
    """The first draft that is no guess, or else the first."""
    guess = None
    for draft in drafts:
        if not draft.steps[-1].doubt:
            return draft
        guess = guess or draft
    return guess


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


def _same_words(one: str, other: str, tag: str) -> bool:
    fold = morphology(tag).language.fold
    return fold(one) == fold(other)
