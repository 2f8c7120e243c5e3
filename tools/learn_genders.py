"""Learn which words are nouns, of which gender, and which are adjectives.

    python tools/learn_genders.py DATA [LANGUAGE...]

DATA is the folder of public data. It writes termqa/words/paradigm_data/LANGUAGE.txt, whose lines
have a class and then words. A treebank gives its labels, and plain text the determiners that stand
before a word. Endings are learned from the nouns.
"""

import gzip
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from termqa.words.morphology import morphology
from termqa.words.paradigm_rows import listed_lemmas
from termqa.words.paradigm_rules import rules_of
from termqa.words.paradigms import Paradigms

OUT = Path(__file__).parent.parent / "termqa" / "words" / "paradigm_data"
LANGUAGES = ["de", "en", "es", "fr", "it", "nl", "pt"]
TEXTS = {
    "de": """en-de/bcontrast en-de/debian-handbook en-de/libreoffice-help en-de/mt-geneval
        en-de/wmt-news""",
    "es": "eu-es/libreoffice-help eu-es/libreoffice-ui eu-es/mozilla",
    "fr": "en-fr/debian-handbook en-fr/libreoffice-help en-fr/mt-geneval en-fr/wmt-news",
}
GENDERS = {"Masc": "m", "Com": "m", "Fem": "f", "Neut": "n"}
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*'?|\S")
# The share of a word's uses, or of an ending's nouns, that a gender must explain.
MOSTLY, NEARLY_ALL = 0.85, 0.96
FEWEST_NOUNS, LONGEST_ENDING = 12, 5
# A label of a treebank counts as so many determiners.
LABEL = 2

# For each noun, how often it was seen in a way that each set of genders explains.
Sightings = defaultdict[str, Counter[str]]


def labelled(data: Path, code: str) -> tuple[Sightings, Counter[str]]:
    nouns: Sightings = defaultdict(Counter)
    adjectives: Counter[str] = Counter()
    with gzip.open(data / "treebanks" / f"{code}.tsv.gz", "rt", encoding="utf-8") as file:
        for _, _, lemma, part, features, *_ in (line.split("\t") for line in file if "\t" in line):
            lemma, gender = (
                lemma.lower().replace("_", ""),
                re.search(r"Gender=(\w+)(?!\w|,)", features),
            )
            if len(lemma) < 2 or not lemma.replace("-", "").isalpha() or "Typo" in features:
                continue
            if part == "ADJ":
                adjectives[lemma] += LABEL
            elif part == "NOUN" and (gender or code == "en"):
                nouns[lemma][GENDERS[gender[1]] if gender else "n"] += LABEL
    return nouns, adjectives


def after_determiners(data: Path, words: Paradigms) -> Iterator[tuple[str, str]]:
    """Each determiner with the word after it, where that word ends its group."""
    rules, has_capitals = words.rules, words.language.nouns_have_capitals
    for name in TEXTS.get(words.language.code, "").split():
        with gzip.open(data / "train" / f"{name}.tsv.gz", "rt", encoding="utf-8") as file:
            texts = {line.partition("\t")[2].replace("’", "'") for line in file}
        for tokens in map(WORD.findall, texts):
            for place, (first, word, after) in enumerate(zip(tokens, tokens[1:], tokens[2:])):  # noqa: B905
                if first.lower() not in words.determiners or len(word) < 3 or not word.isalpha():
                    continue
                if has_capitals:
                    # After a comma it may be a relative pronoun.
                    is_noun = word.istitle() and not after.istitle() and tokens[place - 1] != ","
                else:
                    is_noun = word.islower() and (after in rules.prepositions or after in ".,")
                if is_noun:
                    yield first.lower(), word.lower()


def add_sightings(nouns: Sightings, data: Path, words: Paradigms) -> None:
    rules = words.rules
    for (determiner, word), times in Counter(after_determiners(data, words)).items():
        is_pronoun = determiner in rules.attached_pronouns | words.elisions.keys()
        is_verb = bool(words.verb(word) or (is_pronoun and words.verbs(word)))
        is_verb &= not words.language.nouns_have_capitals
        if not words.knows(word) or is_verb or word in words.determiners:
            continue
        fitting: dict[str, set[str]] = defaultdict(set)
        for noun, number, case in product(words.nouns(word, True), "sp", rules.cases):
            features = noun.features | {number, case} | words.sounds(word)[0]
            fits = any(determiner in d.spellings(features) for d in words.determiners[determiner])
            if fits and word in noun.spellings(features):
                fitting[noun.lemma] |= noun.features
        if len(fitting) > 1 and not words.verb(word) and word in fitting:
            fitting = {word: fitting[word]}
        for lemma, genders in fitting.items() if len(fitting) == 1 else ():
            if len(genders) < len(rules.genders):
                nouns[lemma]["".join(sorted(genders))] += times


