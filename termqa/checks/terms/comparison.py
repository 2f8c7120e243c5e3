"""One segment: which terms its source asks for, and how many of each its translation has."""

from functools import cached_property

from msgspec.structs import replace

from termqa.checks.sides import Side
from termqa.checks.terms import kept
from termqa.checks.terms.bans import forbidden
from termqa.checks.terms.capitals import capital_fault, case_fault, has_its_capitals
from termqa.checks.terms.closest_words import Translation
from termqa.checks.terms.other_uses import is_verb, other_use
from termqa.checks.terms.places import is_in_its_place
from termqa.checks.terms.rules import Rule, Rules
from termqa.checks.terms.shortfalls import explain, within_limits
from termqa.checks.terms.unmet import unmet_span
from termqa.findings import Finding, Span, flag, gravity, overlap
from termqa.matching.lexicon import Fit
from termqa.matching.occurrences import Occurrence
from termqa.matching.overlaps import enclosing, longest


def _in_their_places(found: list[Occurrence], source: Side, rules: Rules) -> list[Occurrence]:
    """Drop the affixes and labels that stand elsewhere. In their place they beat the bare word."""
    fitting = [
        o
        for o in found
        if o.term not in rules.limited
        or is_in_its_place(rules.by_source[o.term].concept, o, source)
    ]
    taken = {(o.span, o.fit) for o in fitting if o.term in rules.limited}
    return [o for o in fitting if o.term in rules.limited or (o.span, o.fit) not in taken]


