"""The edits in a store that are not yet in their files."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from termqa.decisions.records import Edit
from termqa.decisions.store import Store, open_store, store_path


def name_in(store: Store, file: Path) -> str:
    """As seen from the store, so that a job can move together with it."""
    try:
        return Path(os.path.relpath(file, store.path.parent)).as_posix()
    except ValueError:
        # Windows has no way from one drive to another.
        return file.absolute().as_posix()


def unsaved(store: Store) -> list[Edit]:
    return [decision for decision in store.in_force() if isinstance(decision, Edit)]


def orphans(store: Store) -> list[Edit]:
    """The unsaved edits whose file has gone, or has another name."""
    edits = unsaved(store)
    gone = {name for name in {e.file for e in edits} if not (store.path.parent / name).exists()}
    return [edit for edit in edits if edit.file in gone]


def reminders(files: Iterable[Path], decisions: Path | None) -> Iterator[str]:
    """Warnings for the files that are not as their editor left them."""
    stores: dict[Path, tuple[Store, Counter[str]]] = {}
    for file in files:
        if (place := store_path(file, decisions)) not in stores:
            store = open_store(place)
            stores[place] = store, Counter(edit.file for edit in unsaved(store))
            yield from store.warnings
            for name, count in Counter(edit.file for edit in orphans(store)).items():
                yield f"{name} has gone, and {_edits(count)} unsaved. Run “termqa save NEW-NAME”."
        store, counts = stores[place]
        if count := counts[name_in(store, file)]:
            yield f"{file}: {_edits(count)} not in the file yet. Run “termqa save”."


def _edits(count: int) -> str:
    return "1 edit is" if count == 1 else f"{count} edits are"
