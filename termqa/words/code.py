"""The grammar of what is plainly code: literals, roles, paths, dotted names and options.

What may be text too, such as "and/or" or "Pre_ferences", is left out.
"""

import re
from collections.abc import Sequence
from functools import cached_property

_LONGEST_ENDING = 10
# The letters of scripts with spaces. Chinese and Japanese write code straight on to their words.
LETTERS = r"A-Za-z0-9\u00c0-\u052f"
# German writes "im /tmp/-Ordner", and that word is no part of the path.
_PART = rf"[{LETTERS}_*]++(?:-(?![A-ZÄÖÜ])[{LETTERS}_*]++)*+"
_FILE = rf"\.?{_PART}(?:\.{_PART})*+"
_ASCII_PART = r"[A-Za-z0-9_-]++"
# "Done.The next" and "done.UNESCO" lack a space, and are no names.
_AFTER_A_DOT = rf"(?:[a-z_]|[A-Z][a-z]++[A-Z]|[A-Z]++_)[A-Za-z0-9_]*+(?![{LETTERS}])"
_OPENS = r"(?<![^\s(\[|>=\"'“„«‘\u2063\u3000-\u9fff\uff00-\uffef])"

# The roles of reStructuredText whose content is shown as words, and so is translated.
TEXT_ROLES = "term|dfn|abbr|guilabel|menuselection|emphasis|strong|sub|sup|title|index"
ROLE = r":[a-z][a-z:+-]{0,30}:"
# Words with markup around them: :ref:`a label <id>`, :term:`a word`, `a link <address>`_.
LABELLED = rf"""
    (?:{ROLE}`(?=[^`<]++(?<=\s)<[^`<>]++>`) | :(?:{TEXT_ROLES}):`
      | (?<![{LETTERS}`])`(?=[^`\s][^`]*+`__?(?![{LETTERS}])))
    (?P<label>[^`<]++) (?:<[^`<>]++>)? `_{{0,2}}"""

CODE = rf"""
    {ROLE}`[^`]++`
  | (?<!`)```[^`]++``` | (?<!`)``(?:[^`]|`(?!`)){{1,400}}+``
  | (?<![{LETTERS}`])`[^`\s][^`]*+(?<!\s)`(?![{LETTERS}]{{6}})
  | {_OPENS} (?:
        (?:~|\.\.?)(?:/{_FILE})++/? | /{_FILE}(?:(?:/{_FILE})++/?|/)
      | --(?:\[no-\])?[a-z][a-z0-9-]++ | \*?\.[a-z][a-z0-9]++(?![{LETTERS}])
      | :[a-z][A-Za-z0-9_]++(?![{LETTERS}]) | @[A-Za-z][A-Za-z0-9_]++(?![{LETTERS}])
    )
  | (?<![{LETTERS}_./-]) (?={_ASCII_PART}[./(]|[A-Za-z0-9]*+_) (?:
        (?:{_ASCII_PART}/)*+[A-Za-z0-9_-]{{2,}}+(?:\.{_AFTER_A_DOT})++(?:\(\))?
      | (?:[a-z0-9_-]++/){{2,}}+(?![{LETTERS}])
      | [A-Za-z_][A-Za-z0-9_]*+\(\)
      | [A-Za-z0-9]++(?:_++[A-Za-z0-9]++){{2,}}+(?![{LETTERS}])
    )"""


class Spared:
    """A bank's terms, some of which may look like code. Code that has one is read as text."""

    def __init__(self, terms: Sequence[str]) -> None:
        self._terms = terms

    @cached_property
    def _names(self) -> set[str]:
        return {term for term in self._terms if term[1:] != term[1:].lower()}

    @cached_property
    def _code(self) -> set[str]:
        pattern = re.compile(CODE, re.VERBOSE)
        marked = filter(re.compile(r"[./_`:@(]|--").search, self._terms)
        return {code.strip("`").lower() for term in marked for code in pattern.findall(term)}

    def is_in(self, code: str) -> bool:
        """Whether some code is a term such as HEAD, or has one such as Node.js, with any ending."""
        content = code.strip("`")
        if content in self._names:
            return True
        parts = [content, *re.split(r"[\s/`]", content)] if self._code else []
        return any(
            part[:length].lower() in self._code
            for part in parts
            for length in range(max(1, len(part) - _LONGEST_ENDING), len(part) + 1)
        )
