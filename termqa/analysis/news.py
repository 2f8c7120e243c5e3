"""What is new since a job's last review: findings, and entries of the bank.

A review notes what it showed in a file beside the store. That is no decision: if it is lost,
everything counts as new.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.concepts import Concept
from termqa.decisions.applying import context_of
from termqa.decisions.records import composed, folded, now
from termqa.digests import digest
from termqa.findings import Finding
from termqa.jobs.checking import Place, Result
from termqa.jobs.setup import Setup
from termqa.messages import Notice, and_more
from termqa_importers.errors import InputError
from termqa_importers.languages import base_language
from termqa_importers.saving import replacing

NAME = ".termqa-reviewed.json"


class _Bank(Struct, frozen=True):
    """The names of some banks, and what they prescribed for each term."""

    names: list[str]
    entries: dict[str, str]


class _Document(Struct, frozen=True):
    """When a document was reviewed, the digests of its findings, and that of its banks."""

    at: str
    languages: tuple[str, str]
    findings: list[str]
    bank: str = ""


class _Reviewed(Struct):
    format: int = 1
    documents: dict[str, _Document] = {}
    banks: dict[str, _Bank] = {}


class EntryChange(Struct, frozen=True):
    """What the banks prescribed for a term, and do now. Either is empty if they lack the term."""

    term: str
    before: str
    after: str

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.term}: {self.after} (was {self.before})"
        return f"{self.term}: {self.after} (new)" if self.after else f"{self.term}: removed"


class LastReview:
    """What the last reviews of a checked job's folders showed. `at` is empty if there were none."""

    def __init__(self, result: Result, setup: Setup) -> None:
        self._result, self._setup = result, setup
        self._notes = {path: _read(path) for path in set(map(self._path, result.places))}
        documents = [d for notes in self._notes.values() for d in notes.documents.values()]
        # A finding is known by its texts, and so under any name that its file has now.
        self._seen = {name for document in documents for name in document.findings}
        self.at = max((document.at for document in documents), default="")

    def _path(self, place: Place) -> Path:
        return self._setup.stores.beside(place.path).path.with_name(NAME)

    def _name(self, place: Place) -> str:
        file = self._setup.stores.beside(place.path).name_of(place.path)
        return "|".join([file, place.sheet, place.translation, *place.languages.pair])

    def is_new(self, finding: Finding) -> bool:
        return _digest(finding) not in self._seen

    def changed_entries(self) -> list[EntryChange]:
        changes: dict[EntryChange, None] = {}
        earlier = {(id(b), p.languages): b for p in self._result.places if (b := self._bank_of(p))}
        for (_, languages), bank in earlier.items():
            compiled = self._setup.compiled.get(languages)
            before, after = bank.entries, _entries(compiled.concepts) if compiled else bank.entries
            changed = (term for term in after | before if before.get(term) != after.get(term))
            changes |= {EntryChange(t, before.get(t, ""), after.get(t, "")): None for t in changed}
        return list(changes)

    def _bank_of(self, place: Place) -> _Bank | None:
        """The banks of a document's last review, or if it had none, the last with these names."""
        notes = self._notes[self._path(place)]
        if own := notes.documents.get(self._name(place)):
            return notes.banks.get(own.bank)
        alike = [
            (document.at, document.bank)
            for document in notes.documents.values()
            if document.languages == place.languages.pair and document.bank in notes.banks
            if notes.banks[document.bank].names == self._bank_names
        ]
        return notes.banks[max(alike)[1]] if alike else None

    @property
    def _bank_names(self) -> list[str]:
        return [folded(path.name) for path in self._setup.banks.paths]

    def note(self, findings: Iterable[Finding]) -> None:
        """Note that a review has shown these findings. It is no fault if that cannot be written."""
        places, notes = self._result.places, {path: _read(path) for path in self._notes}
        shown: list[set[str]] = [set() for _ in places]
        for finding in findings:
            shown[finding.document].add(_digest(finding))
        banks = {
            p: _Bank(self._bank_names, _entries(b.concepts))
            for p, b in self._setup.compiled.items()
        }
        keys = {pair: digest(repr(bank)) for pair, bank in banks.items()}
        for place, names in zip(places, shown, strict=True):
            own, key = notes[self._path(place)], keys.get(place.languages, "")
            own.documents[self._name(place)] = _Document(
                now(), place.languages.pair, sorted(names), key
            )
            own.banks |= {key: banks[place.languages]} if key else {}
        for path, own in notes.items():
            used = {document.bank for document in own.documents.values()}
            own.banks = {key: bank for key, bank in own.banks.items() if key in used}
            like = [*self._result.paths, *self._setup.banks.paths]
            with suppress(InputError, UnicodeError), replacing(path, like) as draft:
                draft.write_bytes(msgspec.json.encode(own))


def only_new(result: Result, setup: Setup) -> Result:
    """Leave out the findings that the last review showed, and say so."""
    last = LastReview(result, setup)
    new = list(filter(last.is_new, result.findings))
    older = sum(f.is_alarm for f in result.findings) - sum(f.is_alarm for f in new)
    if last.at:
        texts = [
            f"Only what is new since the review of {last.at[:10]}. Alarms left out: {older:,}."
        ]
    else:
        texts = ["This job has not been reviewed on the screen, so every finding is new."]
    if changes := last.changed_entries():
        texts.append(f"The bank has changed since: {changes[0]}{and_more(len(changes))}.")
    notices = [*result.notices, *(Notice("job", text) for text in texts)]
    summary = replace(result.summary, older=older)
    return replace(result, summary=summary, notices=notices).with_findings(new + result.hidden)


def _read(path: Path) -> _Reviewed:
    with suppress(OSError, msgspec.DecodeError, UnicodeError, RecursionError):
        if (notes := msgspec.json.decode(path.read_bytes(), type=_Reviewed)).format == 1:
            return notes
    return _Reviewed()


def _digest(finding: Finding) -> str:
    """A fault is old in the same texts and language, unless it is graver or asks for more."""
    texts = composed(finding.term, finding.source, finding.target, *finding.expected)
    language = base_language(finding.languages.target)
    return digest(finding.kind, finding.severity, language, context_of(finding), *texts)


def _entries(concepts: Iterable[Concept]) -> dict[str, str]:
    def prescribed(concept: Concept) -> str:
        bans = f"never {' | '.join(concept.forbidden)}" if concept.forbidden else ""
        return "; ".join(filter(None, [" | ".join(concept.allowed), bans])) or "only a note"

    return {concept.name: prescribed(concept) for concept in concepts}
