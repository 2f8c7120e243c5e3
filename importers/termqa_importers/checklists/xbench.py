"""ApSIC Xbench's checklists (.xbckl), as its user guide describes them."""

import re
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from termqa_importers.checklists.records import Combination, Condition, Item, Items, Search, Side
from termqa_importers.checklists.xbench_expressions import UnreadableError, expression_of
from termqa_importers.errors import InputError
from termqa_importers.xml_files import Element, name_of, root_name, stream, text_of

_CURE = "Save it again from Xbench's Checklist Manager"
_SIDES: tuple[Side, ...] = ("source", "target")
_POWER_TOKEN = re.compile(r'"(?:[^"]|"")*"|[()]|-(?=\S)|[^\s()]+')


def add_xbench(path: Path, found: Items) -> list[Path]:
    """Add a checklist's own items, and return the checklists that it inherits."""
    inherited, number, disabled = [], 0, 0
    with path.open("rb") as file:
        if root_name(file) != "xbench-checklist":
            raise InputError(path, "this is not a checklist of Xbench's", _CURE)
        file.seek(0)
        for element in stream(path, file, ["check", "inherit"], _CURE):
            number += name_of(element) == "check"
            try:
                if name_of(element) == "inherit":
                    inherited.append(_beside(path, text_of(element)))
                elif element.get("disabled") == "yes":
                    disabled += 1
                else:
                    found.items.append(_item(element, path, f"item {number}"))
            except InputError as error:
                found.unusable.append(error)
    if disabled:
        found.warnings.append(f"{path}: disabled items were left out ({disabled} of {number}).")
    return inherited


def _beside(path: Path, written: str) -> Path:
    """Find an inherited checklist by its name, since its path is on its author's computer."""
    other = path.parent / PureWindowsPath(written).name
    if not other.is_file():
        problem = f"the rules that it inherits from {written} were not run"
        raise InputError(path, problem, f"Put {other.name} in the same folder")
    return other


def _item(check: Element, path: Path, place: str) -> Item:
    name = " ".join(check.get("name", "").split())
    try:
        terms = [term for term in check.iterfind("{*}term") if _text(term)]
        if not terms or any(term.get("type") not in _SIDES for term in terms):
            raise UnreadableError("it has no source or target to look for")
        parts = [_condition(t, side) for side in _SIDES for t in terms if t.get("type") == side]
    except UnreadableError as error:
        problem = f"the rule “{name}” was not run: {error}"
        raise InputError(path, problem, "Change or disable it in Xbench", place) from None
    message = " ".join(map(text_of, check.iterfind("{*}description")))
    return Item(str(path), place, Combination("all", tuple(parts)), name, message)


def _text(term: Element) -> str:
    return (term.text or "").strip("" if term.get("notrim") == "yes" else " \t\r\n")


def _condition(term: Element, side: Side) -> Condition:
    mode = term.get("searchmode", "simple")
    switches = ("casecheck", "wholeword", "normalizeaccents", "normalizewhitespace")
    model = Search(side, "", "", *(term.get(switch) == "yes" for switch in switches))
    if term.get("powersearch") != "yes":
        return _search(_text(term), model, mode)
    tokens = _POWER_TOKEN.findall(_text(term))[::-1]
    condition = _alternatives(tokens, model, mode)
    if tokens:
        raise UnreadableError("its PowerSearch closes a bracket that is not open")
    return condition


def _search(text: str, model: Search, mode: str) -> Search:
    return replace(model, written=text, expression=expression_of(text, mode))


def _alternatives(tokens: list[str], model: Search, mode: str) -> Condition:
    """Read a PowerSearch as far as a closing bracket, taking the tokens from the list's end."""
    alternatives: list[list[Condition]] = [[]]
    while tokens and tokens[-1] != ")":
        if tokens[-1].lower() not in ("or", "and"):
            alternatives[-1].append(_operand(tokens, model, mode))
        elif tokens.pop().lower() == "or":
            alternatives.append([])
    if not all(alternatives):
        raise UnreadableError("its PowerSearch is not complete")
    return Combination("any", tuple(Combination("all", tuple(parts)) for parts in alternatives))


def _operand(tokens: list[str], model: Search, mode: str) -> Condition:
    token = tokens.pop()
    if token == "-" and tokens:
        return Combination("none", (_operand(tokens, model, mode),))
    if token == "(":
        inner = _alternatives(tokens, model, mode)
        if not tokens:
            raise UnreadableError("its PowerSearch leaves a bracket open")
        tokens.pop()
        return inner
    if token[0] != '"':
        return _search(token, model, mode)
    if len(token) < 3 or token[-1] != '"':
        raise UnreadableError("its PowerSearch has quotes that are empty or left open")
    return _search(token[1:-1].replace('""', '"'), model, mode)
