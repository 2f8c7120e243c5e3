"""Tells a remark or a definition that stands in a term's place from a term."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from termqa.banks.parsing.notes import is_instruction, is_remark
from termqa_importers.banks.records import Entry, Term
from termqa_importers.banks.synonyms import outside_brackets, split_outside_brackets, split_synonyms

_BEFORE_A_REMARK = re.compile(
    r"[;\n]| [–—-] |: |,? (?=NOT |PAS |NICHT )|(?<=[^\W\d]{4})\. (?=[A-ZÀ-Þ])"
)
_BRACKETED = re.compile(r"\([^()]*\)")
# The links and emphasis of reStructuredText and Markdown.
_MARKUP = re.compile(
    r"`([^`<>]+?) <[^`<> ]+>`_{1,2}|\[([^\[\]]+)\]\(https?://[^ )]+\)"
    r"|(?<![\w*`])(?P<mark>\*{1,2}|`{1,2})([^\s*`](?:[^*`]*[^\s*`])?)(?P=mark)(?![\w*`])"
)
# A few words, and then a clause that is too long for a synonym.
_RUN_ON = re.compile(r"((?:[^\s,;|]+ ){0,2}[^\s,;|]+)(?:,|(?<=_)\.) (?:[^\s,;|/_]+ ){4,}")
SAME = frozenset({"=", "same", "idem", "id.", "ibid."})
_MOST_WORDS_OF_A_TERM = 12
_LONGEST = 2000


def is_a_dictionary(entries: Sequence[Entry]) -> bool:
    """Whether the second side of a bank mostly explains the first, and does not translate it."""
    sample = [
        sides_in_file(entry) for entry in entries[:: 1 + len(entries) // 200] if not entry.settled
    ]
    pairs = [(first[0].text, second[0].text) for first, second in sample if first and second]
    return len(pairs) > 2 and 2 * sum(_explains(*pair[::-1]) for pair in pairs) > len(pairs)


def as_definition(entry: Entry) -> Entry:
    first, second = sides_in_file(entry)
    text = " ".join(term.text for term in second)
    return with_sides(replace(entry, definition=text or entry.definition), first, ())


def with_remarks_apart(entry: Entry) -> Entry:
    """The entry with only terms on its two sides, and all else in its notes."""
    first, second = (tuple(map(_without_markup, side)) for side in sides_in_file(entry))
    if len(first) == len(second) == 1 and second[0].status == "preferred":
        second = (_without_run_on_remark(second[0], first[0].text),)
        term, text = first[0].text, second[0].text
        # "do not use → ne pas utiliser" is a pair like any other, and so is "ban → interdit".
        start = _first_clause(text) or text.strip("()")
        is_order = " " in text and is_instruction(start) and not is_instruction(term)
        if text.lower() in SAME and term.lower() not in SAME:
            return with_sides(entry, (replace(first[0], status="keep"),), ())
        if is_order or (_explains(text, term) and not _are_names(term, text)):
            note = "; ".join(filter(None, [text, second[0].note, entry.note]))
            entry, second = replace(entry, note=note), ()
    return with_sides(entry, _apart(first), _apart(second))


def sides_in_file(entry: Entry) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """An entry's two sides, in the order of the file."""
    return (entry.target, entry.source) if entry.turned else (entry.source, entry.target)


def with_sides(entry: Entry, first: tuple[Term, ...], second: tuple[Term, ...]) -> Entry:
    source, target = (second, first) if entry.turned else (first, second)
    return replace(entry, source=source, target=target)


def _without_markup(term: Term) -> Term:
    if len(term.text) > _LONGEST or not any(sign in term.text for sign in "*`["):
        return term
    return replace(
        term, text=_MARKUP.sub(lambda found: found[1] or found[2] or found[4], term.text)
    )


def _without_run_on_remark(translation: Term, term: str) -> Term:
    """Makes a note of a clause after a comma. A name or a long term may well have one."""
    is_short = term.islower() and term.count(" ") < 2 and "," not in term
    run_on = is_short and _RUN_ON.match(outside_brackets(translation.text[:_LONGEST]))
    if not run_on or not translation.text[0].islower():
        return translation
    head, rest = translation.text[: run_on.end(1)], translation.text[run_on.end(1) + 2 :]
    return Term(head, translation.status, "; ".join(filter(None, [rest, translation.note])))


def _first_clause(text: str) -> str:
    return split_outside_brackets(_BEFORE_A_REMARK, _BRACKETED.sub("", text[:_LONGEST]))[0].strip()


def _apart(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(part for term in terms for part in _without_remark(term))


def _without_remark(term: Term) -> list[Term]:
    """Makes a note of a remark after the last synonym: "société – only for a company"."""
    for mark in _BEFORE_A_REMARK.finditer(outside_brackets(term.text[:_LONGEST])):
        head, rest = term.text[: mark.start()].strip(), term.text[mark.end() :].strip()
        clause = _first_clause(rest)
        if (
            head
            and " " in clause
            and (mark[0] == ". " or is_remark(clause) or _is_prose(clause, head))
        ):
            *earlier, last = split_synonyms(head)
            note = "; ".join(filter(None, [rest, term.note]))
            return [*(replace(term, text=text) for text in earlier), Term(last, term.status, note)]
    return [term]


def _explains(text: str, term: str) -> bool:
    """Whether it is prose from its start, and not a translation with a remark after it."""
    if not _is_prose(text, term):
        return False
    start = _first_clause(text)
    return len(start.split()) > 4 + len(term.split()) or len(start) + 2 > len(text)


def _are_names(term: str, text: str) -> bool:
    """Whether a long text is the official form of a name. A definition is more like a sentence."""
    words = [word for word in term.split() if len(word) > 3]
    is_name = len(words) > 1 and all(word[0].isupper() for word in words)
    # A shorter first word is an article.
    starts_with_noun = text[0].isupper() and len(text.split()[0]) > 3
    return is_name and starts_with_noun and "." not in text and not is_remark(text)


def _is_prose(text: str, term: str) -> bool:
    """Whether it is far too long for a translation. Bytes give a Chinese character its weight."""
    if text.count(" ") < 4:
        return False
    outside = outside_brackets(text[:_LONGEST])
    longest = max(re.split(r"[;|\n/]", _BRACKETED.sub("", text[:_LONGEST])), key=len)
    times = len(longest.encode(errors="replace")) / max(1, len(term.encode(errors="replace")))
    if re.search(r"\w{3}\W?\.$", outside[-9:]) and not term.endswith((".", "。")):
        return times > 2.5
    return len(longest.split()) > _MOST_WORDS_OF_A_TERM and times > 4 and not term.isupper()
