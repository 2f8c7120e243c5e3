"""Train the English tagger that termqa ships, and score it on sentences that it did not see.

    python tools/train_tagger.py DATA labelled.jsonl

DATA is the folder of public data, and label_english.py writes labelled.jsonl.
"""

import gzip
import json
import random
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from termqa.words import tagger
from termqa.words.markup import OBJECT
from termqa.words.morphology import morphology
from termqa.words.tokens import Token, Tokenizer

# A text, with each token and the letter of its part of speech.
Sentence = tuple[str, list[Token], list[str]]

UNIVERSAL = {"NOUN": "N", "PROPN": "N", "VERB": "V", "AUX": "V", "ADJ": "J", "ADV": "R"}
UNIVERSAL |= {"DET": "D", "ADP": "I", "SCONJ": "I", "PRON": "P", "CCONJ": "C", "NUM": "0"}
PENN = {"NN": "N", "VB": "V", "MD": "M", "JJ": "J", "RB": "R", "DT": "D", "IN": "I", "RP": "I"}
PENN |= {"PR": "P", "WP": "P", "WD": "P", "CC": "C", "CD": "0"}
MODALS = {"can", "could", "may", "might", "must", "shall", "should", "will", "would"}
FAILURES = ["cannot", "can't", "could not", "couldn't", "unable to", "failed to", "do not"]
HELD_OUT = 20
EPOCHS, BATCH, RATE = 6, 256, 0.12
LEAST_USES, LEAST_WEIGHT = 5, 6
ENGLISH = morphology("en")
TOKENIZER = Tokenizer(ENGLISH.language, ENGLISH.knows)


def sentence(text: str, tags: dict[int, str]) -> Sentence:
    tokens = TOKENIZER.tokens(text)
    return text, tokens, [tags.get(token.start, "X") for token in tokens]


def treebank(path: Path) -> Iterator[Sentence]:
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        text, tags = "", {}
        for number, form, _, tag, *_ in (line.split("\t") for line in block.splitlines()):
            if number.isdigit():
                is_attached = form[0] in "'’-.,;:!?)" or form == "n't" or text[-1:] in "-("
                text += "" if is_attached else " "
                is_modal = tag == "AUX" and form.lower() in MODALS
                tags[len(text)] = "M" if is_modal else UNIVERSAL.get(tag, "X")
                text += form
        yield sentence(text, tags)


def labelled(path: Path) -> Iterator[Sentence]:
    for text, tags in map(json.loads, path.read_text("utf-8").splitlines()):
        yield sentence(text, {start: PENN.get(tag[:2], "X") for start, tag in tags})


def as_message(original: Sentence, chance: random.Random) -> Sentence:
    """Reword a sentence as a program would: terse, with placeholders, or as an error message."""
    text, tokens, tags = original
    style = chance.choice([str, str, str.lower, str.capitalize])
    kept = []
    is_order = tags[:1] == ["V"] and not tokens[0].text.endswith(("s", "ed", "ing"))
    if is_order and chance.random() < 0.3:
        style = str.lower
        kept = [(Token(word, word, 0, 0), "X") for word in chance.choice(FAILURES).split()]
    for place, (token, tag) in enumerate(zip(tokens, tags, strict=True)):
        if tag == "N" and place and tags[place - 1] != "N" and chance.random() < 0.08:
            kept.append((Token(OBJECT, OBJECT, token.start, token.end, False), "X"))
        elif token.text not in ("the", "a") and (token.text != "." or place + 1 < len(tokens)):
            kept.append((msgspec.structs.replace(token, written=style(token.written)), tag))
    return text, [token for token, _ in kept], [tag for _, tag in kept]


def word_facts(sentences: list[Sentence]) -> tuple[dict[str, str], dict[str, int]]:
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for _, tokens, tags in sentences:
        for token, tag in zip(tokens, tags, strict=True):
            if token.text[0].isalpha():
                uses[token.text][tag] += 1
    classes = {}
    by_lemma: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, tags in sorted(uses.items()):
        if tags.total() >= 3:
            often = [tag for tag, count in tags.most_common(2) if 10 * count >= tags.total()]
            classes[word] = "".join(often) + "s" * (word[-1] == "s" and often[0] in "NV")
        for lemma in filter(ENGLISH.knows, ENGLISH.lemmas(word).likely):
            by_lemma[lemma].update({tag: tags[tag] for tag in "NV"})
    common = sorted(lemma for lemma, tags in by_lemma.items() if tags.total() >= 5)
    return classes, {w: round(100 * by_lemma[w]["V"] / by_lemma[w].total()) for w in common}


