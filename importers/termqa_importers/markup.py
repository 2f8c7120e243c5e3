"""The one grammar of tags and placeholders."""

import re

# As termqa shows inline codes, and as Trados writes them into Word: <1>, </1>, <2/>.
NUMBERED_TAG = re.compile(r"</?\d+/?>")
# Phrase writes {1}, {1>, <1}, {b> and <b}, and memoQ [1} and {1].
_LABEL = r"(?:\d+|[biu^_]{1,4})"
_BRACE_END = rf"<{_LABEL}\}}|\{{\d+\]"
CAT_TAG = re.compile(rf"[{{\[]\d+\}}|\{{{_LABEL}>|{_BRACE_END}|{NUMBERED_TAG.pattern}")

# What goes on a word after a placeholder's letter or digit. Chinese, Korean or Thai does not: it
# is written straight on.
WORD_GOES_ON = r"[^\W\u0530-\U0010ffff]"
_NAME = r"[A-Za-z][\w:.-]*"
_PRINTF = r"%(?:\d+\$|\(\w+\))?"
# After the sign, $US5 and $A970 are amounts, but $A1 is a spreadsheet's cell.
_DOLLARS = r"(?:US|NZ|HK|AU|CAN?|SG)D?\d|[ACS]\d{1,2}(?:\d|\.\d|,\d{3}|\s?[mb]illion)"
# These are verbose patterns, for others to build on.
# In %1custom, the digit is no width: a word follows Qt's placeholder.
PRINTF = rf"""(?!%[12][a-zà-ÿ]{{4}})
    {_PRINTF}[-+\#0]?(?:\d{{0,9}}|\*(?:\d+\$)?)(?:\.(?:\d{{0,9}}|\*(?:\d+\$)?)(?<![%#+-]\.(?!f)))?
    (?:(?:hh?|ll?|[zjt])?[sdifuxc@] | (?<!\d%)(?<!\d%-)[eEgGopXr](?!(?!\d){WORD_GOES_ON})
      | <PRI\w{{1,12}}>)"""
ANY_TAG = rf"""
    <(?P<code>bpt|ept|ph|it)\b[^<>]*(?<!/)>[^<>]*</(?P=code)>
  | </?(?P<name>[0-9][\w:.-]*|{_NAME})
    (?:\s[^<>=]*=(?:"[^"<]*"|[^<>])*+
    |(?:\s(?:checked|disabled|hidden|readonly|required|selected))*\s*/?)>
  | &lt;/?[a-z]\w*/?&gt; | {CAT_TAG.pattern}"""
PLACEHOLDER = rf"""
    \{{\{{[^{{}}]{{1,80}}\}}\}} | [$%]?\{{\s?[$@]?[\w.:,!#\[\]-]*\s?\}}
  | \{{\s?\w+\s?,\s?(?:number|date|time|spellout|ordinal|duration|list)\s?(?:,[^{{}}]{{1,80}})?\}}
  | \{{\s?(?:[A-Z]+|-[\w-]+)\([^{{}}()]{{0,200}}\)\s?\}}
  | \{{%[^{{}}%]{{1,200}}%\}} | <%[^<>%]{{1,200}}%>
  | %[a-z][a-z_]{{2,40}}%(?!{WORD_GOES_ON}|[%(])
  | \[\[(?:[a-z\d][A-Za-z\d_.]{{0,40}}|[A-Z][A-Z\d_]{{1,40}})\]\]
  | (?<![A-Za-z\d_])__[A-Z][A-Z\d]{{0,40}}(?:_[A-Z\d]{{1,40}}){{0,9}}__(?!_)
  | \$\(\w+\) | \$(?!{_DOLLARS})[A-Za-z_][A-Za-z_0-9]*
  | %[A-Z][A-Z_0-9]+%? | {PRINTF} | %\d(?!\d)
  | (?<![\d%])%(?:L?n|[A-Za-z])(?!(?!_){WORD_GOES_ON})"""

_CLOSING = re.compile(f"</|{_BRACE_END}")
_EMPTY = re.compile("<[^<>]*/>|<br>")
_AS_A_WORD = re.compile(r"(?<![\w.!?>}])(?:\{\d+\}|<\d+/>)(?![\w<{])")
# Wider, for comparing two sides: <file name> counts too.
_TAG_LIKE = re.compile(rf"<(/?[^\W_][\w:.-]*)(?:\s[^<>]*)?/?>|{CAT_TAG.pattern}")
# Narrower, since losing one refuses an edit: <Enter> is a word, and 5%d a percentage.
_ESSENTIAL = re.compile(
    rf"""{CAT_TAG.pattern} | </{_NAME}(?=>) | <(?:br|hr)(?=>)
    | <({_NAME})(?=\s[^<>=]*=[^<>]*>|\s?/>|>[^<]{{0,500}}</\1>)
    | \{{\{{?\s?\w[\w.]*(?::[\w.,]+)?\s?\}}\}}?
    | (?<!\d){_PRINTF}(?:\d*\.\d+)?l?[sdfu@](?![a-z]{{2}})
    | (?<![\d%])%[1-9](?!{WORD_GOES_ON}|\$|\.\w)""",
    re.VERBOSE,
)


def essential_markup(text: str) -> list[str]:
    """List what a program or a page needs, without what may change: attributes and order."""
    return [re.sub(r"\d+\$", "", mark[0]) for mark in _ESSENTIAL.finditer(text)]


def tag_names(text: str) -> set[str]:
    return {tag[1] or tag[0] for tag in _TAG_LIKE.finditer(text)}


def replace_tags(text: str, filler: str = "") -> str:
    return _TAG_LIKE.sub(filler, text)


def closes(text: str, start: int = 0) -> bool:
    return bool(_CLOSING.match(text, start))


def opens(tag: str) -> bool:
    return not (closes(tag) or _EMPTY.fullmatch(tag))


def opening_of(tag: str) -> str:
    """Give <1> for </1>, {1> for <1}, and "" for any other tag."""
    name = tag.strip("<>{}/")
    if tag.startswith("</"):
        return f"<{name}>"
    return f"{{{name}>" if tag == f"<{name}}}" else ""


def stands_as_a_word(text: str, start: int) -> bool:
    """Whether the tag there is a placeholder among words, as in "Open {0} now"."""
    return bool(_AS_A_WORD.match(text, start))
