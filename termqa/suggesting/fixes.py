"""The one fixer: from a finding to a translation with the term in it, which the checks pass."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.checks.choice import CHECKS, CheckChoice
from termqa.findings import Finding, Span, overlap
from termqa.jobs.instead import with_instead
from termqa.matching.matcher import Matcher
from termqa.suggesting.places import UNSURE, Place, Places, is_slip
from termqa.suggesting.rewording.sentence import NOTHING, Change, Rewording
from termqa.suggesting.rewording.substitution import (
    ANOTHER_KIND,
    are_of_a_kind,
    are_verbs_for_a_noun,
    as_listed,
    reworded,
)
from termqa.words.grammar import grammar_of
from termqa.words.morphology import morphology
from termqa_importers.jobs.tag_rules import tag_fault
from termqa_importers.records import Segment

_OF_TERMS = ("forbidden", "not-kept", "near-miss", "missing", "variant", "fewer")
# What a finding of another check points at, where only its first group can be meant.
_DOUBLED = {"doubled-word": re.compile(r"(\w+)\s+\1", re.I), "spacing": re.compile(r"( ) +")}
_MOST_TERMS, _MOST_REPEATS = 3, 10
# How many letters the forms of a word mostly share.
_START = 3
_LONGEST_ABBREVIATION = 5
_REMEMBERED = 5000
_VARIANT = "these words may well be fine as they are"
_AS_LISTED = "the term stands as the bank has it"


class Fix(Struct, frozen=True):
    """A whole new translation. `doubt` says why it is a guess, if it is one."""

    text: str
    doubt: str = ""

    @property
    def guess(self) -> bool:
        return bool(self.doubt)


class Order(Struct, frozen=True):
    """Some findings of one segment, to be mended in one new translation."""

    segment: Segment
    findings: list[Finding]
    with_guesses: bool = True


class _Draft(Struct, frozen=True):
    """A segment's translation after some fixes, with the steps that made it."""

    text: str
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


# By a finding and its first term, the ways to put that in. The best has been checked already.
_Begun = dict[tuple[Finding, str], Iterator[Rewording]]


