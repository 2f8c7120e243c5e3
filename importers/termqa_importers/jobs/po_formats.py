"""Whether a translation fits its source's format string, in each syntax that a PO flag can name."""

import re
from collections.abc import Iterable

# In a syntax, a directive has an argument's `name`, or none if it takes the next, and its `type`.
# What is `odd` is wrong or not understood. Any other match, such as %%, is just text.
_ODD_PERCENT = (
    r"%(?:\([^()%]*\)|<\w+>|\[\d+\]|[ -$&-@_^])*+"
    r"(?:%|\{\w*\}|\|[^|]*\|?|(?:[hlLqjzt]+%)?[a-zA-Z]*)"
)
_NUMBER = r"(?:(?P<name>[1-9]\d*)\$)?"
_WIDTH = r"\d*(?:\.\d+)?"
# Where only some flags suit a letter, they count as part of the type, and so have to stay.
_FLAGGED = r"[-+ #0-9.,(]*"


def _percent(directive: str, text: str = "%") -> str:
    return rf"%(?:{text})|%{directive}|(?P<odd>{_ODD_PERCENT})"


_C = _percent(
    rf"{_NUMBER}[-+ #0']*+{_WIDTH}(?P<type>(?:hh?|ll?|[Lqjzt])?[diouxXeEfFgGaAcsp@]|<PRI\w+>)"
)
_BRACES = r"\{\{|\}\}|(?:\{\}|(?P<name>\{(?:[^{}]|\{\w*\})++\}))(?P<type>)|(?P<odd>[{}])"
_KDE = r"(?P<name>%[1-9]\d*)(?P<type>)"
_DIGIT = r"%%|(?P<name>%[1-9])(?P<type>)|(?P<odd>%.?)"
_LISP = r"(?P<odd>~(?:[-+\d,#vV:@]|'.)*+(?:/[^/]*/|.)?)"
_UNKNOWN = rf"%%|(?P<odd>{_ODD_PERCENT}|\{{[^{{}}]*\}}|[{{}}])"
_SYNTAXES = {
    **dict.fromkeys(("c", "objc"), (_C,)),
    "python": (_percent(rf"(?P<name>\([^()%]*\))?[-+ #0]*+{_WIDTH}(?P<type>[diouxXeEfgGcsr])"),),
    "php": (_percent(rf"{_NUMBER}(?:[- 0]|'[ -~])*+{_WIDTH}(?P<type>[bdouxXefcs])"),),
    "javascript": (_percent(rf"{_NUMBER}[-+ 0]*+{_WIDTH}(?P<type>[bdoxXfcsj])"),),
    "java-printf": (_percent(rf"{_NUMBER}(?P<type>{_FLAGGED}(?:[tT]\w|[a-hosxA-HSX]))", "[%n]"),),
    **dict.fromkeys(
        ("awk", "tcl", "perl", "elisp"),
        (_percent(rf"{_NUMBER}(?P<type>{_FLAGGED}l?[diouxXeEfgGcsS])"),),
    ),
    "ruby": (
        _percent(rf"(?P<name><\w+>|\{{\w+\}})?(?P<type>(?<=\}})|{_FLAGGED}[diouxXeEfgGcsp])"),
    ),
    "boost": (_percent(r"(?P<name>[1-9]\d*%)(?P<type>)"),),
    "gcc-internal": (_percent(rf"{_NUMBER}(?P<type>[qlw+#]*+[cdiosuxpA-Z])", "[%<>']"),),
    **dict.fromkeys(("python-brace", "rust", "c++"), (_BRACES,)),
    "perl-brace": (r"(?P<name>\{[a-zA-Z_]\w*\})(?P<type>)",),
    "csharp": (r"\{\{|\}\}|(?P<name>\{\d+)(?:,-?\d+)?(?::[^{}]*)?\}(?P<type>)|(?P<odd>\{\d*|\})",),
    # An apostrophe starts a quotation, and inside a choice even a doubled one does.
    "java": (
        r"''(?!(?:[^{}]++|\{[^{}]*\})*+\})|(?P<name>\{\d+)(?P<type>(?!,choice)(?:,[^{}']*)?)\}"
        r"|(?P<odd>(?:\{\d+,choice,|\|)(?:[^#<≤|{}']*[#<≤])?|\{[\w,]*|['}])",
    ),
    "sh": (r"\$(\{)?(?P<name>[a-zA-Z_]\w*+)(?(1)\})(?P<type>)|(?P<odd>\$(?:\{[^}]*\}?|.)?)",),
    "qt": (r"(?P<name>%L?\d\d?)(?P<type>)",),
    "qt-plural": (r"(?P<name>%L?n)(?P<type>)",),
    "kde": (_KDE,),
    "kde-kuit": (_KDE, r"(?P<odd><[^<>]*>?|\]\]>|&[^\s&;<%]*;|[\x01-\x08\x0b\x0c\x0e-\x1f])"),
    **dict.fromkeys(("smalltalk", "ycp"), (_DIGIT,)),
    **dict.fromkeys(("lisp", "scheme"), (_LISP,)),
}
_FLAG = re.compile("(?!no-|impossible-)(?:possible-)?(.+)-format")
_SAME_TYPES = {"i": "d"} | dict.fromkeys("xXo", "u") | dict.fromkeys("eEgG", "f")

