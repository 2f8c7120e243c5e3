"""Tables whose rows name their own languages: a pair to a row, or one term to a row."""

import re
from collections import defaultdict

from msgspec.structs import replace

from termqa_importers.banks.records import BANS, Entry, Term
from termqa_importers.banks.rows import RowReader, joined
from termqa_importers.banks.statuses import is_tick
from termqa_importers.banks.term_columns import Layout, TermColumn, cell_at, read_bank_headings
from termqa_importers.column_roles import Column, Role
from termqa_importers.errors import InputError
from termqa_importers.header_row import TEXTS, Header
from termqa_importers.languages import (
    LacksLanguagesError,
    Refusal,
    base_language,
    direction_among,
    is_well_known,
    language_tag,
    loose_tag,
    same_direction,
    serving,
)
from termqa_importers.records import Languages
from termqa_importers.tables import Row, Table, column_letters, has_several

Part = tuple[Header, list[Row]]
_CODE = re.compile(r"[a-z]{2}(?:[-_][a-z0-9]{2,4})?", re.IGNORECASE)
_TAKEN: tuple[Role, ...] = (*TEXTS, "concept", "language")
_FEWEST_ROWS, _SAMPLED, _MOST_COLUMNS = 2, 100, 100
_ENTRY_ID = re.compile(r"(?:entry|term entry|iate)[ _]?(?:id|number|no\.?)?", re.IGNORECASE)


def header_by_codes(found: Header, rows: list[Row]) -> Header | None:
    """Know two columns of languages' codes by their content, as DeepL's files have no header.

    `found` is the row that looked most like one.
    """
    rows = [row for row in rows if has_several(row[1])]
    width = max((len(cells) for _, cells in rows), default=0)
    for index in range(width - 1 if width > 3 and not found.having("language") else 0):
        coded = [number for number, cells in rows if _are_codes(cells[index : index + 2])]
        # A lone row may well be a header: "id, note, en, de".
        is_header = len(rows) == 1 and len(found.having("other")) < 2
        if is_header or 2 * len(coded) <= sum(number != found.row for number, _ in rows):
            continue
        # A header that names its languages so has no other row like it.
        if coded == [found.row] and rows[1:]:
            continue
        if 0 < found.row < coded[0]:
            columns = list(found.columns)
            columns[index : index + 2] = [Column(index + n, "language") for n in (0, 1)]
            return replace(found, columns=columns)
        roles: list[Role] = ["source", "target", *["other"] * width]  # type: ignore[list-item]
        roles[index:index] = ["language", "language"]
        return Header(found.table, rows[0][0] - 1, [Column(i, roles[i]) for i in range(width)])
    return None


def _are_codes(cells: list[str]) -> bool:
    """Whether cells name two languages. "ja, no" are more likely two answers."""
    codes = [cell.strip() for cell in cells]
    return len({loose_tag(c) for c in codes if _is_code(c)}) == 2 and not all(map(is_tick, codes))


def header_of_lone_terms(table: Table, rows: list[Row]) -> Header | None:
    """Know a table with one term to a row, its language, and the id of its concept, as IATE's."""
    for position, (number, cells) in enumerate(rows):
        if sum(map(bool, cells)) < 3:
            continue
        header = Header(table, number, read_bank_headings(cells, rows[-1][1]))
        terms, languages = header.having(*TEXTS), header.having("language")
        ids = header.having("concept")
        ids += [c for c in header.columns if _ENTRY_ID.fullmatch(c.heading)]
        ids += [c for c in header.columns if c.heading.lower() == "id"]
        if len(terms) == len(languages) == 1 and ids and not terms[0].language:
            tags = [loose_tag(cell_at(row[1], languages[0].index)) for row in rows[position + 1 :]]
            if 2 * sum(map(bool, tags)) >= len(tags):
                columns = [replace(c, role="concept") if c == ids[0] else c for c in header.columns]
                return replace(header, columns=columns)
    return _lone_terms_by_content(table, rows)


