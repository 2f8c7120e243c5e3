"""Compares placeholders, such as %s and {name}."""

import html
import re
from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from termqa.checks.tags.pieces import MOST_FAULTS, Piece, broken_copy, fault, surplus
from termqa.findings import Finding, Severity
from termqa.words.punctuation import punctuation
from termqa_importers.markup import CAT_TAG, PLACEHOLDER, PRINTF, WORD_GOES_ON, essential_markup
from termqa_importers.records import Languages, Segment

PLACEHOLDER_SIGNS = (
    r"%(?:[^\s\0,.)]|\.[\d*]|(?<=<%))",
    r"\{",
    r"\$[\w({]",
    r"&[\w.]{1,40};",
    ":[a-z]",
    "@[a-z]",
    r"\[\[",
    "__[A-Za-z]",
)

# What is `text` only looks like one: a tag, %%, the escapes of an address, a price, a percentage
# with an ending (5%ige), a spreadsheet's cell, and code.
_PLACEHOLDER = re.compile(
    rf"""(?=[%{{$<&`:@\[_])(?:
        (?P<text>\{{\d+\] | %%(?![A-Z]{{2}}) | (?:%[0-9A-F]{{2}}){{2,}}+
          | %[2-7][0-9A-F](?<=[\w/]%..)(?![$.]\w)
          | \$[A-Z]{{1,3}}(?:\d|(?!{WORD_GOES_ON}))
          | (?:(?<=[\d}}])|(?<=\d\s))%-?(?:[a-z][^\W\d]{{2}}|(?<=-)[a-z]|ig)
          | \$\w{{1,40}}\.\$?[A-Z]{{1,3}}\$?\d | (?<!`)``[^`]++`` | :(?:file|samp):`[^`]++`)
      | {PLACEHOLDER} | (?P<entity>&[A-Za-z][\w.]{{1,40}}\w;)
      | \$[1-9](?!(?:[.,]|{WORD_GOES_ON}){WORD_GOES_ON}|\d)\$?
      | (?<!{WORD_GOES_ON}|[`.~!*])__[a-z][A-Za-z\d]{{0,40}}(?:_[A-Za-z\d]{{1,40}}){{0,9}}__
        (?!{WORD_GOES_ON}|[`(])
      | (?<![^\s("'])[:@][a-z][A-Za-z_]{{2,40}}+(?![\w:`-]|\.\w)
    )""",
    re.VERBOSE,
)
_PRINTF = re.compile(PRINTF, re.VERBOSE)
_PARTS = re.compile(r"%(?:(?P<number>\d+)\$|(?P<name>\(\w+\)))?[-+#0]?\d*(?P<type>.*)")
_ARGUMENT = re.compile(r"\{\s?(?:[A-Z]+\()?(\$?[\w-]+)\s?[,()]")
_PLAIN_BRACES = re.compile(r"\{\s?\w+\s?\}")
_BOLD_WORD = re.compile("__[a-z]+__")
_BOLD = re.compile(r"__|\*\*")
_DATE_PART = re.compile(r"%[-#]?[A-Za-z](?![A-Za-z]{2})")
_ONLY_IN_DATES = re.compile(r"%[-#]?[YyBbHIMm](?![A-Za-z])")
_DIGIT = re.compile(r"[%$]\d\$?")
_WHOLE_NUMBER = re.compile(r"%\S*[du]|%L?n")
_SIGN_AFTER = re.compile(r"(?<![$%])(\{\w+\})\s?([$%])")
_LONE_PERCENT = re.compile(r"%(?!\w)")
# As much of a text as is searched again for each of its placeholders.
_FAR = 2000


def placeholder_faults(segment: Segment, languages: Languages) -> Iterator[Finding]:
    source, target = segment.source, segment.target
    wanted, given = placeholders_in(source), placeholders_in(target)
    if [piece.text for piece in wanted] != [piece.text for piece in given]:
        wanted, given = _without_lookalikes(wanted, given, segment, languages)
        yield from _differences(wanted, given, segment)
    if "%%" in source and wanted and (lone := _lone_percent(target)) and not _lone_percent(source):
        yield fault("placeholder", "a per cent sign must be typed twice here: %%", None, lone)