_Directives = list[re.Match[str]]


def format_fault(flags: Iterable[str], source: str, earlier: str, new: str, may_omit: bool) -> str:
    """Say why a translation does not fit, or give "". It may always do as the `earlier` one did.

    A plural form that serves only a few numbers `may_omit` a placeholder, to spell its number out.
    """
    for name in (found[1] for flag in flags if (found := _FLAG.fullmatch(flag))):
        for syntax in _SYNTAXES.get(name, (_UNKNOWN,)):
            wanted, had, given = (_directives(syntax, t) for t in (source, earlier or source, new))
            spare = int(may_omit and _can_spare_one(name, wanted))
            if _texts(given) in (_texts(wanted), _texts(had)) or _fits(wanted, given, spare):
                continue
            if name == "java" and _texts(given).count("'") > _texts(wanted).count("'"):
                return "Java takes an apostrophe for a quotation mark: type it twice ('') or as ’"
            needs, has = (" ".join(_texts(side)) or "none" for side in (wanted, given))
            return (
                f"its placeholders no longer match: {name}-format needs {needs}, and it has {has}"
            )
    return ""


def _directives(syntax: str, text: str) -> _Directives:
    return [found for found in re.finditer(syntax, text, re.ASCII | re.DOTALL) if found.lastgroup]


def _texts(directives: _Directives) -> list[str]:
    return [found[0] for found in directives]


def _can_spare_one(name: str, source: _Directives) -> bool:
    """Whether the programming language lets a text leave one of these arguments unused."""
    if name in ("python", "ruby"):
        return all(found["name"] for found in source)
    if name.startswith("kde"):
        used = set(_texts(source))
        return used == {f"%{number}" for number in range(1, len(used) + 1)}
    return name != "qt"


def _fits(source: _Directives, translation: _Directives, spare: int) -> bool:
    wanted, given = _arguments(source), _arguments(translation)
    if wanted is None or given is None:
        return False
    return given.items() <= wanted.items() and len(wanted) - len(given) <= spare


def _arguments(directives: _Directives) -> dict[str, str] | None:
    """Map each argument's name or number to its type, unless a directive is odd or misfits."""
    if any(found.lastgroup == "odd" for found in directives):
        return None
    pairs = {
        (found["name"] or str(place), _SAME_TYPES.get(found["type"], found["type"]))
        for place, found in enumerate(directives, 1)
    }
    arguments = dict(pairs)
    numbers = set(filter(str.isdigit, arguments))
    skips_a_number = numbers != {str(n) for n in range(1, len(numbers) + 1)}
    mixes_styles = len({bool(found["name"]) for found in directives}) > 1
    return None if skips_a_number or mixes_styles or len(arguments) < len(pairs) else arguments
