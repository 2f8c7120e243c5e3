"""One segment: which terms its source asks for, and how many of each its translation has."""

from functools import cached_property

from termqa.checks.sides import Side
from termqa.checks.terms import kept
from termqa.checks.terms.bans import forbidden
from termqa.checks.terms.capitals import capital_fault
from termqa.checks.terms.closest_words import Translation
from termqa.checks.terms.rules import Rule, Rules
from termqa.checks.terms.shortfalls import explain, within_limits
from termqa.findings import Finding, Span, flag
from termqa.matching.occurrences import Occurrence
from termqa.matching.overlaps import enclosing, longest


class Comparison:
    """`wanted` has each source term's occurrences, and `rendered` its allowed forms in the target.

    `present` counts the sound ones of those, for each term that `shortfalls` has found short.
    """

    def __init__(self, source: Side, target: Side, rules: Rules, row: int) -> None:
        self.source, self.target, self.rules, self._row = source, target, rules, row
        self.wanted: dict[int, list[Occurrence]] = {}
        self.rendered: dict[int, list[Occurrence]] = {}
        self.present: dict[int, int] = {}
        self._outers = enclosing(target.occurrences)
        # A term that only has a note must not hide the shorter terms inside it.
        binding = source.occurrences
        if rules.has_notes_to_show:
            binding = [o for o in binding if rules.by_source[o.term].is_binding]
        for occurrence in longest(binding):
            concept = rules.by_source[occurrence.term].concept
            if not concept.keep or kept.is_meant(occurrence, source):
                self.wanted.setdefault(occurrence.term, []).append(occurrence)
        for occurrence in target.occurrences:
            for rule in rules.allowing.get(occurrence.term, ()):
                if rule.source in self.wanted:
                    self.rendered.setdefault(rule.source, []).append(occurrence)
        self.bans: list[Finding] = []
        if rules.forbidding:
            free = [o for o in target.occurrences if not self._is_part_of_a_term(o)]
            self.bans += forbidden(free, target, self.wanted, self.rendered, rules, row)

    def all_rendered(self) -> list[Occurrence]:
        return [occurrence for found in self.rendered.values() for occurrence in found]

    def bans_of(self, term: int) -> list[Finding]:
        name = self.source.matcher.terms[term]
        return [ban for ban in self.bans if ban.source_span and ban.term == name]

    def shortfalls(self) -> dict[int, Finding]:
        """Explain each source term that the translation has too few times."""
        findings, translation = {}, None
        for term, wanted in self.wanted.items():
            rule = self.rules.by_source[term]
            if not rule.allowed:
                continue
            found, wrong = self._sound(rule, wanted)
            free = [o for o in found if o not in self._outers or not self._lies_in_another(o, term)]
            if len(free) >= len(wanted) or (not wrong and self._rival_is_rendered(wanted)):
                continue
            present = self.present[term] = len(free) or len(found)
            translation = translation or Translation(self.target, self.all_rendered())
            if finding := explain(rule, wanted, present, wrong, self.source, translation):
                unmet = wanted[min(present, len(wanted) - 1)].span
                findings[term] = rule.about(within_limits(finding, rule.concept), unmet, self._row)
        return findings

    def usage_notes(self) -> list[Finding]:
        """Show the bank's notes that no matcher can check, each once, where their term occurs."""
        if not self.rules.has_notes_to_show:
            return []
        notes = {}
        for o in reversed(self.source.occurrences):
            if (rule := self.rules.by_source[o.term]).concept.shows_note:
                note = flag("usage", rule.concept.note)
                notes[note.reason] = rule.about(note, o.span, self._row)
        for o in self.target.occurrences:
            for rule in self.rules.advising.get(o.term, ()):
                note = flag("usage", rule.concept.note, o.span)
                notes.setdefault(note.reason, rule.about(note, None, self._row))
        return list(notes.values())

    def _sound(
        self, rule: Rule, wanted: list[Occurrence]
    ) -> tuple[list[Occurrence], Finding | None]:
        """Tell the occurrences that really are the term, and the fault of one that is not."""
        found, wrong = self.rendered.get(wanted[0].term, []), None
        for wrong in self.bans_of(wanted[0].term) if self.bans else ():
            start, end = wrong.target_span or (0, 0)
            found = [o for o in found if o.start < start or o.end > end]
        language = self.target.matcher.language
        if language.unspaced and not language.grammar:
            # Only the bank can tell where a Chinese word ends: 文件夹 is not 文件.
            found = [o for o in found if not self._is_part_of_a_term(o)]
        fault_of = kept.change_fault if rule.concept.keep else capital_fault
        sound = []
        for occurrence in found:
            if fault := fault_of(occurrence, self.target, wanted, self.source):
                wrong = wrong or fault
            else:
                sound.append(occurrence)
        return longest(sound), wrong

    def _is_part_of_a_term(self, found: Occurrence) -> bool:
        return any(outer.term in self.rules.allowing for outer in self._outers.get(found, ()))

    def _lies_in_another(self, found: Occurrence, term: int) -> bool:
        """Whether it lies in the rendering of a longer term, for which alone it counts."""
        return any(
            rule.source != term and rule.source in self.wanted
            for outer in self._outers[found]
            for rule in self.rules.allowing.get(outer.term, ())
        )

    def _rival_is_rendered(self, wanted: list[Occurrence]) -> bool:
        """Whether a word that is one entry (building) is rendered as another (build)."""
        if len(self.source.occurrences) == len(self.wanted):
            return False
        return any(o.span in self._places_of_rendered_rivals for o in wanted)

    @cached_property
    def _places_of_rendered_rivals(self) -> set[Span]:
        rivals = [o for o in self.source.occurrences if o.term not in self.wanted]
        used = {occurrence.term for occurrence in self.target.occurrences} if rivals else set()
        return {o.span for o in rivals if not used.isdisjoint(self.rules.by_source[o.term].allowed)}
