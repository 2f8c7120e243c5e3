"""From the names of checklists, and the rules in termqa.toml, to their items."""

from collections.abc import Sequence
from pathlib import Path

from termqa_importers.checklists.records import Items, Rule
from termqa_importers.checklists.table_checklist import add_tables, item_of
from termqa_importers.delimited import read_delimited
from termqa_importers.errors import InputError, reading
from termqa_importers.tables import TABLES, WORKBOOKS
from termqa_importers.workbooks import read_sheets

_MOST_BYTES = 20_000_000


def read_checklists(paths: Sequence[Path], rules: Sequence[Rule]) -> Items:
    found = Items()
    for path in dict.fromkeys(paths):
        before = len(found.items) + len(found.unusable)
        _add_file(path, found, set())
        if len(found.items) + len(found.unusable) == before:
            raise InputError(path, "the checklist has no rule to run", "Add one, or leave it out")
    for number, rule in enumerate(rules, 1):
        try:
            found.items.append(item_of(rule, "termqa.toml", f"rule {number}"))
        except InputError as error:
            found.unusable.append(error)
    return found


def _add_file(path: Path, found: Items, met: set[Path]) -> None:
    """Read a checklist and those that it inherits, each once."""
    met.add(path.resolve())
    suffix = path.suffix.lower()
    with reading(path):
        if path.stat().st_size > _MOST_BYTES:
            problem = f"it is larger than {_MOST_BYTES // 10**6} MB, which no checklist is"
            raise InputError(path, problem, "Check that it is the right file")
        if suffix in TABLES:
            add_tables(read_sheets(path) if suffix in WORKBOOKS else [read_delimited(path)], found)
        elif suffix in (".xbckl", ".xml"):
            # lxml takes a while to load.
            from termqa_importers.checklists.xbench import add_xbench

            for inherited in add_xbench(path, found):
                if inherited.resolve() not in met:
                    _add_file(inherited, found, met)
        else:
            cure = "Save it as CSV, TSV, .xlsx or .xbckl"
            raise InputError(path, "termqa cannot read this kind of checklist", cure)
