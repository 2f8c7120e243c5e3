"""From tallies to the figures that are reported."""

from collections.abc import Iterator, Sequence

import numpy as np

from termqa.analysis.counting import BOTH, INSTANCES, KEPT, TRANSLATED, USED, USED_IN_KEPT, Tally
from termqa.analysis.records import Agreement, Match, Overview, TermFigures, TermVerdict, percent
from termqa.analysis.renderings import renderings

# A term is truly fixed if the first translation has it this often, once misalignments are out.
FIXED_FROM = 90


def term_figures(tally: Tally, processes: int) -> Iterator[TermFigures]:
    used = {name: renderings(c, tally.languages, processes) for name, c in tally.cases.items()}
    common, tables = tally.common.tolist(), {n: t.tolist() for n, t in tally.tables.items()}
    for number, prescription in tally.prescriptions():
        rows = {name: table[number] for name, table in tables.items()}
        filtered = {name: percent(row[USED_IN_KEPT], row[KEPT]) for name, row in rows.items()}
        shares = {name: percent(row[USED], row[TRANSLATED]) for name, row in rows.items()}
        instances, segments = common[number]
        yield TermFigures(
            prescription.term,
            prescription.expected,
            instances,
            segments,
            {name: row[USED] for name, row in rows.items()},
            shares,
            filtered,
            _verdict(instances, [*filtered.values(), *shares.values()]),
            {name: used[name][prescription] for name in rows if prescription in used[name]},
            tally.languages,
        )


def _verdict(instances: int, shares: list[float | None]) -> TermVerdict:
    share = next((share for share in shares if share is not None), None)
    if share is None:
        return "untranslated" if instances else "unused"
    return "fixed" if share >= FIXED_FROM else "variable"


def _totals(tallies: Sequence[Tally]) -> dict[str, list[int]]:
    names = dict.fromkeys(name for tally in tallies for name in tally.tables)
    return {
        name: np.sum(
            [t.tables[name].sum(axis=0) for t in tallies if name in t.tables], axis=0
        ).tolist()
        for name in names
    }


def overview(tallies: Sequence[Tally], terms: Sequence[TermFigures], match: Match) -> Overview:
    totals = _totals(tallies)
    segments = sum(tally.segments for tally in tallies)
    with_term = sum(tally.segments_with_a_term for tally in tallies)
    found = sum(bool(term.instances) for term in terms)
    return Overview(
        match,
        segments,
        with_term,
        percent(with_term, segments),
        len(terms),
        found,
        percent(found, len(terms)),
        sum(int(tally.common[:, INSTANCES].sum()) for tally in tallies),
        {name: row[USED] for name, row in totals.items()},
        {name: percent(row[USED], row[TRANSLATED]) for name, row in totals.items()},
        {name: row[KEPT] for name, row in totals.items()},
        {name: percent(row[USED_IN_KEPT], row[KEPT]) for name, row in totals.items()},
        [row.segment for tally in tallies for row in tally.misaligned],
    )


def agreements(tallies: Sequence[Tally]) -> list[Agreement]:
    pairs = {name: first for tally in tallies for name, first in tally.compared_with.items()}
    comparing = [tally for tally in tallies if tally.compared_with]
    return [
        Agreement(first, name, *_totals(comparing)[name][BOTH:]) for name, first in pairs.items()
    ]