def placeholders_in(text: str) -> list[Piece]:
    return [
        Piece(found[0], found.span(), _key(found[0]))
        for found in _PLACEHOLDER.finditer(text)
        if not (found["text"] or (found["entity"] and html.unescape(found[0]) != found[0]))
    ]


def _key(placeholder: str) -> str:
    """A placeholder without what a translation may change: spaces, a width, a style of date."""
    if _PRINTF.fullmatch(placeholder) and (parts := _PARTS.fullmatch(placeholder)):
        argument = f"{parts['number']}$" if parts["number"] else parts["name"] or ""
        return "%" + argument + re.sub(r"(?<=\*)\d+\$", "", parts["type"]).replace("i", "d")
    # Fluent and templates allow spaces inside braces, and Python, Java and C# do not.
    if _PLAIN_BRACES.fullmatch(placeholder):
        return placeholder
    argument = _ARGUMENT.match(placeholder)
    return f"{{{argument[1]}}}" if argument else "".join(placeholder.split())


def _lone_percent(text: str) -> Piece | None:
    signs = _LONE_PERCENT.finditer(_PLACEHOLDER.sub(lambda found: " " * len(found[0]), text))
    return next((Piece("%", sign.span(), "") for sign in signs), None)


def _without_lookalikes(
    wanted: list[Piece], given: list[Piece], segment: Segment, languages: Languages
) -> tuple[list[Piece], list[Piece]]:
    """Leave out the formats of dates, which are translated, and percentages and prices."""
    source = segment.source
    if _ONLY_IN_DATES.search(source) and len(_DATE_PART.findall(source)) > 1:
        wanted, given = ([p for p in s if not _DATE_PART.match(p.text)] for s in (wanted, given))
    wanted = [piece for piece in wanted if not _is_an_amount(piece, segment, languages)]
    # These count only after a space, and a translation may have them after anything.
    wanted = [p for p in wanted if p.text[0] not in ":@" or p.text not in segment.target[:_FAR]]
    given = [p for p in given if p.text[0] not in ":@" or p.text not in source[:_FAR]]
    # Markdown's __bold__ looks like one, and is translated.
    if len(_BOLD.findall(segment.target)) >= len(_BOLD.findall(source)):
        wanted, given = (
            [p for p in s if not _BOLD_WORD.fullmatch(p.text)] for s in (wanted, given)
        )
    wanted, given = _without_signs(wanted, segment.target), _without_signs(given, source)
    keys = {piece.key for piece in wanted}
    signs = {piece.text[0] for piece in wanted if _DIGIT.fullmatch(piece.text)}

    def is_meant(piece: Piece) -> bool:
        if _DIGIT.fullmatch(piece.text):
            return piece.text[0] in signs and f"{piece.text[1]}%" not in source[:_FAR]
        if piece.text[0] in ":@":
            return any(key[0] in ":@" for key in keys)
        # With none in the source, only what can be nothing else counts.
        return bool(wanted or essential_markup(piece.text))

    return wanted, [piece for piece in given if piece.key in keys or is_meant(piece)]


def _without_signs(pieces: list[Piece], other_side: str) -> list[Piece]:
    """Read ${price} as {price} where the other side has "{price} $", and so with per cent."""
    moved = {sign + name for name, sign in _SIGN_AFTER.findall(other_side)}
    return [replace(p, key=p.key[1:]) if p.text in moved else p for p in pieces]


def _is_an_amount(piece: Piece, segment: Segment, languages: Languages) -> bool:
    """Whether the source's $1 is a price, or its %1 a percentage."""
    source, target = segment.source[:_FAR], segment.target[:_FAR]
    if not _DIGIT.fullmatch(piece.text) or piece.text in target:
        return False
    sign, digit = piece.text[0], piece.text[1]
    if sign == "$":
        is_one_of_several = "$1" in source and "$2" in source
        return not is_one_of_several or bool(re.search(rf"(?<!\$ ){digit}", target))
    if punctuation(languages.source).percent_first and not re.search(r"%1(?!\d)", source):
        return True
    return bool(re.search(rf"(?<![%\d]){digit}\s?[%％]", target))


