"""A reviewer's corrections of how entries are read."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from termqa.banks.readings import CORRECTED, Reading
from termqa.decisions.records import Correction, Decision, Written
from termqa_importers.languages import same_direction
from termqa_importers.records import Category, Check, Entry, Languages, Status, Term

_LIMITS: dict[Check, str] = {
    "error": "",
    "warning": "; a miss is a warning",
    "note": "; only the note is shown",
    "off": "; it is not checked",
}


def written(entry: Entry) -> Written:
    notes = sorted(filter(None, [entry.note, *(t.note for t in entry.source + entry.target)]))
    return Written(_as_written(entry.source), _as_written(entry.target), _tidy("; ".join(notes)))


def _as_written(terms: Iterable[Term]) -> tuple[str, ...]:
    return tuple(
        _tidy(term.text) + ("" if term.status == "preferred" else f" [{term.status}]")
        for term in terms
    )


def _tidy(text: str) -> str:
    return " ".join(text.split())


class Corrections:
    """Those for one pair of languages. Of several for one entry, the latest holds."""

    def __init__(self, decisions: Iterable[Decision], languages: Languages) -> None:
        self._by_entry: dict[Written, tuple[Correction, bool]] = {}
        for decision in decisions:
            if not isinstance(decision, Correction):
                continue
            if same_direction(decision.languages.reversed, languages):
                self._by_entry[decision.entry.reversed] = decision, True
            if same_direction(decision.languages, languages):
                self._by_entry[decision.entry] = decision, False

    def applied(self, entries: Sequence[Entry], readings: list[Reading]) -> list[Reading]:
        if not self._by_entry:
            return readings
        return [
            corrected(reading, *found) if (found := self._by_entry.get(written(entry))) else reading
            for entry, reading in zip(entries, readings, strict=True)
        ]

    def lapsed(self, entries: Sequence[Entry]) -> list[str]:
        """Warnings for entries that have changed since they were corrected."""
        if not self._by_entry:
            return []
        present = {written(entry): entry.location for entry in entries if not entry.settled}
        by_source = {entry.source: location for entry, location in present.items() if entry.source}
        return [
            f"{by_source[entry.source]} has changed, so decision {decision.id} no longer applies."
            for entry, (decision, _) in self._by_entry.items()
            if entry not in present and entry.source in by_source
        ]


def corrected(reading: Reading, correction: Correction, is_turned: bool = False) -> Reading:
    source, target, forbidden = correction.source, correction.target, correction.forbidden
    if is_turned:
        source, target, forbidden = target, source, reading.forbidden
    status: Status = "allowed" if reading.status == "allowed" else "preferred"
    if reading.status == "keep" and source == target:
        status = "keep"
    reading = replace(
        reading,
        source=source,
        target=target,
        forbidden=tuple(term for term in forbidden if term not in target),
        check=correction.check,
        status=status,
        forbidden_in_source=correction.forbidden if is_turned else reading.forbidden_in_source,
        reason=f"{CORRECTED} {correction.id}{_LIMITS[correction.check]}",
    )
    return replace(reading, category=_category(reading))


def _category(reading: Reading) -> Category:
    if not reading.is_demand:
        return "informational"
    is_one_pair = len(reading.source) == len(reading.target) == 1 and reading.check == "error"
    return "fixed" if is_one_pair else "needs-processing"
