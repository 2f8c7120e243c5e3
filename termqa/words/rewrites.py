"""Applies the rules of languages.toml that turn a word into others: lève into lever."""

import re

from termqa.words.compounds import LONGEST_WORD
from termqa.words.language import Rules


class Rewrites:
    def __init__(self, rules: Rules) -> None:
        self._rules = [
            (re.compile(pattern, re.VERBOSE), templates.split("|")) for pattern, templates in rules
        ]

    def of(self, word: str) -> list[str]:
        """All that one rule makes of a word. Matches may overlap, as an ending has many starts."""
        results = []
        for pattern, templates in self._rules if len(word) <= LONGEST_WORD else ():
            place = 0
            while place <= len(word) and (found := pattern.search(word, place)):
                before, after = word[: found.start()], word[found.end() :]
                results += [before + found.expand(template) + after for template in templates]
                place = found.start() + 1
        return results