class Fixer:
    """Makes fixes for the segments of one checker. A segment has its translation as it stands.

    The `findings` of the whole job make it surer of the words that stand for a term. One that
    `insists` makes a guess even where it has no good place or form for the term.
    """

    def __init__(
        self, checker: Checker, findings: Sequence[Finding] = (), insists: bool = False
    ) -> None:
        self._checker, self._tag, self._insists = checker, checker.languages.target, insists
        self._of_job, self._places = findings, Places(checker.languages, findings)
        # A fix must pass those checks too that the user has left out.
        others = tuple(name for name in CHECKS if name != "terms" and name not in checker.checks)
        self._checkers = [checker]
        if others:
            self._checkers.append(Checker([], checker.languages, checks=CheckChoice(others)))
        self._checked: dict[tuple[Segment, str], list[Finding]] = {}

    def __reduce__(self) -> tuple[type["Fixer"], tuple[object, ...]]:
        """Let a worker process that does not inherit the fixer build its own."""
        return Fixer, (self._checker, [f for f in self._of_job if f.instead], self._insists)

    def _findings(self, segment: Segment, text: str) -> list[Finding]:
        if (segment, text) not in self._checked:
            if len(self._checked) > _REMEMBERED:
                self._checked.clear()
            self._check([(segment, text)])
        return self._checked[segment, text]

    def _check(self, texts: list[tuple[Segment, str]]) -> None:
        """Check some translations at once, which takes a fifth of the time of one by one."""
        segments = [replace(segment, target=text) for segment, text in texts]
        found = [checker.findings_of_each(segments) for checker in self._checkers if segments]
        self._checked |= {key: [*chain(*own)] for key, *own in zip(texts, *found, strict=True)}

    def _check_ahead(self, texts: list[tuple[Segment, str]]) -> None:
        """Check new translations, and the old ones that their alarms will be compared with."""
        self._checked.clear()
        self._check(texts)
        self._check([(s, s.target) for s, text in texts if _alarms(self._checked[s, text])])

    def fix_each(self, orders: Sequence[Order]) -> list[Fix | None]:
        """Carry out up to some hundred orders, which is far faster than one at a time."""
        flagged = [(o, f) for o in orders for f in o.findings if f.target == o.segment.target]
        terms = {f: t for _, f in flagged if f.kind in _OF_TERMS for t in _terms_for(f)[:1]}
        self._places.prepare(terms.items())
        begun, likely = _Begun(), []
        for order, finding in flagged:
            if finding is order.findings[0] and (term := terms.get(finding)):
                steps = self._steps(finding, term, _Draft(finding.target))
                best = list(islice(steps, 1))
                begun[finding, term] = chain(best, steps)
                likely += [(order.segment, step.applied(finding.target)) for step in best]
        self._check_ahead(likely)
        return [self._carried_out(order, begun) for order in orders]

    def fix(self, segment: Segment, finding: Finding) -> Fix | None:
        return self.fix_all(segment, [finding])

    def fix_all(
        self, segment: Segment, findings: Iterable[Finding], with_guesses: bool = True
    ) -> Fix | None:
        """Fix those of a segment's findings that can be fixed."""
        return self._carried_out(Order(segment, list(findings), with_guesses), {})

    def _carried_out(self, order: Order, begun: _Begun) -> Fix | None:
        draft = _Draft(order.segment.target)
        for stale in (f for f in order.findings if f.kind in _OF_TERMS or f.kind in _DOUBLED):
            if finding := self._as_it_stands(stale, order.segment):
                new = self._fixed(order.segment, finding, draft, begun)
                draft = new if new and (order.with_guesses or not new.doubt_since(draft)) else draft
        return draft.as_fix()

    def replace_in(self, segments: Sequence[Segment], old: str, new: str) -> dict[int, Fix | None]:
        """Replace a word or a phrase in all its forms, in a batch of segments.

        Each that has the `old` words, and not as the `new` ones are written, is given by its row.
        """
        found = _places_of_old_words([segment.target for segment in segments], old, new, self._tag)
        drafts = {
            row: draft
            for row, spans in found.items()
            if (draft := self._replaced(segments[row].target, spans, new))
        }
        self._check_ahead([(segments[row], draft.text) for row, draft in drafts.items()])

        def if_sound(segment: Segment, draft: _Draft) -> Fix | None:
            is_new = draft.text != segment.target
            is_sound = is_new and self._passes(segment, segment.target, draft.text)
            return draft.as_fix() if is_sound else None

        return {row: if_sound(segments[row], draft) for row, draft in drafts.items()}

    def _replaced(self, text: str, spans: list[Span], new: str) -> _Draft | None:
        """Put new words into some places of a text, unless it has just those in all of them."""
        draft, is_due = _Draft(text), False
        for span in spans:
            step = (place := draft.moved(span)) and reworded(draft.text, place, new, self._tag)
            left = NOTHING.doubting(f"“{text[slice(*span)]}” could not be replaced")
            draft, is_due = _after(draft, step or left), is_due or bool(place and not step)
        return draft if is_due or draft.text != text else None

    def _as_it_stands(self, finding: Finding, segment: Segment) -> Finding | None:
        """Find a finding again if its segment was edited."""
        if finding.target == segment.target:
            return finding
        alike = self._like(finding, segment, segment.target)
        alike.sort(key=lambda f: f.target_span != finding.target_span)
        return self.placed(segment, alike[:1])[0] if alike else None

    def _like(self, finding: Finding, segment: Segment, text: str, kind: str = "") -> list[Finding]:
        """A translation's findings on the subject of one, and of its kind or of another."""
        wanted = finding.term, kind or finding.kind
        return [f for f in self._findings(segment, text) if (f.term, f.kind) == wanted]

    def placed(self, segment: Segment, findings: Iterable[Finding]) -> list[Finding]:
        """Give findings of the checker their segment, and the words that stand for their terms."""
        languages = self._checker.languages
        return with_instead([f.in_segment(segment, "", languages, 0, 0) for f in findings])

    def _fixed(
        self, segment: Segment, finding: Finding, draft: _Draft, begun: _Begun
    ) -> _Draft | None:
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
            ready = None if draft.steps else begun.pop((finding, term), None)
            steps = (step.doubting(doubt) for step in ready or self._steps(finding, term, draft))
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
            new = _after(draft, step)
            left = len(self._like(finding, segment, new.text))
            # Before any other step, the finding is known to be there.
            has_gone = not (left or draft.steps) or left < len(
                self._like(finding, segment, draft.text)
            )
            if has_gone and self._passes(segment, draft.text, new.text):
                return new
        return None

    def _steps(self, finding: Finding, term: str, draft: _Draft) -> Iterator[Rewording]:
        """The ways to put a term in, the best first."""
        place = self._places.of(finding, term)
        steps = self._at(place, finding, term, draft) if place else iter(())
        first = next(steps, None)
        is_misplaced = place and place.doubt and self._places.is_anothers(finding, place.span)
        if not first or first.doubt == ANOTHER_KIND or is_misplaced:
            for span in self._places.runners_up(finding):
                step = next(self._at(Place(span), finding, term, draft), None)
                yield from [step.doubting(UNSURE)] if step and not step.doubt else []
        doubt = place.doubt if place else ""
        doubt = doubt or (_VARIANT if finding.kind == "variant" and not finding.decision else "")
        yield from (step.doubting(doubt) for step in chain([first] if first else [], steps))

    def _at(self, place: Place, finding: Finding, term: str, draft: _Draft) -> Iterator[Rewording]:
        if not (span := draft.moved(place.span)):
            return
        if are_verbs_for_a_noun(draft.text, span, _terms_for(finding), self._tag):
            return
        number, is_kept = self._number(finding), finding.kind == "not-kept"
        is_kept |= " " in term and term.casefold() == finding.term.casefold()
        for spelling in self._spellings(term, finding, place):
            if step := reworded(draft.text, span, spelling, self._tag, number, is_kept):
                yield step
        # The checks may not know the form that the sentence needs.
        if step := reworded(draft.text, span, term, self._tag, number, is_fixed=True):
            yield step.doubting(_AS_LISTED)

    def _last_resorts(self, finding: Finding, draft: _Draft) -> Iterator[Rewording]:
        for term in _terms_for(finding)[:1]:
            spans = list(filter(None, map(draft.moved, self._places.possible(finding))))
            steps = (reworded(draft.text, span, term, self._tag) for span in spans)
            bare = (as_listed(draft.text, span, term, self._tag) for span in spans)
            yield from (Rewording(s.changes, UNSURE) for s in chain(steps, bare) if s)

    def _spellings(self, term: str, finding: Finding, place: Place) -> list[str]:
        """A bank may give a common word a capital or a full stop, which a text does not take."""
        words, source = morphology(self._tag), finding.source[slice(*finding.source_span or (0, 0))]
        last = words.language.fold(term.split()[-1].removesuffix("."))
        if len(last) > _LONGEST_ABBREVIATION and words.knows(last):
            term = term.removesuffix(".")
        first = words.language.fold(term.split()[0])
        is_common = source.startswith(first) or (words.knows(first) and not words.is_name(first))
        is_common &= term[1:].islower()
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
        if not finding.instead or finding.instead[:_START].lower() not in draft.text.lower():
            return draft
        if not self._like(finding, segment, draft.text, "fewer"):
            return draft
        spans = _places_of_old_words([draft.text], finding.instead, term, self._tag).get(0, [])
        more = _Draft(draft.text)
        for span in spans if len(spans) < _MOST_REPEATS else ():
            place = self._like(finding, segment, more.text, "fewer") and more.moved(span)
            if not place or not (step := reworded(more.text, place, term, self._tag)):
                return draft
            more = _after(more, step)
        is_sound = self._passes(segment, draft.text, more.text)
        return _Draft(more.text, draft.steps + more.steps) if is_sound else draft

    def _passes(self, segment: Segment, old: str, new: str) -> bool:
        """Whether a new translation has its tags, and no alarm that the old one lacks."""
        if tag_fault(segment.source, segment.target, new):
            return False
        if not (alarms := _alarms(self._findings(segment, new))):
            return True
        earlier = _alarms(self._findings(segment, old))
        # Once one of a term's faults is fixed, another may be counted as a shortfall.
        return (alarms - earlier).keys() <= {(term, "fewer") for term, _ in earlier}


