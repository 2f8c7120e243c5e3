"""What a column's heading says that it holds."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.languages import is_well_known, language_tag, may_be_same

# "term" is text in a language that is not called source or target, and "other" is not read.
Role = Literal[
    "source",
    "target",
    "reference",
    "mt",
    "term",
    "forbidden",
    "status",
    "note",
    "about",
    "id",
    "other",
    # Only in term banks:
    "synonym",
    "grammar",
    "concept",
    "language",
    "subject",
    "client",
    "case",
    "settled",
]

# The first role with a word in the heading wins, so that "Source note" is a note.
_ROLE_WORDS: dict[Role, str] = {
    "status": "status|statut|estado|stato|статус|状态|ステータス|상태",
    "note": "notes?|notas?|comments?|commentaires?|comentarios?|kommentare?|remarks?|remarques?"
    "|anmerkung(?:en)?|bemerkung(?:en)?|hinweise?|observa[tc]ion[es]*|примечани[ея]|комментари[ий]",
    "about": "d[eé]finitions?|definici[oó]n|def|descriptions?|descripci[oó]n|descr?|beschreibung"
    "|meaning|explanation|bedeutung|[ck]ontext[eo]?|ex[ae]mples?|ejemplos?|beispiele?"
    "|значение|определение|описание",
    "forbidden": "forbidden|banned|prohibited|deprecated|obsolete|avoid|do not use|interdits?"
    "|don['’]t use|do not translate as|not approved|rejected|incorrect|wrong|(?:à )?éviter"
    "|à proscrire|ne pas utiliser|ne dites pas|fauti[fv]e?s?|verbotene?|falsch"
    "|nicht verwenden|prohibidos?|no usar|evitar",
    "source": "source|src|original|quelle|quell(?:text|sprache)|ausgangs(?:text|sprache)|origen",
    "target": "target|tgt|trg|translation|translated|[eé]quivalent|cible|traduction"
    "|ziel(?:text|sprache)?|übersetzung|destino|traducción|перевод",
    "reference": "reference",
    "mt": "mt",
}
_TERM = "terme?s?|término|begriff|benennung|термин"
_FILLERS = (
    f"{_TERM}|text[eo]?|word|segment|string|lang|language|langue|preferred|approved|synonym[es]*"
)
# Beside a language these mean its text, but "Source name" may well be a file's.
_NAME = "names?|nom|nombre|label|phrase|expression|entry|value|wording|version"
_CODE = r"(?P<code>[a-z]{2,3}(?:[-_][a-z0-9]{2,4}){0,2})"
_NAME_AND_CODE = re.compile(rf"(?P<name>\w{{4,}})(?: .*?)?[ (\[:–-]+(?<!\w[-_]){_CODE}")
_CODE_AND_NAME = re.compile(
    rf"{_CODE}[\])]?(?: ?[(\[:–]| -)? ?(?<![\w-])(?P<name>\w{{4,}})(?: \(.*)?"
)
_VARIANT = re.compile(r"(?<=\w\w)(?:@\w+|[-_](?:in)?formal)$")
# "source_en", "en_text", "term.en" and "sourceText" are two words each, but "fr_CA" is one.
_BETWEEN_WORDS = re.compile(
    r"(?<=[^\W_]{3})(?:_|\.(?=\w))|[_.](?=[a-z]{3})|(?<=[a-z]{3})(?=[A-Z])|\(s\)"
)
_ID = re.compile(
    r"(?:(?:seg|segment|string|unit|term|text|entry)[ _]?)?(?:id|key|#|n°|n[or]\.|nr|number|numéro)"
)


class Column(Struct, frozen=True):
    index: int
    role: Role
    heading: str = ""
    language: str = ""


def read_headings(headings: list[str], sample: list[str]) -> list[Column]:
    """Give each column its role. `sample` is a row of the table's content."""
    columns = [_column(index, heading.strip()) for index, heading in enumerate(headings)]
    columns = [_as_language_code(column, columns, sample) for column in columns]
    return [_without_rival(column, columns) for column in columns]


def words_in(heading: str) -> str:
    return _BETWEEN_WORDS.sub(" ", heading[:80]).lower().strip()


def language_in(words: str) -> str:
    """Read some words of a heading as a language: "term [de]", "german (germany) de-de"."""
    # gettext has locales such as sr@latin, and WordPress such as de-formal.
    rest = _VARIANT.sub("", _without_fillers(words).replace("@latin", "-latn"))
    for pattern in (_NAME_AND_CODE, _CODE_AND_NAME):
        if (both := pattern.fullmatch(rest)) and is_well_known(tag := language_tag(both["code"])):
            named = language_tag(both["name"])
            # "French (CA)" is no Catalan, and "French (FR)" is that of France.
            if named and may_be_same(named, tag):
                whole = "" if "-" in tag else language_tag(rest)
                return whole if whole and "-x-" not in whole else tag
    tag = language_tag(rest)
    return tag if is_well_known(tag) else ""


def _without_fillers(words: str) -> str:
    return re.sub(rf"\b(?:{_FILLERS})\b", "", words).strip(" ()[]:-")


def _column(index: int, heading: str) -> Column:
    words = words_in(heading)
    if _ID.fullmatch(words):
        return Column(index, "id", heading)
    for role, names in _ROLE_WORDS.items():
        if re.search(rf"\b(?:{names})\b", words):
            rest = re.sub(rf"\b(?:{names})\b", "", words)
            return _with_language(Column(index, role, heading), rest)
    if re.fullmatch(_TERM, words):
        return Column(index, "term", heading)
    named = language_in(re.sub(rf"\b(?:{_NAME})\b", "", words))
    # "Label ID" and "Entry no" are in no language.
    if tag := language_in(words) or ("" if named in ("id", "no") else named):
        return Column(index, "term", heading, tag)
    tag = language_tag(heading) if "-" in heading else ""
    is_locale = is_well_known(tag)
    return Column(index, "term", heading, tag) if is_locale else Column(index, "other", heading)


def _with_language(column: Column, words: str) -> Column:
    """Read the rest of a heading as a language. Other words make it no text column."""
    if tag := language_in(words):
        return replace(column, language=tag)
    is_text = column.role not in ("status", "note", "about", "forbidden")
    return replace(column, role="other") if _without_fillers(words) and is_text else column


def _as_language_code(column: Column, columns: list[Column], sample: list[str]) -> Column:
    """Read id, no and mt as Indonesian, Norwegian and Maltese where a second side is lacking."""
    code = column.heading.lower()
    if code not in ("id", "no", "mt"):
        return column
    texts = [
        other
        for other in columns
        if other is not column
        and other.heading
        and other.role not in ("id", "status", "note", "about")
    ]
    is_numbered = any(
        cell.strip()[-1:].isdigit() for cell in sample[column.index : column.index + 1]
    )
    if len(texts) == 1 and texts[0].language and (code == "mt" or not is_numbered):
        return replace(column, role="term", language=code)
    return replace(column, role="id", language="") if code == "no" and not column.index else column


def _without_rival(column: Column, columns: list[Column]) -> Column:
    """Take "Source language" for a column of codes if it stands beside "Source term"."""
    has_rival = any(other is not column and other.role == column.role for other in columns)
    if has_rival and column.role in ("source", "target") and "lang" in column.heading.lower():
        return replace(column, role="language")
    return column
