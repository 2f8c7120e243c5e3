"""The edits in a store that are not yet in their files."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from termqa.decisions.records import Edit
from termqa.decisions.store import Store, open_store, store_path


def name_in(store: Store, document: str) -> str:
    """As seen from the store, so that a job can move together with it."""
    try:
        return Path(os.path.relpath(document, store.path.parent)).as_posix()
    except ValueError:
        # Windows has no way from one drive to another.
        return Path(document).absolute().as_posix()


def unsaved(store: Store) -> list[Edit]:
    return [decision for decision in store.in_force() if isinstance(decision, Edit)]


def reminders(documents: Iterable[tuple[str, Path]], decisions: Path | None) -> Iterator[str]:
    """Warnings for the documents, each with its file, that are not as their editor left them."""
    stores: dict[Path, tuple[Store, list[Edit]]] = {}
    for name, path in documents:
        if (place := store_path(path, decisions)) not in stores:
            store = open_store(place)
            stores[place] = store, unsaved(store)
            yield from store.warnings
        store, edits = stores[place]
        if count := sum(edit.file == name_in(store, name) for edit in edits):
            what = "1 edit is" if count == 1 else f"{count} edits are"
            yield f"{name}: {what} not in the file yet. Run “termqa save”."