def cases(sentences: list[Sentence]) -> Iterator[tuple[Sentence, int, int]]:
    """Find the words that a bank might list, with 0 for a noun, 1 for a verb and 2 for others."""
    auxiliaries = {"is", "are", "was", "were", "be", "been", "has", "have", "had", "do", "does"}
    for each in sentences:
        for place, (token, tag) in enumerate(zip(*each[1:], strict=True)):
            is_word = token.text.isalpha() and len(token.text) > 2
            if tag in "NVJ" and is_word and token.text not in auxiliaries:
                yield each, place, "NVJ".index(tag)


def train(sentences: list[Sentence], classes: dict[str, str]) -> dict[str, tuple[int, int]]:
    numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
    numbers[""] = 0
    flat, answers = array("i"), []
    for (text, tokens, _), place, answer in cases(sentences):
        of_context, of_word = tagger.features(text, tokens, place, classes)
        flat.extend(map(numbers.__getitem__, of_context + of_word))
        answers.append(answer)
    rows = np.array(flat).reshape(len(answers), -1)
    rows[np.bincount(rows.ravel())[rows] < LEAST_USES] = 0
    truth = np.eye(3, dtype=np.float32)[answers]
    weights = np.zeros((len(numbers), 3), np.float32)
    squares = np.ones(len(numbers), np.float32)
    chance = np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(chance.permutation(len(rows)), len(rows) // BATCH):
            shown = rows[batch]
            # A term is often the rarer use of its word, so the context has to decide alone too.
            shown[chance.random(len(batch)) < 0.5, len(of_context) :] = 0
            odds = np.exp(weights[shown].sum(axis=1))
            errors = odds / odds.sum(axis=1, keepdims=True) - truth[batch]
            used, where = np.unique(shown.ravel(), return_inverse=True)
            each = errors.repeat(shown.shape[1], axis=0)
            slopes = np.stack([np.bincount(where, each[:, tag]) for tag in range(3)], axis=1)
            squares[used] += (slopes**2).sum(axis=1)
            weights[used] -= RATE * slopes / np.sqrt(squares[used])[:, None]
            weights[0] = 0
    whole = np.rint((weights[:, :2] - weights[:, 2:]) * tagger.SCALE).astype(int).tolist()
    return {
        feature: (noun, verb)
        for feature, (noun, verb) in sorted(zip(numbers, whole, strict=True))
        if max(abs(noun), abs(verb), abs(noun - verb)) >= LEAST_WEIGHT
    }


def score(model: tagger.Tagger, name: str, sentences: list[Sentence]) -> None:
    """Print how well it does on the words that are used both as nouns and as verbs."""
    judged = [
        (model.odds(text, tokens, place), answer)
        for (text, tokens, _), place, answer in cases(sentences)
        if 5 <= model.verb_shares.get(tokens[place].text, 0) <= 95
    ]
    for number, tag in enumerate(("noun", "verb")):
        said = [answer == number for odds, answer in judged if getattr(odds, tag) >= tagger.SURE]
        there = sum(answer == number for _, answer in judged)
        print(f"{name}, {tag}: finds {sum(said)} of {there}, and {said.count(False)} wrongly")


def main(data: Path, labels: Path) -> None:
    sets = {"treebank": list(treebank(data / "treebanks/en.tsv.gz"))}
    sets["labelled by spaCy"] = list(labelled(labels))
    gold, silver = ([s for n, s in enumerate(each) if n % HELD_OUT] for each in sets.values())
    classes, verb_shares = word_facts(gold + silver)
    chance = random.Random(0)
    short = [each for each in gold + silver if len(each[1]) < 14]
    messages = [as_message(each, chance) for each in short]
    model = tagger.Tagger(classes, verb_shares, train(2 * gold + silver + messages, classes))
    out = Path(tagger.__file__).with_name("tagger_data") / f"{tagger.LANGUAGE}.json.gz"
    out.write_bytes(gzip.compress(msgspec.json.encode(model), mtime=0))
    print(f"{len(model.weights):,} features in {out.stat().st_size:,} bytes")
    for name, sentences in sets.items():
        score(model, name, sentences[::HELD_OUT])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
