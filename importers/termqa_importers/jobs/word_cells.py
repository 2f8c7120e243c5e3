"""The cells of a Word table, as the elements that hold their text."""

from collections.abc import Iterator

from termqa_importers.word_text import character_of, children, is_on, run_elements
from termqa_importers.xml_files import Element


def cells_of(row: Element) -> list[Element]:
    """A row whose deletion is tracked has none."""
    return [] if row.find("{*}trPr/{*}del") is not None else list(children(row, "tc"))


def parts_of(cell: Element, hidden_too: bool = False) -> Iterator[tuple[str, Element]]:
    """Each piece of text with its element. A paragraph with text stands for the break before it."""
    follows_a_break = False
    for paragraph in children(cell, "p"):
        runs = run_elements(paragraph)
        shown = (run for run in runs if hidden_too or not is_on(run.find("{*}rPr/{*}vanish")))
        parts = [(text, child) for run in shown for child in run if (text := character_of(child))]
        if parts:
            yield from [("\n", paragraph), *parts] if follows_a_break else parts
            follows_a_break = paragraph.find("{*}pPr/{*}rPr/{*}del") is None


def text_in(cell: Element, hidden_too: bool = False) -> str:
    return "".join([text for text, _ in parts_of(cell, hidden_too)])
