"""How a model cuts text into subwords, and joins them again."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from termqa_models.errors import ModelError
from termqa_models.folders import Example
from termqa_models.schemes import GRAMMAR, PLAIN, Stretch

END, UNKNOWN = "</s>", "<unk>"
# It stands before a capitalised word, so that the word has the same subwords as in lower case.
CAPITAL = "<cap>"
_MOST_SUBWORDS = 100
FILES = ("config.json", "spiece.model", "source.spm", "target.spm")
# By the kind of model, the SentencePiece models of its source and its target.
_MODELS = {
    "t5": ("spiece.model", "spiece.model"),
    "opennmt": ("spiece.model", "spiece.model"),
    "marian": ("source.spm", "target.spm"),
}


class Moses:
    """Moses's tokens, which models in the tradition of OpenNMT expect before their subwords."""

    def __init__(self, tag: str) -> None:
        from sacremoses import MosesDetokenizer, MosesTokenizer

        self._tokenizer, self._detokenizer = MosesTokenizer(tag), MosesDetokenizer(tag)

    def spaced(self, text: str) -> str:
        """The same characters, with spaces around punctuation."""
        return " ".join(self._tokenizer.tokenize(text, escape=False))

    def joined(self, spaced: str) -> str:
        return str(self._detokenizer.detokenize(spaced.split(), unescape=False))

    def ends_in(self, text: str, spaced: str, ends: Sequence[int]) -> list[int]:
        """From places in the spaced text to those in the text."""
        old, new = ([n for n, c in enumerate(one) if not c.isspace()] for one in (text, spaced))
        counts = (min(bisect_right(new, end - 1), len(old)) for end in ends)
        return [old[count - 1] + 1 if count else 0 for count in counts]


def without_capitals(text: str) -> str:
    """A text of the same length, in which each capitalised word is in lower case."""

    def lowered(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        return lower if len(lower) == len(word) and _capitalised(lower) == word else word

    return re.sub(r"\w+", lowered, text)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class _Side:
    def __init__(self, model: Path, moses_language: str) -> None:
        self.pieces = SentencePieceProcessor(model_proto=model.read_bytes())
        self._marks_capitals = self.pieces.piece_to_id(CAPITAL) != self.pieces.unk_id()
        self.moses = Moses(moses_language) if moses_language else None

    def cut(self, text: str) -> tuple[list[str], list[int]]:
        """Its subwords, and where each ends."""
        spaced = self.moses.spaced(text) if self.moses else text
        lowered = without_capitals(spaced) if self._marks_capitals else spaced
        cut = self.pieces.encode_as_offset_mapping(lowered)
        pieces, ends = [], []
        for piece, (start, end) in zip(cut["pieces"], cut["offsets"], strict=True):
            marked = [piece] if lowered[start:end] == spaced[start:end] else [CAPITAL, piece]
            pieces += marked
            ends += [end] * len(marked)
        return pieces, self.moses.ends_in(text, spaced, ends) if self.moses else ends

    def has(self, text: str) -> bool:
        text = without_capitals(text) if self._marks_capitals else text
        return self.pieces.unk_id() not in self.pieces.encode(text)


class Subwords:
    """The subwords of a model, from its folder's configuration and SentencePiece models."""

    def __init__(self, folder: Path, source_lang: str, target_lang: str) -> None:
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self.kind: str = config["model_type"]
            self._source, self._target = (
                _Side(folder / name, tag if config.get("moses") else "")
                for name, tag in zip(_MODELS[self.kind], (source_lang, target_lang), strict=True)
            )
        except (OSError, ValueError, KeyError, RuntimeError):
            cure = "Give a T5 or Marian model in Hugging Face's format, or one that termqa trained"
            raise ModelError(folder, "this is no model that termqa can run", cure) from None
        tasks = config.get("task_specific_params") or {}
        self.task = tasks.get(f"translation_{source_lang}_to_{target_lang}", {}).get("prefix", "")
        self._prefix = [(token, PLAIN) for token in self._source.cut(self.task)[0]]
        self._suffix = [] if self.kind == "opennmt" else [(END, PLAIN)]
        self.can_read, self.can_write = self._source.has, self._target.has

    def source(self, stretches: Sequence[Stretch]) -> list[Stretch]:
        """The subwords of a source, each with its word's factor. Grammar tokens stay whole."""
        texts = ["" if factor == GRAMMAR else text for text, factor in stretches]
        limits = list(accumulate(map(len, texts)))
        pieces, ends = self._source.cut("".join(texts))
        # A subword belongs where its last character does, since its first may be a space.
        owners = [min(bisect_right(limits, end - 1), len(limits) - 1) for end in ends]
        placed = []
        for index, (piece, owner) in enumerate(zip(pieces, owners, strict=True)):
            owner = owners[index + 1] if piece == "▁" and index + 1 < len(owners) else owner
            placed.append((owner, piece, stretches[owner][1]))
        placed += [(n, *stretch) for n, stretch in enumerate(stretches) if stretch[1] == GRAMMAR]
        placed.sort(key=lambda subword: subword[0])
        return [*self._prefix, *((piece, factor) for _, piece, factor in placed), *self._suffix]

    def target(self, text: str) -> list[str]:
        # Any sign that no model knows gives its mark for a missing letter back.
        return self._target.cut(text.replace(UNKNOWN, "☃"))[0]

    def pairs(
        self, examples: Sequence[Example], is_annotated: bool
    ) -> Iterator[tuple[list[Stretch], list[str]]]:
        """Both sides' subwords, for the examples that are not too long to train on."""
        for example in examples:
            if stretches := example.annotated if is_annotated else [(example.source, PLAIN)]:
                source, target = self.source(stretches), self.target(example.target)
                if max(len(source), len(target) + len(self._suffix)) <= _MOST_SUBWORDS:
                    yield source, target

    def text(self, tokens: Sequence[str]) -> str:
        joined = "".join(token for token in tokens if token != END).replace("▁", " ")
        cased = re.sub(rf"(?:{CAPITAL})+( *\w)?", lambda match: (match[1] or "").upper(), joined)
        spaced = " ".join(cased.split())
        return self._target.moses.joined(spaced) if self._target.moses else spaced
