"""The tables of what a review has changed: its corrections, and its decisions on terms."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from termqa.analysis.corrected import Corrected
from termqa.decisions.corrections import added_terms
from termqa.decisions.records import Acceptance, AddedTerm, Mute, TermDecision
from termqa.jobs.checking import Result
from termqa.jobs.setup import Setup
from termqa.reporting.cells import local_time
from termqa.reporting.file_names import FileNames
from termqa.reporting.tables import Column, Table, Text, Value, language_of
from termqa.suggesting.differences import changed_spans
from termqa_importers.records import Languages


def corrections_table(corrected: Sequence[Corrected], result: Result, names: FileNames) -> Table:
    columns = [Column("File", 16), Column("Segment"), Column("Language"), Column("Source", 42)]
    columns += [Column("Before", 42), Column("After", 42), Column("Why", 36), Column("When", 17)]
    pairs = {place.languages for place in result.places}
    rows = [_correction_row(one, names, pairs) for one in corrected]
    table = Table("Corrections", [*columns, Column("State", 16)], rows, "Nothing was corrected.")
    return table.without(table.unused(["State"]))


def _correction_row(one: Corrected, names: FileNames, pairs: Collection[Languages]) -> list[Value]:
    before, (source, target) = one.segment.target, one.place.languages.pair
    return [
        names.short[one.place.name],
        one.segment.id,
        language_of(one.place.languages, pairs),
        Text(one.segment.source, source),
        Text(before, target, changed_spans(one.after, before), "error"),
        Text(one.after, target, changed_spans(before, one.after), "source"),
        "\n".join([*one.comments, *one.reasons]) or "The reviewer's own change",
        local_time(one.at),
        "" if one.is_saved else "not in the file yet",
    ]


def term_decisions_table(result: Result, setup: Setup) -> Table:
    """List what the bank's owner may want to take in: added terms, and what is now let pass."""
    columns = [Column("Decided", 24), Column("Term", 30), Column("Wording", 30), Column("Language")]
    columns += [Column("Holds in", 14), Column("Note", 40), Column("When", 17)]
    pairs = {place.languages for place in result.places}
    judgements = setup.judgements(result.paths).holding
    comments = defaultdict[str, dict[str, None]](dict)
    for judgement in (j for j in judgements if j.implied_by and j.reason):
        comments[judgement.implied_by][judgement.reason] = None
    rows = [
        (
            *_what(decision),
            language_of(languages, pairs),
            "this job" if isinstance(decision, TermDecision) and decision.files else "every job",
            decision.note if isinstance(decision, AddedTerm) else "\n".join(comments[decision.id]),
            local_time(decision.at),
        )
        for languages, decision in _on_terms(result, setup)
    ]
    return Table("For the bank", columns, sorted(dict.fromkeys(rows)))


def _on_terms(result: Result, setup: Setup) -> Iterator[tuple[Languages, TermDecision | AddedTerm]]:
    for languages, held in setup.held(result.paths).items():
        yield from ((languages, decision) for decision in held)
    idle = setup.idle_finds()
    homes = [
        (setup.stores.beside(bank), bank.name) for bank in setup.banks.paths if bank not in idle
    ]
    for store, bank in homes or [(store, "") for store in setup.stores.of(result.paths)]:
        for languages in {place.languages for place in result.places}:
            yield from ((languages, term) for term in added_terms(store, bank, languages))


def _what(decision: TermDecision | AddedTerm) -> tuple[str, str, str]:
    if isinstance(decision, AddedTerm):
        return "Added term", decision.source, decision.target
    if isinstance(decision, Acceptance):
        return "Accepted rendering", decision.term, decision.rendering
    if isinstance(decision, Mute):
        return "Muted term", decision.term, ""
    return "Name with no term inside", decision.name, ""
