"""Users' text for the screen: never markup or a control code, and legible with no colour too."""

from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Indel
from textual.content import Content
from textual.style import Style

from termqa.findings import Span
from termqa.messages import CONTROLS
from termqa.suggesting.differences import MARKS, Change, differences
from termqa.words.markup import markup_in

MUTED = "$foreground 60%"
COLOURS = {"error": "$text-error", "warning": "$text-warning", "note": "$text-primary"}
RIGHT = "$text-success"

_SYMBOLS, _PRIVATE = 0x2400, 0xF0000
_LONGEST = 3000
_SPACES = str.maketrans({" ": "␣", "\u00a0": "°", "\u202f": "°"})


def _stand_in(control: str) -> str:
    """␛ for an escape. The others have no symbol, and get a character with no meaning."""
    return chr(ord(control) + (_SYMBOLS if control < " " else _PRIVATE))


def plain(text: str, style: str = "") -> Content:
    """Show a text on one line, with its length unchanged."""
    shown = CONTROLS.sub(lambda control: "↵" if control[0] == "\n" else _stand_in(control[0]), text)
    return Content.styled(shown, style) if style else Content(shown)


def editable(text: str) -> str:
    return CONTROLS.sub(lambda found: found[0] if found[0] == "\n" else _stand_in(found[0]), text)


def as_typed(text: str, original: str) -> str:
    """Put back the control characters that the editor showed as symbols."""
    for control in set(CONTROLS.findall(original)) - {"\n"}:
        text = text.replace(_stand_in(control), control)
    return text


def marked(
    text: str,
    spans: Iterable[Span | None],
    colour: str,
    before: int = _LONGEST,
    after: int = _LONGEST,
) -> Content:
    """Mark spans and dim tags, with so many characters `before` and `after` the first span."""
    marks = [span for span in spans if span]
    first, last = marks[0] if marks else (0, before)
    start, end = _start(text, first, before), last + after
    content = plain(text[start:end])
    for (first, last), _ in markup_in(text[start:end]):
        content = content.stylize(MUTED, first, last)
    for first, last in marks:
        content = content.stylize(f"bold underline {colour}", first - start, last - start)
    return Content.assemble("…" if start else "", content, "…" if end < len(text) else "")


def _start(text: str, index: int, before: int) -> int:
    """Where to cut a text, at most so far before an index: at a word, if one starts soon."""
    if (start := index - before) <= 0:
        return 0
    return max(start, text.find(" ", start, min(index, start + 15)) + 1)


def excerpt(text: str, spans: Iterable[Span | None], colour: str, width: int) -> Content:
    """As much of a text as there is room for, with its first span in the middle."""
    marks = [span for span in spans if span]
    start, end = marks[0] if marks else (0, 0)
    room = width - (end - start) - 2
    before = max(room // 2, room - (len(text) - end), 4) if marks else width
    after = room + 1 - (start - _start(text, start, before))
    return marked(text, marks, colour, before, max(after, 4) if marks else 0)


def column(content: Content, width: int) -> Content:
    return content.truncate(width - 2, ellipsis=True, pad=True) + "  "


def clicking(action: str, content: Content) -> Content:
    return content.stylize_before(Style.from_meta({"@click": action}))


def compared(old: str, new: str, context: int, has_no_colour: bool) -> Content:
    """Show how two texts differ, with so many characters of `context` beside each change."""
    styles = {"out": f"strike {COLOURS['error']}", "in": f"bold {RIGHT}"}
    changes, parts = list(differences(old, new)), []
    if all(change == "same" for change, _ in changes) and old != new:
        changes = list(_in_spaces(old, new))
    for index, (change, text) in enumerate(changes):
        if change != "same":
            last = changes[index - 1] if index else ("same", " ")
            # Words that go from the end take the space before them along.
            is_parted = change == "out" and not last[1].endswith(" ") and f" {text}" in old
            gap = " " if is_parted or (last[0] == "out" and not has_no_colour) else ""
            shown = text.join(MARKS[change]) if has_no_colour else text
            parts += [Content(gap), plain(shown, styles[change])]
            continue
        head = f"{text[:context].rpartition(' ')[0]} " if index else ""
        tail = f" {text[-context:].partition(' ')[2]}" if index + 1 < len(changes) else ""
        is_long = len(text) > max(len(head + tail) + 12, context) and len(changes) > 1
        parts.append(plain(f"{head}…{tail}" if is_long else text))
    return Content.assemble(*parts)


def compared_within(old: str, new: str, width: int, has_no_colour: bool) -> Content:
    """Show how two texts differ, with as much around the changes as a row has room for."""
    tries = (compared(old, new, width // part, has_no_colour) for part in (2, 3, 5, 8))
    fitting = (content for content in tries if content.cell_length <= width)
    return next(fitting, None) or compared(old, new, 1, has_no_colour)


def _in_spaces(old: str, new: str) -> Iterator[tuple[Change, str]]:
    """The differences of two texts that have the same words, with each space made visible."""
    for code in Indel.opcodes(old, new):
        gone, come = old[code.src_start : code.src_end], new[code.dest_start : code.dest_end]
        if code.tag == "equal":
            yield "same", gone
        else:
            yield ("out", gone.translate(_SPACES)) if gone else ("in", come.translate(_SPACES))