class Comparison:
    """`wanted` has each source term's occurrences, and `rendered` its allowed forms in the target.

    `asked` are the wanted ones outside excepted names. `shortfalls` counts the sound forms of each
    short term in `present`, and adds to `waived` what an exception or an acceptance hides.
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
        if rules.limited:
            binding = _in_their_places(binding, source, rules)
        if rules.cased:
            binding = [
                o for o in binding if o.term not in rules.cased or has_its_capitals(o, source)
            ]
        for occurrence in longest(binding):
            concept = rules.by_source[occurrence.term].concept
            if not concept.keep or kept.is_meant(occurrence, source):
                if occurrence.term in rules.heads:
                    occurrence = replace(occurrence, term=rules.heads[occurrence.term])
                self.wanted.setdefault(occurrence.term, []).append(occurrence)
        for occurrence in target.occurrences:
            for rule in rules.allowing.get(occurrence.term, ()):
                if rule.source in self.wanted:
                    self.rendered.setdefault(rule.source, []).append(occurrence)
        self.asked = self.wanted
        self.bans: list[Finding] = []
        self.waived: list[Finding] = []
        if rules.waivers.names:
            self.asked = {
                term: rules.waivers.outside_names(wanted, rules.by_source[term].concept, source)
                for term, wanted in self.wanted.items()
            }
        if rules.forbidding:
            free = [o for o in target.occurrences if not self._is_part_of_a_term(o)]
            self.bans += forbidden(free, target, self.asked, self.rendered, rules, row)
            if self.asked != self.wanted:
                standing = {ban.target_span for ban in self.bans}
                bans = forbidden(free, target, self.wanted, self.rendered, rules, row)
                self.waived += [
                    replace(ban, decision="excepted")
                    for ban in bans
                    if ban.target_span not in standing
                ]

    def all_rendered(self) -> list[Occurrence]:
        return [occurrence for found in self.rendered.values() for occurrence in found]

    def bans_of(self, term: int) -> list[Finding]:
        name = self.source.matcher.terms[term]
        return [ban for ban in self.bans if ban.source_span and ban.term == name]

    def shortfalls(self) -> dict[int, Finding]:
        """Explain each source term that the translation has too few times."""
        findings = {}
        for term, wanted in self.wanted.items():
            rule, asked = self.rules.by_source[term], self.asked[term]
            if not (rule.allowed and (finding := self._shortfall(rule, wanted, []))):
                continue
            is_ban, left = finding.kind == "forbidden", finding
            concepts = (sense.concept for sense in self.rules.senses.get(term, {}).values())
            concept = next((c for c in concepts if c.name == finding.term), rule.concept)
            accepted = [] if is_ban else self.rules.waivers.accepted(concept, self.target)
            if accepted or asked != wanted:
                rest = self._shortfall(rule, asked, accepted) if asked else None
                if not is_ban and (not rest or gravity(rest)[0] > gravity(finding)[0]):
                    decision = finding.decision or ("accepted" if accepted else "excepted")
                    self.waived.append(replace(finding, decision=decision))
                if not rest:
                    continue
                # A decision never makes a finding worse.
                left = finding if gravity(rest)[0] < gravity(finding)[0] else rest
            findings[term] = left
        return findings

    def _shortfall(
        self, rule: Rule, wanted: list[Occurrence], accepted: list[Occurrence]
    ) -> Finding | None:
        """Check a term's verbs and its nouns, where the banks tell them apart, and then all."""
        if not (senses := self.rules.senses.get(wanted[0].term)):
            return self._shortfall_by(rule, wanted, accepted)
        findings = []
        for sense, narrower in senses.items():
            if sure := [o for o in wanted if is_verb(o, self.source) is (sense == "verb")]:
                findings.append(self._shortfall_by(narrower, sure, accepted))
                wanted = [o for o in wanted if not (narrower.is_muted and o in sure)]
        findings.append(self._shortfall_by(rule, wanted, accepted) if wanted else None)
        return min(filter(None, findings), key=lambda f: (f.is_hidden, gravity(f)[0]), default=None)

    def _shortfall_by(
        self, rule: Rule, wanted: list[Occurrence], accepted: list[Occurrence]
    ) -> Finding | None:
        term = wanted[0].term
        found, wrong = self._sound(rule, wanted)
        if len(found) >= len(wanted) and not self._outers:
            return None
        free = [o for o in found if o not in self._outers or not self._lies_in_another(o, term)]
        if accepted:
            accepted = [a for a in accepted if not any(overlap(a.span, o.span) for o in free)]
            if wrong and any(overlap(a.span, wrong.target_span) for a in accepted):
                wrong = None
        if len(free + accepted) >= len(wanted) or (not wrong and self._rival_is_rendered(wanted)):
            return None
        present = self.present[term] = len(free + accepted) or len(found)
        morphology = self.target.matcher.morphology
        reasons = {o: other_use(rule.concept, o, self.source, morphology) for o in wanted}
        meant = [o for o in wanted if not reasons[o]]
        if len(free + accepted) >= len(meant) and not wrong:
            other = next(o for o in wanted if reasons[o])
            return rule.about(flag("variant", reasons[other]), other.span, self._row)
        wanted = meant if len(meant) > present else wanted
        translation = self._translation
        if accepted:
            translation = Translation(self.target, self.all_rendered() + accepted)
        finding = explain(rule, wanted, present, wrong, self.source, translation)
        if not finding:
            return None
        spans, right = ([o.span for o in side] for side in (wanted, free + accepted))
        unmet = unmet_span(spans, right, finding.target_span, self.source.text, self.target.text)
        others = [o for o in self.all_rendered() if o.fit != Fit.COMPOUND]
        finding = replace(
            finding, taken_spans=tuple(sorted({o.span for o in found + accepted + others}))
        )
        return rule.about(within_limits(finding, rule.concept), unmet, self._row)

    @cached_property
    def _translation(self) -> Translation:
        return Translation(self.target, self.all_rendered())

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
        if rule.concept.sense:
            found = [o for o in found if o.term in rule.allowed]
        for wrong in self.bans_of(wanted[0].term) if self.bans else ():
            start, end = wrong.target_span or (0, 0)
            found = [o for o in found if o.start < start or o.end > end]
        language = self.target.matcher.language
        if language.unspaced and not language.grammar:
            # Only the bank can tell where a Chinese word ends: 文件夹 is not 文件.
            found = [o for o in found if not self._is_part_of_a_term(o)]
        fault_of = kept.change_fault if rule.concept.keep else capital_fault
        cased = () if rule.concept.keep else rule.concept.case_sensitive
        sound = []
        for occurrence in found:
            fault = fault_of(occurrence, self.target, wanted, self.source)
            if self.target.term(occurrence) in cased:
                fault = case_fault(occurrence, self.target) or fault
            if fault:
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
        rivals = [o for o in rivals if o.term not in self.rules.limited]
        used = {occurrence.term for occurrence in self.target.occurrences} if rivals else set()
        return {o.span for o in rivals if not used.isdisjoint(self.rules.by_source[o.term].allowed)}
