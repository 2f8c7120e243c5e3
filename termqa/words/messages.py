"""Reads ICU MessageFormat and Fluent messages: their syntax, and what each branch says."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

_KEY = r"[^\s{}\[\]]++"
# Each goes up to the text of the first branch.
_OPENINGS = {
    "icu": re.compile(
        rf"""\{{\s*+(?P<argument>[\w.$-]++)\s*+,\s*+(?:plural|selectordinal|select)\s*+,
        \s*+(?:offset:\s*+\d++\s*+)?(?P<key>{_KEY})\s*+\{{""",
        re.VERBOSE,
    ),
    "choice": re.compile(r"\{\s*+(?P<argument>\w++)\s*+,\s*+choice\s*+,\s*+(?P<key>[-\d.]++[#<≤])"),
    "fluent": re.compile(
        rf"""\{{\s*+(?:NUMBER\((?=\$))?(?P<argument>\$?[\w.-]+)(?:[(,][^{{}}()]*+)?\)?
        \s*+->(?P<space>\s*+)(?P<default>\*)?\[\ *+(?P<key>{_KEY})\ *+\]""",
        re.VERBOSE,
    ),
}
# Each goes from the text of one branch to that of the next.
_JOINTS = {
    "icu": re.compile(rf"\}}\s*+(?P<key>{_KEY})\s*+\{{"),
    "choice": re.compile(r"\|\s*+(?P<key>[-\d.]++[#<≤])"),
    "fluent": re.compile(r"\n[ \t]*+(?P<default>\*)?\[ *+(?P<key>[\w.-]++) *+\]"),
    "fluent on one line": re.compile(r"(?P<default>\*)?\[ *+(?P<key>[\w.-]++) *+\]"),
}
_ICU_END = re.compile(r"\}(?:\s*+\})?")
# A quoted brace is passed over.
_MARK = re.compile(r"""'[{}]'|\{ ?"[{}]" ?\}|[{}|\n]|\*?\[""")
_SIGN = re.compile(r"->|,\s*+(?:plural|select|choice)")
_SAME_COUNT = {
    key: word
    for number, word in enumerate(("zero", "one", "two"))
    for key in (f"={number}", f"{number}", f"{number}#")
}


class Choice(Struct, eq=False):
    """A `plural` or `select`: its argument, its branches by key, and the branch that it is in."""

    dialect: str
    argument: str
    outer: "Branch | None"
    branches: dict[str, "Branch"] = {}
    default: "Branch | None" = None

    def branch_for(self, key: str) -> "Branch":
        """The branch with a key or one that means the same, and else the one for other cases."""
        meaning = _SAME_COUNT.get(key, key)
        keys = key, meaning, *(k for k, word in _SAME_COUNT.items() if word == meaning)
        found = next((self.branches[k] for k in keys if k in self.branches), None)
        return found or self.default or next(reversed(self.branches.values()))


class Branch(Struct, eq=False):
    key: str
    choice: Choice
    has_choices: bool = False

    def path(self) -> list["Branch"]:
        """The branches that lead to it, from the outermost to itself."""
        path = [self]
        while outer := path[-1].choice.outer:
            path.append(outer)
        return path[::-1]


class Message(Struct, frozen=True):
    """A text with its choices, outer ones first. Any other text is a message with none.

    `syntax` has the place of each stretch of syntax, and the branch that the text after it is in.
    """

    text: str
    choices: list[Choice] = []
    syntax: list[tuple[int, int, Branch | None]] = []

    def innermost_branches(self) -> list[Branch]:
        return [b for choice in self.choices for b in choice.branches.values() if not b.has_choices]

    def taken(self, keys: Mapping[str, str], path: list[Branch]) -> list[Branch]:
        """The branches that show: those of a `path`, and elsewhere those for arguments' `keys`."""
        given = {branch.choice: branch for branch in path}
        taken: dict[Branch, None] = {}
        for choice in self.choices:
            if choice.outer is None or choice.outer in taken:
                taken[given.get(choice) or choice.branch_for(keys.get(choice.argument, ""))] = None
        return list(taken)

    def showing(self, branches: list[Branch] | None, filler: str) -> str:
        """The text with filler over its syntax and, if given some branches, over all others."""
        shown = None if branches is None else {None, *branches}
        parts, place, branch = [], 0, None
        for start, end, following in [*self.syntax, (len(self.text), len(self.text), None)]:
            is_shown = shown is None or branch in shown
            parts += [self.text[place:start] if is_shown else filler * (start - place)]
            parts += [filler * (end - start)]
            place, branch = end, following
        return "".join(parts)


def may_have_choices(text: str) -> bool:
    return "{" in text and bool(_SIGN.search(text))


def message_of(text: str) -> Message:
    """Read a text in one pass. A branch that is never closed runs to its end."""
    if not may_have_choices(text):
        return Message(text)
    choices: list[Choice] = []
    return Message(text, choices, list(_syntax(text, choices)))


def _syntax(text: str, choices: list[Choice]) -> Iterator[tuple[int, int, Branch | None]]:
    # For each open brace: the branch that is being read, and whether the brace is its choice's.
    stack: list[tuple[Branch | None, bool]] = [(None, False)]
    place = 0
    while mark := _MARK.search(text, place):
        start, place = mark.span()
        branch, is_choice = stack[-1]
        choice = branch.choice if branch and is_choice else None
        if mark[0] == "{":
            if not (opening := _opening(text, start)):
                stack.append((branch, False))
                continue
            dialect, found = opening
            choices.append(Choice(dialect, found["argument"], branch))
            if branch:
                branch.has_choices = True
            stack.append((_add_branch(choices[-1], found), True))
            place = found.end()
        elif choice and (joint := _JOINTS[choice.dialect].match(text, start)):
            stack[-1] = _add_branch(choice, joint), True
            place = joint.end()
        elif mark[0] == "}" and len(stack) > 1:
            stack.pop()
            if not choice:
                continue
            if choice.dialect == "icu" and (end := _ICU_END.match(text, start)):
                place = end.end()
        else:
            continue
        yield start, place, stack[-1][0]


def _opening(text: str, start: int) -> tuple[str, re.Match[str]] | None:
    for dialect, pattern in _OPENINGS.items():
        if found := pattern.match(text, start):
            is_flat = dialect == "fluent" and "\n" not in found["space"]
            return "fluent on one line" if is_flat else dialect, found
    return None


def _add_branch(choice: Choice, found: re.Match[str]) -> Branch:
    branch = Branch(found["key"], choice)
    choice.branches.setdefault(branch.key, branch)
    is_other = choice.dialect == "icu" and branch.key == "other" and not choice.default
    if is_other or found.groupdict().get("default"):
        choice.default = branch
    return branch
