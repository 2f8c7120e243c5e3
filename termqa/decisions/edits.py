"""The edits in a store that are not yet in their files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from termqa.decisions.records import Edit
from termqa.decisions.store import Store
from termqa.messages import command
from termqa_importers.saving import relative_path

NOT_SAVED = "not in the file yet"


def name_in(store: Store, file: Path) -> str:
    """As seen from the store, so that a job can move together with it."""
    return relative_path(file, store.path.parent)


def unsaved(store: Store) -> list[Edit]:
    return [decision for decision in store.in_force() if isinstance(decision, Edit)]


def orphans(store: Store) -> list[Edit]:
    """The unsaved edits whose file has gone, or has another name."""
    edits = unsaved(store)
    gone = {name for name in {e.file for e in edits} if not (store.path.parent / name).exists()}
    return [edit for edit in edits if edit.file in gone]


def reminders(files: Sequence[Path], stores: Sequence[Store]) -> Iterator[str]:
    """Warnings for the files that are not as their editor left them."""
    for store in stores:
        yield from store.warnings
        for name, count in Counter(edit.file for edit in orphans(store)).items():
            yield f"{name} has gone, and {_edits(count)} unsaved. Run “termqa save NEW-NAME”."
        counts = Counter(edit.file for edit in unsaved(store))
        for file in files if counts else ():
            if count := counts[name_in(store, file)]:
                save = command("termqa", "save", file)
                yield f"{file}: {_edits(count)} {NOT_SAVED}. Run “{save}”."


def _edits(count: int) -> str:
    return "1 edit is" if count == 1 else f"{count} edits are"