def _lone_terms_by_content(table: Table, rows: list[Row]) -> Header | None:
    """Know such a table whatever its headings: the rows with one id are in different languages."""
    rows = [row for row in rows if has_several(row[1])]
    # The first row may be a header.
    body = [cells for _, cells in rows[1:]]
    width = min(max(map(len, body), default=0), _MOST_COLUMNS)
    columns = [[cell_at(cells, index) for cells in body] for index in range(width)]
    coded = [index for index, cells in enumerate(columns) if _are_languages(cells)]
    if len(coded) != 1 or len(body) < _FEWEST_ROWS:
        return None
    [language] = coded
    number, first = rows[0]
    is_headed = not _is_language(cell_at(first, language))
    if not is_headed:
        columns = [[cell_at(first, index), *cells] for index, cells in enumerate(columns)]
    others = [index for index in range(width) if index != language]
    concept = next((i for i in others if _are_ids(columns[i], columns[language])), None)
    texts = [i for i in others if i != concept and all(columns[i]) and _are_terms(columns[i])]
    # With two columns of terms, it is a pair to a row.
    if concept is None or len(texts) != 1:
        return None
    headings = [cell_at(first, index) * is_headed for index in range(max(width, len(first)))]
    roles: dict[int, Role] = {concept: "concept", language: "language", texts[0]: "term"}
    named = [
        Column(c.index, roles.get(c.index, "other" if c.role in _TAKEN else c.role), c.heading)
        for c in read_bank_headings(headings, [])
    ]
    return Header(table, number if is_headed else number - 1, named)


def _is_code(cell: str) -> bool:
    return bool(_CODE.fullmatch(cell)) and is_well_known(loose_tag(cell))


def _is_language(cell: str) -> bool:
    return _is_code(cell) or is_well_known(language_tag(cell))


def _are_languages(cells: list[str]) -> bool:
    """Whether cells name their rows' languages. In a glossary of languages, each comes once."""
    is_repeated = 2 * len({*cells}) <= len(cells) + 1
    named = list(filter(_is_language if is_repeated else _is_code, cells))
    return len({*named}) > 1 and 4 * len(named) > 3 * len(cells)


def _are_ids(cells: list[str], languages: list[str]) -> bool:
    """Whether cells have digits, and most are shared by rows in several languages."""
    # An id may be written on its concept's first row only.
    ids = cells[:1]
    for cell in cells[1:]:
        ids.append(cell or ids[-1])
    has_digits = all(re.search(r"\d", cell) for cell in ids)
    return has_digits and 2 * len({*zip(ids, languages, strict=True)}) > 3 * len({*ids})


def _are_terms(cells: list[str]) -> bool:
    return 4 * len({cell for cell in cells if re.search(r"[^\W\d]", cell)}) > 3 * len(cells)


def refuse_unclear_languages(header: Header, rows: list[Row], wanted: Languages) -> None:
    """Refuse a table with no known heading and a column of languages, as it would give junk."""
    if header.has_headings or header.having("language"):
        return
    for column in header.columns:
        cells = [cell_at(cells, column.index) for _, cells in rows[1:_SAMPLED]]
        if len({*cells}) == len(cells) or not _are_languages(cells):
            continue
        # Beside the terms, "IT" and "HR" may be subjects.
        if column.role in TEXTS or serving(wanted.target or "en", {*map(loose_tag, cells)} - {""}):
            problem = (
                f"column {column_letters(column.index)} names languages, but nothing shows"
                " which terms belong together"
            )
            cure = (
                "Head the columns “Concept ID”, “Language” and “Term”, with one number for the rows"
                " of a concept; or give each language a column"
            )
            raise header.error(problem, cure)


def has_lone_terms(header: Header) -> bool:
    return bool(header.having("concept")) and (
        len(header.having(*TEXTS)) == len(header.having("language")) == 1
    )


