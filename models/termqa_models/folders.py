"""What a folder of training data and a model folder hold. A change here is a change of format."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from termqa_models.errors import ModelError
from termqa_models.schemes import GRAMMAR, Scheme, Stretch

FORMAT = 2
DATA, MODEL, SUBWORDS = "termqa-data.json", "termqa-model.json", "subwords"
# An adapter keeps its embeddings in units of so many standard deviations of the model's own. T5's
# are hundreds of times as large as Marian's, and one learning rate has to suit both.
EMBEDDING_UNIT = 5
LORA_SCALE = 2

Split = Literal["train", "swapped", "valid", "test"]


class Example(Struct, frozen=True, omit_defaults=True):
    """A pair. If it has `terms`, `annotated` is its source with them written in."""

    source: str
    target: str
    terms: list[tuple[str, str]] = []
    annotated: list[Stretch] = []


class Mix(Struct, frozen=True):
    """What is trained on: `plain` pairs to each annotated one, and the share of those `swapped`."""

    plain: float
    swapped: float

    def parts(self, has_swapped: bool) -> dict[str, float]:
        swapped = self.swapped if has_swapped else 0
        return {"plain": self.plain, "annotated": 1 - swapped, "swapped": swapped}


class DataInfo(Struct, frozen=True):
    source_lang: str
    target_lang: str
    scheme: Scheme
    format: int = FORMAT


class ModelInfo(Struct, frozen=True):
    """What a model is: its `base` (a hub name or a folder), and LoRA's `rank` (0 for none)."""

    base: str
    source_lang: str
    target_lang: str
    scheme: Scheme
    grammar_tokens: list[str]
    rank: int
    trainer: Literal["transformers", "opennmt"] = "transformers"
    has_factors: bool = True
    format: int = FORMAT

    @property
    def weights(self) -> str:
        return "model.pt" if self.trainer == "opennmt" else "adapter.safetensors"


class _Stamp(Struct):
    format: int


_Info = TypeVar("_Info", DataInfo, ModelInfo)


def read_info(path: Path, kind: type[_Info]) -> _Info:
    command = "annotate" if kind is DataInfo else "train"
    try:
        content = path.read_bytes()
        if msgspec.json.decode(content, type=_Stamp).format > FORMAT:
            raise ModelError(path.parent, "a later version of termqa made it", "Upgrade termqa")
        return msgspec.json.decode(content, type=kind)
    except (OSError, msgspec.DecodeError):
        cure = f"Give a folder that “termqa model {command}” wrote"
        raise ModelError(path.parent, f"it has no usable {path.name}", cure) from None


def write_info(path: Path, info: DataInfo | ModelInfo) -> None:
    with drafted(path) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(info)) + b"\n")


def read_examples(folder: Path, split: Split) -> list[Example]:
    path = folder / f"{split}.jsonl"
    # Format 1 has no swapped pairs.
    if split == "swapped" and not path.exists():
        return []
    try:
        return msgspec.json.Decoder(Example).decode_lines(path.read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise ModelError(path, f"it cannot be read ({error})", "Annotate again") from None


def grammar_tokens(examples: Iterable[Example]) -> list[str]:
    return sorted({text for e in examples for text, factor in e.annotated if factor == GRAMMAR})


def write_examples(folder: Path, split: Split, examples: Iterable[Example]) -> None:
    with drafted(folder / f"{split}.jsonl") as draft:
        draft.write_bytes(msgspec.json.Encoder().encode_lines(examples))


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file that is written whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
