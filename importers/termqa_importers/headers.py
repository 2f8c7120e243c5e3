"""The header row of a table, and what each column holds."""

import re
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.errors import InputError
from termqa_importers.languages import base_language, best_tag, language_tag
from termqa_importers.records import Languages
from termqa_importers.tables import Row, Table

# The first role with a word in the heading wins, so that "Source note" is a note.
_ROLES = {
    "status": "status|statut|estado|stato",
    "note": "notes?|notas?|comments?|commentaires?|comentarios?|kommentare?|remarks?|remarques?"
    "|anmerkung(?:en)?|bemerkung(?:en)?",
    "about": "d[eé]finitions?|descriptions?|contexte?|ex[ae]mples?",
    "source": "source|src|original|quelle|quelltext|ausgangstext|origen",
    "target": "target|tgt|trg|translation|translated|cible|traduction|ziel|zieltext|übersetzung"
    "|destino|traducción",
    "reference": "reference",
    "mt": "mt",
}
_FILLERS = "terme?s?|término|begriff|benennung|text[eo]?|word|segment|string|language|langue"
_ID = re.compile(r"(?:(?:seg|word|segment|string|unit) ?)?(?:id|key|#|n°|n[or]\.|nr|number|numéro)")
TRANSLATIONS = ("target", "reference", "mt")

_HEADER_ROWS = 30


class Column(Struct, frozen=True):
    index: int
    heading: str = ""
    role: str = ""
    language: str = ""


class Header(Struct, frozen=True):
    """`row` is 0 in a table that has no header."""

    row: int
    columns: tuple[Column, ...]

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def named(self, name: str) -> Column | None:
        wanted = name.strip().casefold()
        by_heading = (c for c in self.columns if c.heading.casefold() == wanted)
        return next(by_heading, None) or next(iter(self.having(wanted)), None)

    def in_language(self, tag: str) -> list[Column]:
        return [column for column in self.columns if column.language == tag]

    def direction(self, wanted: Languages, path: Path) -> Languages:
        """The two of this table's languages that serve the wanted ones, or that it implies."""
        offered = [c.language for c in self.having("source") if c.language] + self.languages
        offered = list(dict.fromkeys(offered))
        source = wanted.source and best_tag(wanted.source, offered, path, "--source-lang")
        others = [tag for tag in offered if tag != source]
        target = wanted.target and best_tag(wanted.target, others, path, "--target-lang")
        source = source or next(tag for tag in offered if tag != target)
        others = [tag for tag in offered if tag != source]
        if not target and len(others) > 1:
            raise InputError(
                path,
                f"the file has several languages ({', '.join(offered)})",
                "Choose two with --source-lang and --target-lang",
            )
        return Languages(source, target or others[0])

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(column.language for column in self.columns if column.language))

    @property
    def listing(self) -> str:
        return ", ".join(column.heading for column in self.columns if column.heading)


def first_rows(table: Table) -> list[Row]:
    filled = (row for row in table.rows() if any(cell.strip() for cell in row[1]))
    return list(islice(filled, _HEADER_ROWS))


def with_headers(
    tables: list[Table], heading: str = ""
) -> tuple[list[tuple[Table, Header | None]], list[str]]:
    """The tables to read, and a warning for each of the others.

    Beside sheets that have a header, one without is a cover page or the like.
    """
    found = [
        (table, _find_header(rows, heading)) for table in tables if (rows := first_rows(table))
    ]
    if not any(header for _, header in found):
        return found, []
    return [(table, header) for table, header in found if header], [
        f"{table.path}: sheet {table.sheet} has no header that names two sides, so it was left out."
        for table, header in found
        if not header
    ]


def _find_header(rows: list[Row], heading: str) -> Header | None:
    """The first row that names two sides, or that has the heading which the user asked for."""
    for number, cells in rows:
        header = Header(number, _columns(cells, rows[-1][1]))
        sides = {
            column.role or column.language for column in header.having("", "source", *TRANSLATIONS)
        } - {""}
        if len(sides) > 1 or (heading and header.named(heading)):
            return header
    return None


def _columns(cells: list[str], sample: list[str]) -> tuple[Column, ...]:
    columns = [_column(index, cell.strip()) for index, cell in enumerate(cells)]
    # The codes of Indonesian, Maltese and Norwegian are also the names of other columns.
    # They are languages only where the table has no second side without them.
    doubtful = [column for column in columns if column.heading.lower() in ("id", "mt", "no")]
    sides = [
        c for c in columns if c not in doubtful and (c.language or c.role in ("source", "target"))
    ]
    for column in doubtful:
        code = column.heading.lower()
        is_numbered = re.search(r"\d$", "".join(sample[column.index : column.index + 1]))
        if (
            len(sides) == 1
            and sides[0].language
            and column is doubtful[-1]
            and not (code == "id" and is_numbered)
        ):
            columns[column.index] = replace(column, role="", language=code)
        elif code == "no" and column.index == 0:
            columns[column.index] = replace(column, role="id", language="")
    return tuple(columns)


def _column(index: int, heading: str) -> Column:
    # "source_en" and "sourceText" are two words each.
    words = re.sub(r"(?<=\w{3})_|(?<=[a-z]{3})(?=[A-Z])", " ", heading[:80]).lower()
    if _ID.fullmatch(words):
        return Column(index, heading, "id")
    role = next((role for role, names in _ROLES.items() if re.search(rf"\b({names})\b", words)), "")
    if role in ("status", "note", "about"):
        return Column(index, heading, role)
    rest = re.sub(rf"\b({_ROLES.get(role, _FILLERS)}|{_FILLERS})\b", "", words).strip(" ()[]:-")
    language = _well_known_language(rest)
    return (
        Column(index, heading, role, language) if language or not rest else Column(index, heading)
    )


def _well_known_language(text: str) -> str:
    """Thousands of other languages have codes and names that are spelled like common words."""
    tag = language_tag(text)
    return tag if len(base_language(tag)) == 2 or base_language(tag) in ("fil", "yue") else ""
