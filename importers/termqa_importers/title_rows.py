"""Tells a table's rows of text from its titles, so that none is left out with a mere warning."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from termqa_importers.header_row import TEXTS, Header, first_rows, is_content
from termqa_importers.languages import base_language
from termqa_importers.records import Languages
from termqa_importers.tables import Table

# What a title block calls its lines, as in "Client", "Due date" or "Source language".
_LABEL = re.compile(
    r"(?:\S+ )?(?:project|projet|projekt|proyecto|client|cliente|customer|kunde|job|auftrag|order"
    r"|title|titre|titel|título|subject|date|datum|fecha|deadline|file|fichier|datei|archivo"
    r"|document|version|revision|author|auteur|autor|translator|traducteur|übersetzer|traductor"
    r"|reviewer|contact|languages?|langues?|sprachen?|idiomas?|status|reference|by|on|for)"
    r"(?: (?:name|number|no\.?|id|code|manager|pair))?",
    re.IGNORECASE,
)
_OF_A_TITLE = re.compile(
    r"\b(?:project|projet|projekt|proyecto|translat\w+|traduc\w+|übersetzung\w*|bilingu\w+|review"
    r"|manual|manuel|handbuch|guide|brochure|draft|brouillon|entwurf|confidenti[ae]l|vertraulich"
    r"|export\w*|version|edition|batch|english|anglais|englisch|inglés|gloss?a[ri]\w*|termbase"
    r"|terminolog\w+|lexique|vocabula\w+)\b",
    re.IGNORECASE,
)
_MOST_TITLES = 3
_STOPS = (".", "?", "!", "。")
_LETTER = re.compile(r"[^\W\d_]")
_WORDS_IN_A_SENTENCE = 4
_USUAL_LANGUAGES = frozenset({"en", "fr", "de", "es"})
_COMMON_LANGUAGES = frozenset(
    """af ar az bg bn bs ca cs cy da el et eu fa fi ga gl gu he hi hr hu hy id is it ja ka
    kk km kn ko lt lv mk ml mr ms nb nl no pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur
    vi zh""".split()  # noqa: SIM905
)


def is_text_row(header: Header, wanted: Languages) -> bool:
    """Whether "IT, TI" or "To, An" is more likely a text and its translation than two languages."""
    likely = _USUAL_LANGUAGES.union(map(base_language, wanted.pair))
    texts = header.having(*TEXTS)
    are_codes = (len(c.heading) <= 3 and c.language and c.language not in likely for c in texts)
    if not texts or not all(are_codes):
        return False
    is_rare = any(not c.heading.islower() and c.language not in _COMMON_LANGUAGES for c in texts)
    is_alone = len(texts) == 2 and all(c.role in (*TEXTS, "other", "id") for c in header.columns)
    return (is_rare and is_alone) or bool(text_rows_above(header))


def text_rows_above(header: Header) -> set[int]:
    """Find the segments before the rows that a header heads, as in a file that was sorted whole.

    If there are any, a header of two mere words may be a segment too: "Original", "Traduction".
    """
    headed = [column for column in header.columns if column.heading]
    columns = header.having(*TEXTS) if len(header.having(*TEXTS)) > 1 else headed
    is_sure = len(headed) != 2 or any(c.language or c.heading.lower() == "target" for c in headed)
    rows = first_rows(header.table) if header.row > 1 and headed else []
    above = {number: cells for number, cells in rows if number < header.row}
    numbers, is_block = set(), _is_title_block(above.values())
    for number, cells in above.items():
        texts = [cell for column in columns for cell in cells[column.index : column.index + 1]]
        is_whole = sum(map(bool, map(str.strip, cells))) >= len(headed)
        is_title = is_sure and len(above) <= _MOST_TITLES and _is_a_title(texts)
        if not is_title and has_translation(texts, only_sentences=is_block or not is_whole):
            numbers.add(number)
    return numbers | {header.row} if numbers and not is_sure else numbers


def _is_a_title(cells: list[str]) -> bool:
    """Whether a row starts with no sentence, and speaks of the file or is no translation."""
    texts = [cell.strip() for cell in cells if cell.strip()]
    if not texts or texts[0].endswith(_STOPS):
        return False
    numbers = {frozenset(re.findall(r"\d+", text)) for text in texts}
    is_about_the_file = any(_OF_A_TITLE.search(text[:200]) for text in texts)
    return is_about_the_file or texts[-1].endswith(_STOPS) or len(numbers) > 1


def warnings_about(headers: list[Header], left_out: list[tuple[Table, str]]) -> list[str]:
    """Name the tables that were left out, and say what became of the rows above each header."""
    omissions = [f"{table.path}: {table.name or 'a list'} {reason}" for table, reason in left_out]
    omissions += [
        f"{header.table.path}: {header.table.place(title)} is above the header"
        for header in headers
        if (title := _wide_title(header))
    ]
    return [f"{omission}, so it was left out." for omission in omissions] + [
        f"{header.table.location(header.row)}: this looks like a header, but has text above it. "
        "That was read too."
        for header in headers
        if text_rows_above(header)
    ]


def _wide_title(header: Header) -> int:
    """Find a row that is left out, though it is as wide as the table."""
    if header.row < 2 or not header.has_headings:
        return 0
    width, texts = sum(bool(column.heading) for column in header.columns), text_rows_above(header)
    rows = (row for row in first_rows(header.table) if row[0] < header.row and row[0] not in texts)
    return next((number for number, cells in rows if is_content(cells, width)), 0)


def holds_translations(table: Table) -> bool:
    """Tell a part of the job from a cover page."""
    rows = [cells for _, cells in first_rows(table)]
    is_block = _is_title_block(rows)
    pairs = sum(has_translation(cells, only_sentences=is_block) for cells in rows)
    return 2 * pairs > len(rows) and (pairs > 2 or any(map(has_translation, rows)))


def _is_title_block(rows: Collection[list[str]]) -> bool:
    """Whether enough rows start with a known label for the others' short texts to be labels too."""
    starts = (next(filter(None, map(str.strip, cells))) for cells in rows)
    return 5 * sum(bool(_LABEL.fullmatch(text[:100].rstrip(": "))) for text in starts) >= len(rows)


def has_translation(cells: Sequence[str], only_sentences: bool = True) -> bool:
    """Whether two of a row's texts may be a source and its translation."""
    texts = [cell.strip() for cell in cells if _LETTER.search(cell)]
    return any(_may_translate(*pair, only_sentences) for pair in pairwise(texts))


def _may_translate(source: str, target: str, only_sentences: bool) -> bool:
    if _LABEL.fullmatch(source[:100]) or (source.endswith(":") and not target.endswith(":")):
        return False
    is_sentence = any(
        len(text.split()) >= _WORDS_IN_A_SENTENCE or text.endswith(_STOPS)
        for text in (source, target)
    )
    # In bytes, a text and its translation are of a like length in any script.
    shorter, longer = sorted(len(text.encode(errors="replace")) for text in (source, target))
    return longer <= 3 * shorter + 10 and (is_sentence or not only_sentences)
