"""Applies the rules of languages.toml that turn a word into others: lève into lever."""

import re

from termqa.words.compounds import LONGEST_WORD
from termqa.words.language import Rules


class Rewrites:
    """One table of rules, compiled."""

    def __init__(self, rules: Rules) -> None:
        self._rules = [
            (re.compile(pattern, re.VERBOSE), templates.split("|")) for pattern, templates in rules
        ]
        # Most words fit no rule, which one search tells sooner than one for each.
        self._any = re.compile("|".join(pattern for pattern, _ in rules), re.VERBOSE).search

    def of(self, word: str) -> list[str]:
        """All that one rule makes of a word. Matches may overlap, as an ending has many starts."""
        if not self._rules or len(word) > LONGEST_WORD or not (first := self._any(word)):
            return []
        results = []
        for pattern, templates in self._rules:
            place = first.start()
            while place <= len(word) and (found := pattern.search(word, place)):
                before, after = word[: found.start()], word[found.end() :]
                results += [
                    before + (found.expand(t) if "\\" in t else t) + after for t in templates
                ]
                place = found.start() + 1
        return results
