"""Label English text with parts of speech by spaCy, as training data for train_tagger.py.

    python tools/label_english.py DATA labelled.jsonl

It needs spaCy with en_core_web_md, and not termqa. DATA is the folder of public data.
"""

import gzip
import json
import re
import sys
from pathlib import Path

import spacy

TEXTS = ["en-fr/libreoffice-help", "en-fr/debian-handbook", "en-de/debian-handbook"]
TEXTS += ["en-de/bcontrast", "en-fr/mt-geneval"]
# spaCy often takes the verb of an order for a noun. A French translation shows which it is.
FRENCH_ORDER = re.compile(r"(?!Chez|Assez)[A-ZÉ]\w+(?:ez|[^i]er|ifier)\b")
SUBJECT = "You must "


def main(data: Path, out: Path) -> None:
    translations: dict[str, str] = {}
    for name in TEXTS:
        with gzip.open(data / "train" / f"{name}.tsv.gz", "rt", encoding="utf-8") as file:
            for line in file:
                english, _, other = line.rstrip("\n").partition("\t")
                translations.setdefault(english, other if name.startswith("en-fr") else "")
    texts = [text for text in translations if 0 < len(text) < 400]
    tagger = spacy.load("en_core_web_md", exclude=["parser", "ner", "lemmatizer"])
    with out.open("w", encoding="utf-8") as file:
        for text, words in zip(texts, tagger.pipe(texts), strict=True):
            tags = [(word.idx, word.tag_) for word in words]
            is_mistaken = tags[0][1] in ("NN", "NNP", "JJ") and not words[0].text.endswith("ing")
            if is_mistaken and FRENCH_ORDER.match(translations[text]):
                order = tagger(SUBJECT + text[0].lower() + text[1:])[2:]
                tags = [(word.idx - len(SUBJECT), word.tag_) for word in order]
            print(json.dumps([text, tags]), file=file)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
