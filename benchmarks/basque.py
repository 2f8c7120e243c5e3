"""Measures Basque lemmas and cases against Apertium's analyser, on the words of FLORES.

It needs Debian's apertium-eu-es. TERMQA_TEST_DATA names the folder of public data.
"""

import os
import re
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from termqa.words.grammar import grammar_of
from termqa.words.morphology import morphology

ANALYSER = "/usr/share/apertium/apertium-eu-es/eu-es.automorf.bin"
# Apertium's names, where they are not the paper's.
NAMES = {"+k": "+ak", "+raino": "+aino", "+rantz": "+antz"}
LOCAL = ("+an", "+ko", "+tik", "+ra", "+aino", "+antz")


def tags_of(reading: str) -> tuple[str, ...]:
    tags = []
    for part in reading.split("+")[1:]:
        name = "+" + part.partition("<")[0]
        tags.append("+pl" if "<pl>" in part else NAMES.get(name, name))
    # A local case shows no article in the singular.
    return tuple(
        t
        for t, next_ in zip(tags, [*tags[1:], ""], strict=False)
        if not (t == "+a" and next_ in LOCAL)
    )


def analysed(words: list[str]) -> dict[str, dict[str, set[tuple[str, ...]]]]:
    """For each word that is a declined noun or adjective, its lemmas and their readings."""
    text = " .\n".join(words)
    done = subprocess.run(
        ["lt-proc", ANALYSER], input=text, capture_output=True, text=True, check=True
    )
    found: dict[str, dict[str, set[tuple[str, ...]]]] = defaultdict(lambda: defaultdict(set))
    for unit in re.findall(r"\^(.*?)\$", done.stdout):
        word, *readings = unit.split("/")
        for reading in readings:
            lemma, _, rest = reading.partition("<")
            if (
                rest.startswith(("n>", "adj>"))
                and lemma != word
                and lemma.isalpha()
                and "+" in rest
            ):
                found[word][lemma].add(tags_of(reading))
    return found


def main() -> None:
    text = Path(os.environ["TERMQA_TEST_DATA"], "flores", "eus.devtest").read_text("utf-8")
    basque, counts, misses = morphology("eu"), Counter(), Counter()
    for word, lemmas in analysed(sorted(set(re.findall(r"\b[a-zñ]+\b", text)))).items():
        shared = sorted(basque.lemmas(word).likely & lemmas.keys())
        counts["words"] += 1
        counts["with Apertium's lemma"] += bool(shared)
        agrees = any(grammar_of([word], [lemma], basque) in lemmas[lemma] for lemma in shared)
        counts["with one of its readings too"] += agrees
        if shared and not agrees:
            misses[grammar_of([word], shared[:1], basque), min(lemmas[shared[0]])] += 1
    for name, count in counts.items():
        print(f"{count:6,}  {100 * count / counts['words']:5.1f}%  {name}")
    for (ours, theirs), count in misses.most_common(8):
        print(f"{count:6,}  {' '.join(ours)}, where Apertium has {' '.join(theirs)}")


if __name__ == "__main__":
    main()
