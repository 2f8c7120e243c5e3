"""Edits go into the decision store first, and from there into the files."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import UNSET, Struct, UnsetType, convert
from msgspec.structs import replace

from termqa.decisions.edits import name_in, orphans, unsaved
from termqa.decisions.records import Edit, Saved
from termqa.decisions.store import Store, open_store, record, store_path
from termqa.jobs.passages import Passage
from termqa_importers.errors import InputError
from termqa_importers.jobs import write_back
from termqa_importers.jobs.listing import Part, list_job
from termqa_importers.records import Selection

_GONE = "its file has gone; if it has a new name, give that to “termqa save”"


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
    warnings: list[str] = []


def record_edits(
    edits: Mapping[Passage, str], decisions: Path | None, step: str | UnsetType = UNSET
) -> None:
    by_store = defaultdict(list)
    for passage, text in edits.items():
        if text.encode(errors="ignore").decode() != text:
            problem = "the new text has bytes that are no characters"
            place = f"segment {passage.segment.id}"
            raise InputError(passage.file, problem, "Type it again", place)
        by_store[store_path(passage.path, decisions)].append((passage, text))
    for path, own in by_store.items():
        store = open_store(path)
        record(store, *(replace(edit_of(store, passage, text), step=step) for passage, text in own))


def edit_of(store: Store, passage: Passage, text: str) -> Edit:
    segment = passage.segment
    return Edit(
        file=name_in(store, passage.path),
        sheet=passage.sheet,
        segment=segment.id,
        source=segment.source,
        before=segment.target,
        after=text,
        neighbours=passage.neighbours,
        languages=passage.languages,
        options=passage.selection,
    )


def save_edits(
    paths: Sequence[Path], decisions: Path | None, takes_orphans: bool = True
) -> SaveResult:
    """Write the unsaved edits of these files or folders.

    A file that is named also takes the edits of one that has gone, where they fit it.
    """
    result = SaveResult()
    stores: dict[Path, Store] = {}
    for part in list_job(paths, []).parts:
        for path in part.paths:
            place = store_path(path, decisions)
            store = stores[place] = stores.get(place) or open_store(place)
            name = name_in(store, path)
            own = [edit for edit in unsaved(store) if edit.file == name]
            refused = _save(part, path, store, own, result)
            result.kept += [_kept(edit, str(path), reason) for edit, reason in refused.items()]
            if takes_orphans and path in paths:
                _save(part, path, store, orphans(store), result)
    result.warnings = [warning for store in stores.values() for warning in store.warnings]
    for store in stores.values() if takes_orphans else ():
        result.kept += [_kept(edit, edit.file, _GONE) for edit in orphans(store)]
    return result


def _kept(edit: Edit, file: str, reason: str) -> KeptEdit:
    return KeptEdit(edit.id, file, edit.segment, edit.after, reason)


def _save(
    part: Part, path: Path, store: Store, edits: list[Edit], result: SaveResult
) -> dict[Edit, str]:
    """Returns those that were refused, with the reason."""
    by_options: defaultdict[Selection, dict[write_back.Edit, Edit]] = defaultdict(dict)
    for edit in edits:
        by_options[edit.options][convert(edit, write_back.Edit, from_attributes=True)] = edit
    refused: dict[Edit, str] = {}
    for options, own in by_options.items():
        done = write_back.write_back(part, options, path, list(own))
        if saved := tuple(edit.id for plain, edit in own.items() if plain not in done.refused):
            record(store, Saved(edits=saved))
        result.saved += len(saved)
        if done.backup:
            result.backups.append(done.backup)
        refused |= {own[plain]: reason for plain, reason in done.refused.items()}
    return refused
