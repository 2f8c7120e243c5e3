"""Notes of the bank that no matcher can check, shown where their term occurs."""

from termqa.checks.terms.rules import Rules
from termqa.findings import Flag, Verdict
from termqa.matching.occurrences import Occurrence


def usage_notes(sources: list[Occurrence], targets: list[Occurrence], rules: Rules) -> list[Flag]:
    """One for each concept in a segment."""
    flags = {}
    for occurrence in reversed(sources):
        if (concept := rules.by_source[occurrence.term].concept).shows_note:
            verdict = Verdict("usage", "note", concept.note)
            flags[concept.note] = Flag(concept, verdict, occurrence.span)
    for occurrence in targets:
        for rule in rules.advising.get(occurrence.term, ()):
            verdict = Verdict("usage", "note", rule.concept.note, occurrence.span)
            flags.setdefault(rule.concept.note, Flag(rule.concept, verdict))
    return list(flags.values())
