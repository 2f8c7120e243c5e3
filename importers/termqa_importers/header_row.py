"""Finds the header row of a table, and the columns of two languages in it."""

from collections.abc import Callable
from itertools import islice

from msgspec import Struct

from termqa_importers.column_roles import Column, Role, read_headings
from termqa_importers.errors import InputError
from termqa_importers.languages import direction_among, serving
from termqa_importers.records import Languages
from termqa_importers.tables import Row, Table, has_several

_HEADER_ROWS = 30
TEXTS: tuple[Role, ...] = ("source", "target", "reference", "mt", "term")


class Header(Struct, frozen=True):
    """A table's columns, and the `row` that heads them: 0 if it has none."""

    table: Table
    row: int
    columns: list[Column]

    @property
    def has_headings(self) -> bool:
        return any(column.heading for column in self.columns)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def named(self, name: str) -> list[Column]:
        wanted = name.strip().casefold()
        by_heading = [column for column in self.columns if column.heading.casefold() == wanted]
        return by_heading or [column for column in self.columns if column.role == wanted]

    @property
    def languages(self) -> list[str]:
        """List the text columns' languages: the source's first, and the target's last."""
        texts = sorted(self.having(*TEXTS), key=lambda c: {"source": 0, "term": 1}.get(c.role, 2))
        return list(dict.fromkeys(column.language for column in texts if column.language))

    def error(self, problem: str, cure: str) -> InputError:
        headings = ", ".join(column.heading for column in self.columns if column.heading)
        problem = f"{problem} (the columns are {headings})" if headings else problem
        return InputError(self.table.path, problem, cure, self.table.place(self.row or 1))

    def sides(self, wanted: Languages) -> tuple[list[Column], list[Column]]:
        """The columns that could be the source, and those that could be the target."""
        if len(self.languages) > 1:
            source, target = direction_among(self.languages, wanted, self.error).pair
            sources = [c for c in self.having(*TEXTS) if c.language == source]
            return sources, [c for c in self.having(*TEXTS) if c.language == target]
        terms = self.having("term")
        sources = self.having("source") or terms[:1]
        targets = self.having("target", "reference", "mt")
        return sources, targets or [column for column in terms if column not in sources]


def worth_reading(
    headers: list[Header], wanted: Languages
) -> tuple[list[Header], list[tuple[Table, str]]]:
    """The headers of the tables that matter, and the other tables with what is wrong with each."""
    left_out = []
    reasons: dict[str, Callable[[Header], bool]] = {
        "is hidden": lambda header: header.table.hidden,
        # Beside sheets that have a header, one without is a cover page or the like.
        "has no header": lambda header: not header.has_headings,
        "is in other languages": lambda header: (
            not all(serving(tag, header.languages) for tag in wanted.pair)
            if len(header.languages) > 1
            else all(wanted.pair) and not all(serving(tag, wanted.pair) for tag in header.languages)
        ),
    }
    for reason, applies in reasons.items():
        if not all(map(applies, headers)):
            left_out += [(header.table, reason) for header in headers if applies(header)]
            headers = [header for header in headers if not applies(header)]
    return headers, left_out


def first_rows(table: Table) -> list[Row]:
    filled = (row for row in table.rows() if "".join(row[1]).strip())
    return list(islice(filled, _HEADER_ROWS))


def find_header(
    table: Table,
    rows: list[Row],
    heading: str = "",
    columns_of: Callable[[list[str], list[str]], list[Column]] = read_headings,
) -> Header:
    """The row that names two sides, or that has the heading which the user asked for.

    A title may name languages too, so "Source" and "Target" on the next row win.
    """
    best = None
    for number, cells in rows:
        header = Header(table, number, columns_of(cells, rows[-1][1]))
        sides = {(column.role, column.language) for column in header.having(*TEXTS)}
        if best and not (header.having("source", "target") and len(sides) > 1):
            break
        if len(sides) > 1 or (heading and header.named(heading)):
            best = header
    return best or by_position(table, rows)


def is_content(cells: list[str], width: int) -> bool:
    """Tell a row from a title, which is narrower or has a label such as "Client:"."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) >= width and not filled[0].endswith(":")


def by_position(table: Table, rows: list[Row]) -> Header:
    """Take the columns for source and target, perhaps after a column of numbers."""
    # A title may lie in a column of its own.
    rows = [row for row in rows if has_several(row[1])] or rows
    used = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell.strip()})
    first = [cells[used[0]].strip() for _, cells in rows if len(cells) > max(used[0], 1)]
    is_numbered = len(used) > 2 and all(cell.isdigit() for cell in first[1:] or first)
    roles: list[Role] = ["id", "source", "target"] if is_numbered else ["source", "target"]
    roles += ["other"] * len(used)
    return Header(table, 0, [Column(index, roles[n]) for n, index in enumerate(used)])
