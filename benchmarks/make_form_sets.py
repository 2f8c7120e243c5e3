"""Write sets that test whether a matcher recognises inflected words.

Usage: make_form_sets.py OUT_FOLDER

Writes dev/ and heldout/, which share no lemma, each with nouns.en-XX.jsonl (adjectives too) and
verbs.en-XX.jsonl. A "clean" row sets a form against its own lemma, a "finding" row against a
lookalike. Labels are automatic, so a few are wrong.

Needs TERMQA_TEST_DATA and the Debian 12 packages lttoolbox, hunspell, libvoikko-dev and voikko-fi.
The packages in ANALYSERS and libreoffice-l10n-XX are fetched into OUT_FOLDER/debian, not installed.
"""

import gzip
import json
import os
import random
import re
import subprocess
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from catalogues import messages, unpack

ROWS = 1000  # Of each kind, in each file.
ANALYSERS = {
    "es": "apertium-spa-cat/spa-cat", "it": "apertium-cat-ita/ita-cat",
    "pt": "apertium-por-cat/por-cat", "fr": "apertium-fra-cat/fra-cat",
    "nl": "apertium-afr-nld/nld-afr", "pl": "apertium-pol-szl/pol-szl",
    "ru": "apertium-bel-rus/rus-bel", "sv": "apertium-swe-dan/swe-dan",
    "da": "apertium-dan-nor/dan-nob", "nb": "apertium-dan-nor/nob-dan",
    "is": "apertium-isl-eng/isl-eng", "eu": "apertium-eu-es/eu-es",
    "lt": "hunspell-lt/lt_LT", "lv": "hunspell-lv/lv_LV", "de": "hunspell-de-de/de_DE", "fi": "",
}  # fmt: skip
CORPORA = {"fr": ("fra", "en-fr"), "de": ("deu", "en-de"), "es": ("spa", "eu-es"),
           "eu": ("eus", "eu-es")}  # fmt: skip
COMPOUNDING = {"de", "nl", "sv", "da", "nb", "is", "fi", "lv"}
# Hunspell also strips derivational affixes, so only these analyses count as inflection.
HUNSPELL_NOMINAL = {
    "lt": r"st:\S+ fl:[DBHIKMUVW]",  # Q would trace "didesnis" to "didus".
    "lv": r"st:\S+ po:(liet|īpv).*",
    "de": r"st:([A-ZÄÖÜ]\S+ fl:[NEPpRSTq]|[a-zäöü]\S+ fl:[AC])",
}
VOIKKO_SETS = dict.fromkeys(("nimisana", "laatusana", "nimisana_laatusana"), "nouns")
VOIKKO_SETS["teonsana"] = "verbs"

Reading = tuple[str, str, str]  # Form, lemma, and the set that it belongs in, if any.


def run(*command: str | Path, text: str = "") -> str:
    env = os.environ | {"LC_ALL": "C.UTF-8"}
    return subprocess.check_output(command, input=text, encoding="utf-8", env=env)


def read_text(language: str, debian: Path) -> Iterator[str]:
    if language in CORPORA:
        data, (flores, pair) = Path(os.environ["TERMQA_TEST_DATA"]), CORPORA[language]
        yield (data / "flores" / f"{flores}.devtest").read_text("utf-8")
        column = pair.split("-").index(language)
        for path in (data / "train" / pair).glob("*.tsv.gz"):
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                yield from (line.split("\t")[column] for line in islice(lines, 5000))
        return
    yield from (text for _, text in messages(language, debian))


