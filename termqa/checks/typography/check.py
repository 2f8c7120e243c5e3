"""Runs each rule of typography on the rows that may break it."""

from collections.abc import Callable, Iterable, Iterator

from termqa.checks.batch import Batch
from termqa.checks.typography.brackets import unpaired_marks
from termqa.checks.typography.doubled_words import doubled_words
from termqa.checks.typography.endings import ending_faults, unopened_questions
from termqa.checks.typography.spacing import french_spaces, spacing_faults
from termqa.checks.typography.suspects import Suspects
from termqa.checks.typography.texts import Pair
from termqa.findings import Finding
from termqa.words.punctuation import punctuation

Rule = Callable[[Pair], Iterable[Finding]]


def check_typography(batch: Batch) -> Iterator[Finding]:
    sources, targets = batch.sources.texts, batch.targets.texts
    habits = punctuation(batch.languages.target)
    suspects = Suspects(batch.targets.joined, habits)
    rows_by_rule: dict[Rule, Iterable[int]] = {
        doubled_words: suspects.doubled_words(),
        spacing_faults: suspects.spaces(),
        unpaired_marks: suspects.brackets(),
        ending_faults: suspects.endings(sources),
    }
    if habits.no_break_before:
        rows_by_rule[french_spaces] = suspects.french_spaces()
    if habits.opens_questions:
        rows_by_rule[unopened_questions] = suspects.questions()
    pairs: dict[int, Pair] = {}
    for rule, rows in rows_by_rule.items():
        for row in sorted(rows):
            if sources[row] == targets[row]:
                continue
            if row not in pairs:
                pairs[row] = Pair(sources[row], targets[row], row, batch.languages, habits)
            yield from rule(pairs[row])