def concepts_of_rows(
    header: Header, rows: list[Row], wanted: Languages
) -> tuple[list[Entry], Languages, list[Row]]:
    """Join the rows of each concept. Also give the rows whose language cannot be told."""
    [term], [language] = header.having(*TEXTS), header.having("language")
    concept = header.having("concept")[0]
    groups: defaultdict[str, defaultdict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    name, offered, unknown = "", dict[str, None](), []
    for row in rows:
        # An id may be written on its concept's first row only.
        name = cell_at(row[1], concept.index) or name
        if tag := loose_tag(cell_at(row[1], language.index)):
            offered[tag] = None
            groups[name][tag].append(row)
        else:
            unknown.append(row)
    tags = list(offered)
    if len(tags) < 2:
        raise header.error("its terms are not in two languages", "Export it again with both")
    languages = direction_among(tags, wanted, _refusal(header, tags))
    turned = tags.index(languages.source) > tags.index(languages.target)
    fields = [column for column in header.columns if column not in (term, language, concept)]
    reader = RowReader(Layout(header, [TermColumn(term, fields)], [], [], languages, False), [])
    entries = []
    for name, by_language in groups.items():
        sides = [_rows_in(tag, by_language, languages) for tag in languages.pair]
        first = min((side[0][0] for side in by_language.values() if side), default=0)
        location = f"{header.table.location(first)} (id {name})"
        source, target = ([reader.entry(location, cells) for _, cells in side] for side in sides)
        if source or target:
            terms = {"source": _terms(source), "target": _terms(target)}
            entries.append(replace(joined(source + target), turned=turned, **terms))
    return entries, languages, unknown


def _rows_in(tag: str, by_language: dict[str, list[Row]], languages: Languages) -> list[Row]:
    """Get a concept's rows in a language: for fr-CA, perhaps those for all French."""
    plain = base_language(tag)
    return by_language.get(tag if tag in by_language or plain in languages.pair else plain, [])


def _terms(entries: list[Entry]) -> tuple[Term, ...]:
    """A concept's terms all name one thing, so a banned one still means it in a source."""
    terms = (term for entry in entries for term in entry.source)
    return tuple(replace(t, status="deprecated") if t.status in BANS else t for t in terms)


def parts_by_languages(
    header: Header, rows: list[Row], wanted: Languages
) -> tuple[list[Part], list[Row]]:
    """Group the rows that are in the wanted languages by their direction. Also give the others."""
    columns = header.having("language")
    groups: defaultdict[Languages, list[Row]] = defaultdict(list)
    for row in rows:
        groups[_languages_of(row[1], columns)].append(row)
    # One language that is said of no side could be either's.
    if len(columns) == 1 and not _side_of(columns[0]) and len(groups) < 2:
        return [(header, rows)], []
    fitting = [
        pair
        for pair in groups
        if same_direction(pair, wanted) or same_direction(pair.reversed, wanted)
    ]
    refusal = _refusal(header, [" to ".join(filter(None, pair.pair)) for pair in groups])
    if groups and not fitting:
        asked = " to ".join(tag or "?" for tag in wanted.pair)
        error = refusal(f"no row is {asked}", "Use a bank in the job's languages")
        raise LacksLanguagesError(*error.args)
    # Of several regions, or of several languages where none is wanted, only one can serve.
    for side in (0, 1):
        ahead = {pair: pair if same_direction(pair, wanted) else pair.reversed for pair in fitting}
        offered = {pair.pair[side]: None for pair in ahead.values()}
        tags = serving(wanted.pair[side], offered)
        if len(named := list(filter(None, tags))) > 1:
            option = ("--source-lang", "--target-lang")[side]
            raise refusal(
                "there are several languages", f"Choose {' or '.join(named)} with {option}"
            )
        # Rows for all English serve en-US too, and those for en-US all English if it has no rival.
        regions = [tag for tag in offered if "-" in tag]
        tags += regions if len(regions) == 1 and "-" not in wanted.pair[side] else []
        tags += ["", *map(base_language, tags)]
        fitting = [pair for pair in fitting if ahead[pair].pair[side] in tags]
    others = sorted(row for pair, group in groups.items() if pair not in fitting for row in group)
    return [(_in_languages(header, pair), groups[pair]) for pair in fitting], others


def _refusal(header: Header, offered: list[str]) -> Refusal:
    def refusal(problem: str, cure: str) -> InputError:
        return InputError(header.table.path, f"{problem} (its rows are {', '.join(offered)})", cure)

    return refusal


def _side_of(column: Column) -> Role | None:
    heading = column.heading.lower()
    if re.search("source|src|quell|ausgang|orig", heading):
        return "source"
    return "target" if re.search("target|tgt|trg|ziel|cible|destino|transl", heading) else None


def _languages_of(cells: list[str], columns: list[Column]) -> Languages:
    usual: list[Role] = ["source", "target"] if columns[1:] else ["target"]
    tags = {
        _side_of(column) or side: loose_tag(cell_at(cells, column.index))
        for column, side in zip(columns, usual, strict=False)
    }
    return Languages(tags.get("source", ""), tags.get("target", ""))


def _in_languages(header: Header, languages: Languages) -> Header:
    if len(header.languages) > 1:
        return header
    sides = zip(header.sides(Languages()), languages.pair, strict=True)
    tags = {column: tag for side, tag in sides for column in side}
    columns = [replace(c, language=c.language or tags.get(c, "")) for c in header.columns]
    return replace(header, columns=columns)
