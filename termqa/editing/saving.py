"""Edits go into the decision store first, and from there into the files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from termqa.decisions.edits import name_in, unsaved
from termqa.decisions.records import Edit, Saved
from termqa.decisions.store import Store, open_store, record, store_path
from termqa.editing.passages import Passage
from termqa_importers.errors import InputError
from termqa_importers.jobs import write_back
from termqa_importers.jobs.listing import Part, list_job, read_part
from termqa_importers.records import Document, Selection


class KeptEdit(Struct, frozen=True):
    """An edit that could not be written. It stays in the store until it is saved or undone."""

    id: str
    file: str
    segment: str
    text: str
    reason: str


class SaveResult(Struct):
    saved: int = 0
    kept: list[KeptEdit] = []
    backups: list[Path] = []


def record_edits(edits: Mapping[Passage, str], decisions: Path | None) -> None:
    by_store = defaultdict(list)
    for passage, text in edits.items():
        if text.encode(errors="ignore").decode() != text:
            problem = "the new text has bytes that are no characters"
            raise InputError(
                passage.file, problem, "Type it again", f"segment {passage.segment.id}"
            )
        by_store[store_path(passage.path, decisions)].append((passage, text))
    for path, own in by_store.items():
        store = open_store(path)
        record(store, *(_edit(store, passage, text) for passage, text in own))


def _edit(store: Store, passage: Passage, text: str) -> Edit:
    segment = passage.segment
    return Edit(
        file=name_in(store, passage.file),
        segment=segment.id,
        source=segment.source,
        before=segment.target,
        after=text,
        languages=passage.languages,
        options=passage.selection,
    )


def save_edits(paths: Sequence[Path], decisions: Path | None) -> SaveResult:
    """Write the unsaved edits of these files or folders."""
    result = SaveResult()
    for part in list_job(paths, []).parts:
        for place in dict.fromkeys(store_path(path, decisions) for path in part.paths):
            store = open_store(place)
            by_selection = defaultdict(list)
            for edit in _edits_of(part, store):
                by_selection[edit.options].append(edit)
            for selection, edits in by_selection.items():
                _save(part, selection, store, edits, result)
    return result


def _edits_of(part: Part, store: Store) -> Iterator[Edit]:
    names = [name_in(store, str(path)) for path in part.paths]
    sheets = tuple(f"{name} [" for name in names)
    return (edit for edit in unsaved(store) if edit.file in names or edit.file.startswith(sheets))


def _save(
    part: Part, selection: Selection, store: Store, edits: list[Edit], result: SaveResult
) -> None:
    reason = "the file no longer has the sheet or the language that was edited"
    documents: dict[str, Document] = {}
    try:
        documents = {name_in(store, d.name): d for d in read_part(part, selection)}
    except InputError as error:
        reason = f"{error.problem}. {error.cure}"
    by_path: defaultdict[Path, dict[write_back.Edit, Edit]] = defaultdict(dict)
    for edit in edits:
        if document := documents.get(edit.file):
            plain = write_back.Edit(
                document.name, edit.languages, edit.segment, edit.source, edit.before, edit.after
            )
            by_path[document.path][plain] = edit
        else:
            result.kept.append(KeptEdit(edit.id, edit.file, edit.segment, edit.after, reason))
    for path, own in by_path.items():
        done = write_back.write_back(part, selection, path, list(own))
        if saved := tuple(edit.id for plain, edit in own.items() if plain not in done.refused):
            record(store, Saved(edits=saved))
        result.saved += len(saved)
        result.backups += [done.backup] if done.backup else []
        result.kept += [
            KeptEdit(own[plain].id, plain.document, plain.segment, plain.after, why)
            for plain, why in done.refused.items()
        ]
