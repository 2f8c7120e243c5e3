"""Which numbers each plural form of a PO file serves, and so which source it translates."""

import gettext
import re
from collections import Counter
from contextlib import suppress

from msgspec import Struct

from termqa_importers.jobs.po_entries import PoEntry

_COUNT = re.compile(r"nplurals=\s*(\d{1,3})")
_EXPRESSION = re.compile(r"plural=([^;\n]+)")
_PLACEHOLDER_SIGN = re.compile("[%{$~]")
# As msgfmt counts: a form serves many numbers if it has this many of those up to 1,000.
_MANY = 5


class PluralRule(Struct, frozen=True):
    """A header's Plural-Forms. Without a valid one, `count` is 0 and the rule is English."""

    count: int = 0
    form_for_one: int = 0
    forms_for_many: frozenset[int] = frozenset({1})

    def may_omit_count(self, entry: PoEntry, form: int) -> bool:
        return len(entry.translations) > 1 and form not in self.forms_for_many

    def source(self, entry: PoEntry, form: int) -> str:
        singular = entry.text("msgid")
        plural = entry.text("msgid_plural") or singular
        if form != self.form_for_one or len(entry.translations) == 1:
            return plural
        # Russian's form for 1 is also that for 21, which "%d file" suits and "One file" does not.
        lacks_number = _PLACEHOLDER_SIGN.findall(singular) != _PLACEHOLDER_SIGN.findall(plural)
        return plural if form in self.forms_for_many and lacks_number else singular


def plural_rule(header: str) -> PluralRule:
    count, expression = _COUNT.search(header), _EXPRESSION.search(header)
    if count and expression:
        with suppress(ValueError, ArithmeticError, SyntaxError):
            forms = list(map(gettext.c2py(expression[1]), range(1001)))
            if min(forms) >= 0 and max(forms) < int(count[1]):
                many = frozenset(form for form, times in Counter(forms).items() if times >= _MANY)
                return PluralRule(int(count[1]), forms[1], many)
    return PluralRule()
