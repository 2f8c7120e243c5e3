"""Users' text for the screen: never markup or a control code, and never marked by colour alone."""

from collections.abc import Iterable

from textual.content import Content

from termqa.findings import Span
from termqa.messages import CONTROLS
from termqa.suggesting.differences import MARKS, differences
from termqa.words.markup import markup_in

MUTED = "$foreground 60%"
COLOURS = {"error": "$text-error", "warning": "$text-warning", "note": "$text-primary"}
RIGHT = "$text-success"

_SYMBOLS, _PRIVATE = 0x2400, 0xF0000
_LONGEST = 3000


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
    start = max(first - before, text.find(" ", first - before, first) + 1) if first > before else 0
    end = last + after
    content = plain(text[start:end])
    for (first, last), _ in markup_in(text[start:end]):
        content = content.stylize(MUTED, first, last)
    for first, last in marks:
        content = content.stylize(f"bold underline {colour}", first - start, last - start)
    return Content.assemble("…" if start else "", content, "…" if end < len(text) else "")


def compared(old: str, new: str, context: int) -> Content:
    """Show how two texts differ, with so many characters of `context` beside each change."""
    styles = {"out": f"strike {COLOURS['error']}", "in": f"bold {RIGHT}"}
    changes, parts = list(differences(old, new)), []
    for index, (change, text) in enumerate(changes):
        if change != "same":
            parts.append(plain(text.join(MARKS[change]), styles[change]))
            continue
        head = f"{text[:context].rpartition(' ')[0]} " if index else ""
        tail = f" {text[-context:].partition(' ')[2]}" if index + 1 < len(changes) else ""
        is_long = len(text) > len(head + tail) + 20 and len(changes) > 1
        parts.append(plain(f"{head}…{tail}" if is_long else text))
    return Content.assemble(*parts)
