"""The text of a Word paragraph, with tracked changes accepted."""

from collections.abc import Iterator

from msgspec import Struct

from termqa_importers.xml_files import Element, name_of

# What is not part of the running text. A text box is read as paragraphs of its own.
_UNSEEN = frozenset({"del", "moveFrom", "pPr", "txbxContent", "Fallback", "sdtPr"})
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word turns a typed --> into a character of the Wingdings or the Symbol font.
_ARROWS = frozenset({"F0E0", "F0E8", "F0F0", "F0AE", "F0DE"})


class Styles(Struct, frozen=True):
    """The ids of the styles that matter."""

    bold: frozenset[str] = frozenset()
    headings: frozenset[str] = frozenset()


class Run(Struct, frozen=True, gc=False):
    text: str
    is_bold: bool = False
    is_struck: bool = False


def value_of(element: Element | None, name: str = "val") -> str:
    """An attribute, in the namespace of its element: Word has a strict and a usual one."""
    if element is None:
        return ""
    return element.get(str(element.tag).removesuffix(name_of(element)) + name, "")


def is_on(element: Element | None) -> bool:
    return element is not None and value_of(element) not in ("0", "false", "off")


def children(parent: Element, *names: str) -> Iterator[Element]:
    """Content controls may be wrapped around any of them."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name in ("sdt", "sdtContent", "customXml", "ins"):
            yield from children(child, *names)


def run_elements(element: Element) -> Iterator[Element]:
    for child in element:
        name = name_of(child)
        if name == "r":
            yield child
        elif name not in _UNSEEN:
            yield from run_elements(child)


def character_of(element: Element) -> str:
    """The text that a child of a run stands for."""
    name = name_of(element)
    if name == "t":
        return element.text or ""
    if name == "sym":
        return "→" if value_of(element, "char").upper() in _ARROWS else " "
    return _SIGNS.get(name, "")


def runs_in(element: Element, styles: Styles) -> Iterator[Run]:
    return (_run(run, styles) for run in run_elements(element))


def _run(run: Element, styles: Styles) -> Run:
    text = "".join(map(character_of, run))
    if not len(run) or name_of(run[0]) != "rPr":
        return Run(text)
    look = {name_of(setting): setting for setting in run[0]}
    is_bold = is_on(look["b"]) if "b" in look else value_of(look.get("rStyle")) in styles.bold
    is_struck = is_on(look.get("strike")) or is_on(look.get("dstrike"))
    return Run("" if is_on(look.get("vanish")) else text, is_bold, is_struck)