def genders_of(seen: Counter[str]) -> str:
    """The gender that explains a noun's uses, or those that are left, the likeliest first."""
    explained = Counter[str]()
    for genders, times in seen.items():
        explained.update(dict.fromkeys(genders, times))
    ranked = sorted(explained, key=lambda gender: (-explained[gender], gender))
    best = explained[ranked[0]]
    if best < MOSTLY * seen.total():
        return "".join(g for g in ranked if explained[g] > (1 - MOSTLY) * seen.total())
    return "".join(g for g in ranked if explained[g] > best - max(1, 0.02 * best))


def endings_of(
    nouns: dict[str, str], every: tuple[str, ...], has_compounds: bool
) -> dict[str, str]:
    if has_compounds:
        # A head must not count anew for each of its compounds.
        nouns = {
            n: g
            for n, g in nouns.items()
            if not any(n[cut:] in nouns for cut in range(3, len(n) - 2))
        }
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for noun, gender in nouns.items():
        for length in range(1, min(LONGEST_ENDING + 1, len(noun) - 1)) if len(gender) == 1 else ():
            counts[noun[-length:]][gender] += 1
    endings: dict[str, str] = {}
    for ending in sorted(counts, key=len) if len(every) > 1 else ():
        seen = counts[ending]
        ranked = "".join(sorted(every, key=lambda gender: -seen[gender]))
        shorter = next((endings[e] for n in range(1, 6) if (e := ending[n:]) in endings), "")
        if seen[ranked[0]] >= NEARLY_ALL * seen.total():
            ranked = ranked[0] if seen.total() >= FEWEST_NOUNS else shorter
        elif seen.total() < FEWEST_NOUNS / 3 or seen.total() - seen[shorter[:1]] < 2:
            continue
        if ranked and ranked != shorter:
            endings[ending] = ranked
    return {f"-{ending}": genders for ending, genders in endings.items()}


def learn(data: Path, code: str) -> dict[str, str]:
    rules = rules_of(code)
    assert rules
    sightings, adjectives = labelled(data, code)
    known = {word: genders_of(seen) for word, seen in sightings.items()}
    add_sightings(sightings, data, Paradigms(rules, morphology(code), known))
    nouns = {
        word: genders_of(seen)
        for word, seen in sightings.items()
        if seen.total() >= 2 and (word in known or word not in adjectives)
        if 4 * seen.total() > adjectives[word]
    }
    # In most of its forms a weak masculine looks like a feminine: der Athlet, die Athleten.
    for word in nouns if rules.feminine_ending else ():
        if "f" in nouns[word] and listed_lemmas(word + rules.feminine_ending, morphology(code)):
            nouns[word] = "m"
    # The head of a compound, or its ending, may settle what a few uses leave open.
    facts = rules.genders, morphology(code).language.links is not None
    settled = {word: genders for word, genders in nouns.items() if len(genders) == 1}
    words = Paradigms(rules, morphology(code), settled | endings_of(settled, *facts))
    for word in nouns.keys() - settled.keys() if len(rules.genders) > 2 else ():
        if len(genders := "".join(words.lexicon.genders(word))) == 1 and genders in nouns[word]:
            nouns[word] = genders
    lexicon = nouns | endings_of(nouns, *facts)
    for word, times in adjectives.items():
        if word not in known or 10 * times > sightings[word].total():
            lexicon[word] = lexicon.get(word, "") + "a"
    return lexicon


def main(data: Path, codes: list[str]) -> None:
    for code in codes:
        by_class = defaultdict(list)
        for word, classes in sorted(learn(data, code).items()):
            by_class[classes].append(word)
        lines = [
            f"{classes} {line}\n"
            for classes, words in sorted(by_class.items())
            for line in textwrap.wrap(" ".join(words), 200, break_on_hyphens=False)
        ]
        (OUT / f"{code}.txt").write_text("".join(lines), "utf-8", newline="\n")
        print(code, {classes: len(words) for classes, words in by_class.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or LANGUAGES)
