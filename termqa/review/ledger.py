"""The decision stores of a review, which another review may be adding to."""

from collections.abc import Iterator
from pathlib import Path

from termqa.decisions.edits import name_in
from termqa.decisions.records import Decision, Edit
from termqa.decisions.store import Store, open_store, record, store_path
from termqa.jobs.saving import edit_of
from termqa.review.job import Job
from termqa.review.records import Unit
from termqa_importers.errors import reading


class Ledger:
    """Stores are known by their resolved paths, since a bank and a job may share one."""

    def __init__(self, job: Job) -> None:
        self._job = job
        chosen = job.setup.banks.decisions
        self.of_places = [store_path(own.path, chosen).resolve() for own in job.result.places]
        self.of_banks = [store_path(path, chosen).resolve() for path in job.setup.banks.paths]
        self.stores = {path: Store(path, [], []) for path in self.of_places + self.of_banks}
        self._sizes = dict.fromkeys(self.stores, 0)
        self._units: dict[str, Unit | None] = {}

    def reread(self) -> bool:
        """Whether any has changed."""
        has_changed = False
        for path, known in self._sizes.items():
            with reading(path):
                size = path.stat().st_size if path.exists() else 0
            if size != known:
                self.stores[path], self._sizes[path], has_changed = open_store(path), size, True
        return has_changed

    def add(self, decisions: list[tuple[Path, Decision]]) -> None:
        for path, store in self.stores.items():
            if own := [decision for place, decision in decisions if place == path]:
                record(store, *own)

    def in_force(self) -> Iterator[tuple[Path, Decision]]:
        return ((path, d) for path, store in self.stores.items() for d in store.in_force())

    def edit(self, unit: Unit, text: str) -> Edit:
        return edit_of(self.stores[self.of_places[unit.place]], unit.passage, text)

    def unit_of(self, path: Path, edit: Edit) -> Unit | None:
        if edit.id not in self._units:
            self._units[edit.id] = self._find(self.stores[path], edit)
        return self._units[edit.id]

    def _find(self, store: Store, edit: Edit) -> Unit | None:
        """As a save would: by its number, or by its neighbours if the numbers have changed."""
        is_orphan = not (store.path.parent / edit.file).exists()
        column = self._job.setup.selection.target.casefold()
        if column and edit.options.target and column != edit.options.target.casefold():
            return None
        alike = [
            unit
            for unit in self._job.by_source.get(edit.source, ())
            if self.of_places[unit.place] == store.path
            and (unit.passage.sheet, unit.passage.languages) == (edit.sheet, edit.languages)
        ]
        names = {path: name_in(store, path) for path in {unit.passage.path for unit in alike}}
        alike = [unit for unit in alike if is_orphan or names[unit.passage.path] == edit.file]
        between = [unit for unit in alike if unit.passage.neighbours == edit.neighbours]
        # Another file may well have the same sentence, but hardly between the same two.
        alike = between if is_orphan else between or alike
        named = [unit for unit in alike if unit.passage.segment.id == edit.segment]
        return next((own[0] for own in (named, between) if len(own) == 1), None)
