"""One segment: which terms its source asks for, and how many of each its translation has."""

from collections.abc import Iterator
from functools import cached_property

from termqa.checks.sides import Side
from termqa.checks.terms import kept
from termqa.checks.terms.bans import forbidden
from termqa.checks.terms.capitals import capital_fault
from termqa.checks.terms.closest_words import Translation
from termqa.checks.terms.rules import Rule, Rules
from termqa.checks.terms.shortfalls import Shortfall, judge, within_limits
from termqa.checks.terms.usage import usage_notes
from termqa.findings import Flag, Span, Verdict
from termqa.matching.occurrences import Occurrence
from termqa.matching.overlaps import enclosing, longest


class Comparison:
    def __init__(self, source: Side, target: Side, rules: Rules) -> None:
        self._source, self._target, self._rules = source, target, rules
        # By source term: its occurrences, and the allowed forms of it in the translation.
        self._wanted: dict[int, list[Occurrence]] = {}
        self._rendered: dict[int, list[Occurrence]] = {}
        self._outers = enclosing(target.occurrences)
        # A term that only has a note must not hide the shorter terms inside it.
        binding = source.occurrences
        if rules.has_notes_to_show:
            binding = [o for o in binding if rules.by_source[o.term].is_binding]
        for occurrence in longest(binding):
            concept = rules.by_source[occurrence.term].concept
            if not concept.keep or kept.is_meant(occurrence, source):
                self._wanted.setdefault(occurrence.term, []).append(occurrence)
        for occurrence in target.occurrences:
            for rule in rules.allowing.get(occurrence.term, ()):
                if rule.source in self._wanted:
                    self._rendered.setdefault(rule.source, []).append(occurrence)

    def wanted(self) -> list[int]:
        """The source's terms, each as often as it occurs."""
        return [term for term, occurrences in self._wanted.items() for _ in occurrences]

    def rendered(self) -> list[Occurrence]:
        """The translation's allowed forms of the source's terms."""
        return [occurrence for found in self._rendered.values() for occurrence in found]

    def flags(self) -> list[Flag]:
        bans = self.bans()
        # A forbidden term has a flag of its own, which says it all.
        flags = bans + [
            Flag(shortfall.rule.concept, verdict, shortfall.unmet.span)
            for shortfall, verdict in self.shortfalls(bans)
            if verdict.kind != "forbidden"
        ]
        if self._rules.has_notes_to_show:
            flags += usage_notes(self._source.occurrences, self._target.occurrences, self._rules)
        return flags

    def shortfalls(self, bans: list[Flag] | None = None) -> Iterator[tuple[Shortfall, Verdict]]:
        bans = self.bans() if bans is None else bans
        if shortfalls := [s for term in self._wanted if (s := self._shortfall(term, bans))]:
            translation = Translation(self._target.text, self.rendered(), self._target.matcher)
            for shortfall in shortfalls:
                if verdict := judge(shortfall, self._source, translation):
                    yield shortfall, within_limits(verdict, shortfall.rule.concept)

    def bans(self) -> list[Flag]:
        if not self._rules.forbidding:
            return []
        free = [o for o in self._target.occurrences if not self._is_part_of_a_term(o)]
        return list(forbidden(free, self._target, self._wanted, self._rendered, self._rules))

    def synonyms(self) -> Iterator[tuple[str, Flag]]:
        """Each use of one of several allowed terms, with the flag that would point to it."""
        for term, found in self._rendered.items():
            concept = self._rules.by_source[term].concept
            for occurrence in longest(found) if len(concept.allowed) > 1 else ():
                verdict = Verdict("mixed", "note", "", occurrence.span)
                flag = Flag(concept, verdict, self._wanted[term][0].span)
                yield self._target.term(occurrence), flag

    def _shortfall(self, term: int, bans: list[Flag]) -> Shortfall | None:
        rule, wanted = self._rules.by_source[term], self._wanted[term]
        if not rule.allowed:
            return None
        found, wrong = self._sound(rule, wanted, self._rendered.get(term, []), bans)
        own = [o for o in found if o not in self._outers or not self._lies_in_another(o, term)]
        if len(own) >= len(wanted) or (not wrong and self._rival_is_rendered(wanted)):
            return None
        return Shortfall(rule, wanted, len(own) or len(found), wrong)

    def _sound(
        self, rule: Rule, wanted: list[Occurrence], found: list[Occurrence], bans: list[Flag]
    ) -> tuple[list[Occurrence], Verdict | None]:
        """The occurrences that really are the term, and a fault of one that is not."""
        wrong = None
        for flag in bans:
            if flag.concept is rule.concept and flag.verdict.span:
                wrong, (start, end) = flag.verdict, flag.verdict.span
                found = [o for o in found if o.start < start or o.end > end]
        language = self._target.matcher.language
        if language.unspaced and not language.grammar:
            # Only the bank can tell where a Chinese word ends: 文件夹 is not 文件.
            found = [o for o in found if not self._is_part_of_a_term(o)]
        fault_of = kept.change_fault if rule.concept.keep else capital_fault
        sound = []
        for occurrence in found:
            if fault := fault_of(occurrence, self._target, wanted, self._source):
                wrong = wrong or fault
            else:
                sound.append(occurrence)
        return longest(sound), wrong

    def _is_part_of_a_term(self, found: Occurrence) -> bool:
        return any(outer.term in self._rules.allowing for outer in self._outers.get(found, ()))

    def _lies_in_another(self, found: Occurrence, term: int) -> bool:
        """What lies in the rendering of a longer term counts for that one."""
        return any(
            rule.source != term and rule.source in self._wanted
            for outer in self._outers[found]
            for rule in self._rules.allowing.get(outer.term, ())
        )

    def _rival_is_rendered(self, wanted: list[Occurrence]) -> bool:
        """If a word is one entry (building) and a form of another (build), either will do."""
        if len(self._source.occurrences) == len(self._wanted):
            return False
        return any(o.span in self._places_of_rendered_rivals for o in wanted)

    @cached_property
    def _places_of_rendered_rivals(self) -> set[Span]:
        rivals = [o for o in self._source.occurrences if o.term not in self._wanted]
        used = {occurrence.term for occurrence in self._target.occurrences} if rivals else set()
        return {
            o.span for o in rivals if not used.isdisjoint(self._rules.by_source[o.term].allowed)
        }
