"""Runs one check on one segment."""

from termqa.checks.checker import Checker
from termqa_importers.records import Languages, Segment

BEFORE, AFTER = Segment("1", "One.", "Uno."), Segment("3", "Three.", "Tres.")


def found_by(check, languages, source, target, **fields):
    """Its findings, which must be the same alone and in a batch. `languages` is as in "en de"."""
    segment = Segment("2", source, target, **fields)
    checker = Checker([], Languages(*languages.split()))
    results = []
    for segments in ([segment], [BEFORE, segment, AFTER]):
        batch = checker.batch([s.source for s in segments], [s.target for s in segments])
        batch.segments = segments
        results.append(list(check(batch)))
    alone, among = results
    assert [(f.position + 1, f.reason) for f in alone] == [(f.position, f.reason) for f in among]
    return alone
