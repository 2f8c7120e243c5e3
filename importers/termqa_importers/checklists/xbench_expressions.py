"""Xbench's own regular expressions and Word wildcards, written as those of the regex library."""

import re

_SETS = {
    "alpha": r"\p{L}",
    "letter": r"\p{L}\p{M}",
    "alphanum": r"\p{L}0-9",
    "letterdigit": r"\p{L}\p{M}\p{Nd}",
    "digit": "0-9",
    "xdigit": "0-9a-fA-F",
    "control": r"\x00-\x19",
    "space": r"\t-\r \x85\xa0",
    **dict.fromkeys(("num", "number"), "0-9¹²³¼½¾"),
    **dict.fromkeys(("sep", "separator"), r" \xa0"),
    **dict.fromkeys(("punct", "punctuation"), re.escape("!\"#%&'()*,-./:;?@[\\]_{}¡«·»¿")),
    "symbol": re.escape("$+<=>^`|~¢£¤¥¦§¨©¬®¯°±´¶¸×÷"),
}
_CHARACTER = r"\\x[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\?."
_IN_A_SET = re.compile(rf"\[:\w+:\]|{_CHARACTER}", re.DOTALL)
_TOKEN = re.compile(
    rf"\[:\w+:\]|\[(?:\[:\w+:\]|\\.|[^\]\\])++\]|\{{\d*,?\d*\}}|\)=\d|@\d|{_CHARACTER}", re.DOTALL
)
_BOTH = {"<": r"\m", ">": r"\M", ".": ".", "^": "^", "$": "$", "|": "|"}
_SIGNS = {
    "regexp": _BOTH | {"*": "*", "?": "?", "+": "+"},
    "msword": _BOTH | {"*": ".*?", "?": ".?", "@": "+"},
}


class UnreadableError(Exception):
    """Says why an item of a checklist cannot be honoured."""


def expression_of(text: str, mode: str) -> str:
    """Translate a search in one of Xbench's modes. A simple one has no expression."""
    if mode == "simple":
        return ""
    if mode not in _SIGNS:
        raise UnreadableError(f"the search mode “{mode}” is not known")
    # An expression is built as pieces, of which a whole group is one. These are the open groups.
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        pieces = groups[-1]
        if token == "(":
            groups.append([])
        elif token[0] == ")":
            if len(groups) == 1:
                raise UnreadableError("it closes a bracket that is not open")
            inner = "".join(groups.pop())
            groups[-1].append(f"(?P<v{token[2]}>{inner})" if token[1:] else f"(?:{inner})")
        elif token == "%" and pieces and mode == "regexp":
            pieces[-1] = f"(?i:{pieces[-1]})"
        elif token[0] == "@" and token[1:]:
            is_its_own = f")={token[1]}" in text
            pieces.append(f"(?P=v{token[1]})" if is_its_own else f"(?:${token[1]})")
        else:
            pieces.append(_SIGNS[mode].get(token) or _piece(token))
    if len(groups) > 1:
        raise UnreadableError("it leaves a bracket open")
    return "".join(groups[0])


def _piece(token: str) -> str:
    if token[0] == "{" and token[1:]:
        return token.replace("{,", "{1,")
    if token[0] != "[" or not token[1:]:
        return _member(token)
    inner = token if re.fullmatch(r"\[:\w+:\]", token) else token[1:-1]
    members = (m if m in "^-" else _member(m) for m in _IN_A_SET.findall(inner))
    return f"[{''.join(members)}]"


def _member(token: str) -> str:
    """Translate a character, or the name of a set of them."""
    if token.startswith("[:"):
        if token[2:-2] not in _SETS:
            raise UnreadableError(f"the set {token} is not known")
        return _SETS[token[2:-2]]
    is_code = token.startswith("\\x") and len(token) > 2
    return re.escape(chr(int(token[2:], 16)) if is_code else token[-1])
