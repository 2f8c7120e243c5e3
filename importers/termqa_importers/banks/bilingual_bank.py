"""Term banks in PO or XLIFF, as Weblate and Pootle keep them: each unit is an entry."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from termqa_importers.banks.records import Bank, Entry, NoTermsError, Skipped, Term
from termqa_importers.banks.statuses import status_of_flags
from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.formats import format_by_content, read_as
from termqa_importers.jobs.po import po_entries
from termqa_importers.languages import direction_among, is_turned
from termqa_importers.records import Document, Languages, Segment, Selection

_MOST_BYTES = 200_000_000


class _Remarks(NamedTuple):
    """What a unit has that a job's segment leaves out."""

    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


# By a unit's source and translation.
_ByTexts = dict[tuple[str, str], _Remarks]


def read_bilingual_bank(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    if path.stat().st_size > _MOST_BYTES:
        problem = f"it is larger than {_MOST_BYTES // 10**6} MB, far more than a glossary is"
        raise InputError(path, problem, "If it is a translation, give it with --memory")
    is_po = (format_by_content(path) or path.suffix.lower()[1:]) == "po"
    documents = read_as("po" if is_po else "xliff", path, Selection(unnamed))
    remarks = dict(_po_remarks(path, documents[0].languages) if is_po else _xliff_remarks(path))
    offered = list(dict.fromkeys(tag for d in documents for tag in d.languages.pair if tag))

    def refusal(problem: str, cure: str) -> InputError:
        return InputError(path, f"{problem} (the file has {', '.join(offered)})", cure)

    if len(offered) > 2:
        wanted = direction_among(offered, wanted, refusal)
        documents = [d for d in documents if {*d.languages.pair} == {*wanted.pair}] or documents
    bank = Bank([], Languages())
    for document in documents:
        given = document.languages.filled_from(unnamed)
        turned = is_turned(given, wanted, refusal)
        bank = replace(
            bank, languages=bank.languages.filled_from(given.reversed if turned else given)
        )
        _add_entries(document, remarks, turned, bank)
    if bank.has_sentences:
        cure = "If it is the job, name it first, and the term bank after --terms"
        raise NoTermsError(path, "it has sentences, and not terms", cure)
    if doubtful := [row for row in bank.skipped if row.reason == "fuzzy"]:
        bank.warnings.append(f"{path}: fuzzy entries were left out ({len(doubtful):,}).")
    return bank


def _add_entries(document: Document, remarks: _ByTexts, turned: bool, bank: Bank) -> None:
    for segment in document.segments():
        location = f"{document.name}, entry {segment.id}"
        if segment.status == "fuzzy":
            bank.skipped.append(Skipped(location, f"{segment.source} | {segment.target}", "fuzzy"))
        elif segment.source.strip() and (segment.target or not segment.is_extra):
            entry = _entry(
                location, segment, remarks.get((segment.source, segment.target), _Remarks())
            )
            bank.entries.append(entry.reversed if turned else entry)


def _entry(location: str, segment: Segment, remarks: _Remarks) -> Entry:
    status = status_of_flags(remarks.flags) or ("preferred" if segment.translatable else "keep")
    if segment.is_extra and status == "preferred":
        status = "allowed"
    source, target = segment.source.strip(), segment.target.strip()
    return Entry(
        location,
        (Term(source, "keep" if status == "keep" else "preferred"),),
        (Term(target, status),) if target else (),
        "; ".join(dict.fromkeys(filter(None, remarks.notes))),
        # A context tells "file", the noun, from the verb.
        part_of_speech=segment.context if len(segment.context.split()) < 3 else "",
    )


def _po_remarks(path: Path, languages: Languages) -> Iterator[tuple[tuple[str, str], _Remarks]]:
    for entry in po_entries(path, languages):
        remarks = _Remarks((" ".join(entry.comments),), tuple(entry.flags))
        for source in (entry.text("msgid"), entry.text("msgid_plural")):
            yield from (((source, field.text), remarks) for field in entry.translations)


def _xliff_remarks(path: Path) -> Iterator[tuple[tuple[str, str], _Remarks]]:
    from termqa_importers.jobs.xliff_units import slots_in
    from termqa_importers.xml_files import attributes_of, stream, text_of

    with reading(path), path.open("rb") as file:
        for unit in stream(path, file, ("trans-unit", "unit"), "Export the term bank again"):
            flags = attributes_of(unit).get("weblate-flags", "").split(",")
            remarks = _Remarks(tuple(map(text_of, unit.iter("{*}note"))), tuple(flags))
            for slot in slots_in(unit):
                yield (slot.segment.source, slot.segment.target), remarks
