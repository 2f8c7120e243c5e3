"""How many of a project's glossary terms `termqa extract` finds without the glossary.

    TERMQA_TEST_DATA=DATA python benchmarks/extraction.py [PROJECT...]

The terms are those that occur ten times or more, and that the translation follows more often than
not. One is listed if a form of it is among the first 500 candidates, and right if the first
rendering of that candidate is also, as a whole, a form of one of the glossary's translations.
"""

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import termqa
from termqa.matching.matcher import Matcher
from termqa.words.morphology import morphology

FIRST, FEWEST_USES = 500, 10


def forms_among(terms: Sequence[str], texts: Sequence[str], tag: str) -> list[set[int]]:
    """For each text, the numbers of the terms that the whole of it is a form of."""
    found = Matcher(terms, morphology(tag)).find(texts)
    return [{o.term for o in found[n] if o.span == (0, len(text))} for n, text in enumerate(texts)]


def score(folder: Path) -> str:
    job, glossary = (next(folder.glob(f"{name}.*")) for name in ("job", "glossary"))
    wanted = [
        term
        for term in termqa.stats(job, glossary).figures.terms
        if term.instances >= FEWEST_USES and 2 * sum(term.used.values()) > term.instances
    ]
    start = time.process_time()
    extraction = termqa.extract(job)
    seconds, candidates = time.process_time() - start, extraction.terms[:FIRST]
    source, target = candidates[0].languages.pair
    forms = forms_among([t.term for t in wanted], [c.source for c in candidates], source)
    listed = right = 0
    for number, term in enumerate(wanted):
        same = [c for c, numbers in zip(candidates, forms, strict=True) if number in numbers]
        firsts = [c.renderings[0].text for c in same if c.renderings]
        listed += bool(same)
        right += bool(firsts) and any(forms_among(term.expected, firsts, target))
    return (
        f"{folder.name}: {len(wanted)} terms, {listed} listed, {right} right "
        f"({right / len(wanted):.0%}); {len(extraction.inconsistent)} inconsistent; {seconds:.1f} s"
    )


if __name__ == "__main__":
    projects = Path(os.environ["TERMQA_TEST_DATA"], "projects")
    for name in sys.argv[1:] or sorted(path.name for path in projects.iterdir()):
        print(score(projects / name), flush=True)