def analyse(language: str, words: list[str], debian: Path) -> Iterator[Reading]:
    text = "\n".join(words) + "\n"
    package, _, name = ANALYSERS[language].partition("/")
    if language == "fi":
        output = run("voikkospell", "-m", text=text)
        for form, lemma, kind in re.findall(r"A\((\w+)\):\d+:BASEFORM=(.+)\n.*:CLASS=(.+)", output):
            yield form, lemma, VOIKKO_SETS.get(kind, "")
    elif language in HUNSPELL_NOMINAL:
        path = next(unpack(package, debian).rglob(f"{name}.aff")).with_suffix("")
        output = run("hunspell", "-i", "utf-8", "-m", "-d", path, text=text)
        for form, fields, lemma in re.findall(r"(?m)^(\w+) +(.*?st:(\w+).*)", output):
            nominal = re.fullmatch(HUNSPELL_NOMINAL[language], fields.strip())
            yield form, lemma, "nouns" if nominal and form.islower() == lemma.islower() else ""
    else:
        path = next(unpack(package, debian).rglob(f"{name}.automorf.bin"))
        # The full stops keep neighbours from being read as one multiword.
        output = run("lt-proc", "-w", path, text=text.replace("\n", " .\n"))
        for form, readings in re.findall(r"\^(\w+)(/.*?)\$", output):
            for lemma, kind, tags in re.findall(r"/([^/<]+)<(\w+)>([^/]*)", readings):
                other = re.search(r"<(pp|pprs|acr|cmp|compound-only-L)>|<(n|v\w+)>", tags)
                is_nominal = kind in {"n", "adj"} and not other and lemma.islower()
                is_verb = kind == "vblex" and "+" not in tags and "<adj>" not in tags
                yield form, lemma, "nouns" if is_nominal else "verbs" if is_verb else ""


def is_compound_part(lemma: str, form: str, words: set[str]) -> bool:
    """Errs towards yes: a lost row costs less than a wrong label."""
    for cut in range(2, len(form) - 2):
        first, last = form[:cut], form[cut:]
        stems = {first, first[:-1], first[:-2], first + "e", first + "a"}
        if last in words and (lemma in first or first[:-1].startswith(lemma[:-2])):
            return True
        if last.startswith(lemma[:-1]) and (cut > 3 or any(len(s) > 2 for s in stems & words)):
            return True
    return False


def half(lemma: str) -> str:
    return ("dev", "heldout")[zlib.crc32(lemma.lower().encode()) % 2]


def make_pairs(language: str, wanted: str, debian: Path) -> Iterator[tuple[str, str, str]]:
    """Yield form, term and expected verdict, in a seeded random order."""
    text = "\n".join(read_text(language, debian))
    tokens = set(re.findall(r"\b[^\W\d_]{3,30}\b", text if language == "de" else text.lower()))
    words = {token.lower() for token in tokens}
    allowed, fitting = defaultdict(set), defaultdict(set)
    for form, lemma, kind in analyse(language, sorted(tokens), debian):
        allowed[form.lower()].add(lemma.lower())
        if kind == wanted and form[1:].islower() and lemma.isalpha() and len(lemma) > 2:
            fitting[form].add(lemma)
    # A lemma that is no analysis of itself is a bound stem or an internal spelling.
    candidates = sorted(set().union(*fitting.values()))
    readings = list(analyse(language, candidates, debian))
    lemmas = {lemma for form, lemma, _ in readings if form == lemma}
    lemmas -= {form for form, lemma, kind in readings if kind == wanted and form != lemma}
    lemma_of = {form: min(found) for form, found in fitting.items() if len(found) == 1}
    forms = sorted(form for form in lemma_of if lemma_of[form] in lemmas and form in tokens)
    terms = sorted({(term.lower(), term) for term in map(lemma_of.get, forms) if len(term) > 3})
    chance = random.Random(language)
    for form in chance.sample(forms, min(len(forms), 8 * ROWS)):
        lemma, word = lemma_of[form], form.lower()
        if form != lemma:
            yield form, lemma, "clean"
        alike = [
            term
            for key, term in terms
            if (key in word or key[:4] == word[:4]) and half(term) == half(lemma)
            if key != word and key not in allowed[word]
            if not (language in COMPOUNDING and is_compound_part(key, word, words))
        ]
        if alike:
            yield form, chance.choice(alike), "finding"


def main(out: Path) -> None:
    for name in ("debian", "dev", "heldout"):
        (out / name).mkdir(parents=True, exist_ok=True)
    for language, kind in product(ANALYSERS, ("nouns", "verbs")):
        rows = defaultdict(list)
        for form, term, expect in make_pairs(language, kind, out / "debian"):
            row = {"source": "widget", "target": form, "terms": [["widget", term]]}
            row["expect"] = expect
            rows[half(term), expect].append(json.dumps(row, ensure_ascii=False) + "\n")
        for name in ("dev", "heldout") if rows else ():
            lines = rows[name, "clean"][:ROWS] + rows[name, "finding"][:ROWS]
            (out / name / f"{kind}.en-{language}.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