def _differences(wanted: list[Piece], given: list[Piece], segment: Segment) -> Iterator[Finding]:
    unnumbered = [[piece for piece in side if _is_unnumbered(piece)] for side in (wanted, given)]
    numbered = [[piece for piece in side if _is_numbered(piece)] for side in (wanted, given)]
    if unnumbered[1] and numbered[1] and not (unnumbered[0] and numbered[0]):
        reason = f"{unnumbered[1][0]} needs a number too, as {numbered[1][0]} has one"
        yield fault("placeholder", reason, None, unnumbered[1][0])
        return
    if bool(numbered[0]) != bool(numbered[1]):
        wanted, given, unnumbered = _with_numbers(wanted), _with_numbers(given), [[], []]
    lost, added = surplus(wanted, given), surplus(given, wanted)
    if segment.count_is_optional and len(lost) == 1 and _may_be_the_count(lost[0], wanted):
        lost = []
    # The form for one may have the count where its source spells it out.
    if segment.plural_form is not None and len(added) == 1 and not lost:
        has_count = any(_WHOLE_NUMBER.fullmatch(piece.key) for piece in wanted)
        added = added if has_count or added[0].key in {piece.key for piece in wanted} else []
    if lost or added:
        yield from described(lost, added, wanted, given, segment.target)
        return
    for original, copy in zip(*unnumbered, strict=False):
        if original.key != copy.key:
            reason = (
                f"{copy} stands where the program puts {original}:"
                " keep their order, or number them as in %2$s"
            )
            yield fault("placeholder", reason, original, copy)
            return


def _is_unnumbered(piece: Piece) -> bool:
    is_printf = _PRINTF.fullmatch(piece.text) and not re.match(r"%(?:\(|\d+\$)", piece.text)
    return piece.text == "{}" or bool(is_printf)


def _is_numbered(piece: Piece) -> bool:
    return bool(re.match(r"%\d+\$|\{\d+\}", piece.key))


def _with_numbers(pieces: list[Piece]) -> list[Piece]:
    """Give the placeholders that go by their order the numbers that they stand for."""
    numbered, number = [], 0
    for piece in pieces:
        if _is_unnumbered(piece):
            # A width of * takes an argument of its own.
            number += 1 + piece.key.count("*")
            key = f"{{{number - 1}}}" if piece.key == "{}" else f"%{number}${piece.key[1:]}"
            piece = replace(piece, key=key)
        numbered.append(piece)
    return numbered


def _may_be_the_count(piece: Piece, wanted: list[Piece]) -> bool:
    counts = [other for other in wanted if _WHOLE_NUMBER.fullmatch(other.key)]
    return piece in counts or not counts


def described(
    lost: list[Piece], added: list[Piece], wanted: list[Piece], given: list[Piece], target: str
) -> Iterator[Finding]:
    """Say what became of each lost placeholder, and then name the other added ones."""
    in_source, in_target = ({piece.key for piece in side} for side in (wanted, given))
    for piece, other in zip_longest(lost[:MOST_FAULTS], added[:MOST_FAULTS]):
        severity: Severity | None = None
        if piece and (copy := broken_copy(piece, target)) and copy.text not in map(str, given):
            reason, other = f"the placeholder {piece} is broken: it is typed as “{copy}”", copy
        elif piece and other:
            reason = f"the placeholder {piece} has become {other}"
        elif piece and piece.key in in_target:
            reason = f"the translation has {piece} less often than the source"
            severity = None if _is_unnumbered(piece) else "warning"
        elif piece:
            reason = f"the translation lacks the placeholder {piece}"
        elif other.key in in_source:
            reason = f"the translation has {other} more often than the source"
            # One with a name or a number may be used again, but {1} may be a CAT tool's tag.
            is_tag = CAT_TAG.fullmatch(other.text)
            severity = None if _is_unnumbered(other) else "warning" if is_tag else "note"
        else:
            reason = f"the source does not have the placeholder {other}"
        yield fault("placeholder", reason, piece, other, severity)