def _after(draft: _Draft, step: Rewording) -> _Draft:
    return _Draft(step.applied(draft.text), (*draft.steps, step))


def _terms_for(finding: Finding) -> list[str]:
    """The terms that would do, the preferred one first unless the translation is nearly another."""
    # One with a * is only the stem of a term.
    terms = [term for term in finding.expected if "*" not in term]
    terms.sort(key=lambda term: not is_slip(finding.found or "", term))
    return terms[:_MOST_TERMS] or [finding.term] * (finding.kind == "not-kept")


def _alarms(findings: Iterable[Finding]) -> Counter[tuple[str, str]]:
    return Counter((f.term, f.kind) for f in findings if f.is_alarm and not f.is_hidden)


def _places_of_old_words(
    texts: Sequence[str], old: str, new: str, tag: str
) -> dict[int, list[Span]]:
    """By row, where texts have the `old` words, other than as a part of the `new` ones."""
    in_texts, by_row = _matcher((old, new), tag).find(texts), {}
    for row in dict.fromkeys(in_texts.text[in_texts.term == 0].tolist()):
        found, spans = in_texts[row], list[Span]()
        for start, end in (o.span for o in found if o.term == 0):
            around = (o for o in found if o.term == 1 and o.end - o.start > end - start)
            if not any(overlap((start, end), s) for s in (*(o.span for o in around), *spans[-1:])):
                spans.append((start, end))
        by_row[row] = spans
    return by_row


@lru_cache(1000)
def _matcher(terms: tuple[str, ...], tag: str) -> Matcher:
    return Matcher(terms, morphology(tag))
