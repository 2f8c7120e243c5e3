"""Saves edits: into the decision store first, and from there into their files."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, convert

from termqa.decisions import making
from termqa.decisions.records import Edit, Saved
from termqa.decisions.store import Entries, Store, Stores, record
from termqa.messages import Notice, command, count
from termqa_importers.errors import InputError
from termqa_importers.jobs import write_back
from termqa_importers.jobs.listing import Part
from termqa_importers.jobs.passages import Passage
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


def record_edits(edits: Mapping[Passage, str], stores: Stores) -> None:
    entries: Entries = []
    for passage, text in edits.items():
        if text.encode(errors="ignore").decode() != text:
            problem = "the new text has bytes that are no characters"
            place = f"segment {passage.segment.id}"
            raise InputError(passage.file, problem, "Type it again", place)
        store = stores.beside(passage.path)
        entries.append((store, making.edit(store, passage, text)))
    record(entries)


def save_edits(parts: Iterable[Part], stores: Stores, named: Sequence[Path] = ()) -> SaveResult:
    """Write the unsaved edits of some files.

    A file that is `named` also takes the edits of one that has gone, where they fit it.
    """
    result = SaveResult()
    for part in parts:
        for path in part.paths:
            store = stores.beside(path)
            refused = _save(part, path, store, store.unsaved().get(store.name_of(path), []), result)
            result.kept += [_kept(edit, str(path), reason) for edit, reason in refused.items()]
            if path in named:
                _save(part, path, store, _orphans(store), result)
    for store in stores.opened.values():
        result.warnings += store.warnings
        result.kept += [_kept(edit, edit.file, _GONE) for edit in _orphans(store) if named]
    return result


def _orphans(store: Store) -> list[Edit]:
    return [e for name, edits in store.unsaved().items() if store.has_gone(name) for e in edits]


def reminders(files: Sequence[Path], store: Store) -> Iterator[Notice]:
    """Warn of the files that are not as their editor left them."""
    for name, total in Counter(edit.file for edit in _orphans(store)).items():
        cure = "Run “termqa save NEW-NAME”."
        yield Notice("store", f"{name} has gone, with {count(total, 'unsaved edit')}. {cure}")
    unsaved = store.unsaved()
    for file in files if unsaved else ():
        if total := len(unsaved.get(store.name_of(file), ())):
            edits, save = count(total, "edit is", "edits are"), command("termqa", "save", file)
            yield Notice("unsaved", f"{file}: {edits} not in the file yet. Run “{save}”.")


def _kept(edit: Edit, file: str, reason: str) -> KeptEdit:
    return KeptEdit(edit.id, file, edit.segment, edit.after, reason)


def _save(
    part: Part, path: Path, store: Store, edits: list[Edit], result: SaveResult
) -> dict[Edit, str]:
    """Write edits into one file, and return those that were refused, with the reason."""
    by_options: defaultdict[Selection, dict[write_back.Edit, Edit]] = defaultdict(dict)
    for edit in edits:
        by_options[edit.options][convert(edit, write_back.Edit, from_attributes=True)] = edit
    refused: dict[Edit, str] = {}
    for options, by_plain in by_options.items():
        done = write_back.write_back(part, options, path, list(by_plain))
        if saved := tuple(edit.id for plain, edit in by_plain.items() if plain not in done.refused):
            store.record(Saved(edits=saved))
        result.saved += len(saved)
        if done.backup:
            result.backups.append(done.backup)
        refused |= {by_plain[plain]: reason for plain, reason in done.refused.items()}
    return refused
