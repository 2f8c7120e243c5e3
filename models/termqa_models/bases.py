"""A pretrained T5 or Marian model: where its files are, and how it cuts text into subwords."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from termqa_models.errors import ModelError
from termqa_models.schemes import GRAMMAR, PLAIN, Stretch

END, UNKNOWN = "</s>", "<unk>"
_SMALL_FILES = ["*.json", "*.model", "*.spm"]
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


def fetched(name: str, announce: Callable[[str], None]) -> Path:
    """A folder as it is, or a hub's model, which is downloaded the first time."""
    if Path(name).is_dir():
        return Path(name)
    import huggingface_hub as hub

    for weights in _WEIGHTS:
        if isinstance(found := _in_cache(name, weights), str):
            return Path(found).parent
    try:
        sizes = {f.path: getattr(f, "size", 0) for f in hub.list_repo_tree(name)}
        weights = next(own for own in _WEIGHTS if own in sizes)
        announce(f"Downloading {name} ({sizes[weights] / 1e6:,.0f} MB) from Hugging Face, once")
        hub.snapshot_download(name, allow_patterns=_SMALL_FILES)
        # The weights come last, so that they mark a download that was finished.
        return Path(hub.hf_hub_download(name, weights)).parent
    except Exception as error:
        reason = str(error).strip().partition("\n")[0][:200] or "it has no weights"
        cure = "Check the connection, or give --model a folder or another name"
        raise ModelError(name, f"it could not be downloaded ({reason})", cure) from None


def _in_cache(name: str, file: str) -> object:
    from huggingface_hub import try_to_load_from_cache

    try:
        return try_to_load_from_cache(name, file)
    except ValueError:
        cure = "Give a folder that exists, or a name such as google-t5/t5-base"
        raise ModelError(name, "this is neither a folder nor a model's name", cure) from None


class Subwords:
    """Of the files in `folder`, only the configuration and the vocabularies are read."""

    def __init__(self, folder: Path, source_lang: str, target_lang: str) -> None:
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self.kind: str = config["model_type"]
            names = {"t5": ["spiece.model"] * 2, "marian": ["source.spm", "target.spm"]}[self.kind]
            self._source, self._target = (
                SentencePieceProcessor(model_proto=(folder / name).read_bytes()) for name in names
            )
        except (OSError, ValueError, KeyError, RuntimeError):
            cure = "Give a T5 or Marian model in Hugging Face's format, or one that termqa trained"
            raise ModelError(folder, "this is no model that termqa can run", cure) from None
        tasks = config.get("task_specific_params") or {}
        self.task = tasks.get(f"translation_{source_lang}_to_{target_lang}", {}).get("prefix", "")
        self._prefix = [(token, PLAIN) for token in self._source.encode_as_pieces(self.task)]

    def source(self, stretches: Sequence[Stretch]) -> list[Stretch]:
        """Each subword has the factor of its word, and a grammar token stays whole."""
        texts = ["" if factor == GRAMMAR else text for text, factor in stretches]
        ends = list(accumulate(map(len, texts)))
        cut = self._source.encode_as_offset_mapping("".join(texts))
        # A subword belongs where its last character does, since its first may be a space.
        owners = [min(bisect_right(ends, end - 1), len(ends) - 1) for _, end in cut["offsets"]]
        placed = []
        for index, (piece, owner) in enumerate(zip(cut["pieces"], owners, strict=True)):
            owner = owners[index + 1] if piece == "▁" and index + 1 < len(owners) else owner
            placed.append((owner, piece, stretches[owner][1]))
        placed += [(n, *stretch) for n, stretch in enumerate(stretches) if stretch[1] == GRAMMAR]
        placed.sort(key=lambda own: own[0])
        return [*self._prefix, *((piece, factor) for _, piece, factor in placed), (END, PLAIN)]

    def target(self, text: str) -> list[str]:
        return list(map(self._target.id_to_piece, self._target.encode(text)))

    def cut_target(self, text: str) -> tuple[list[str], list[int]]:
        """Its subwords, and where each ends."""
        cut = self._target.encode_as_offset_mapping(text)
        return cut["pieces"], [end for _, end in cut["offsets"]]

    def text(self, tokens: Sequence[str]) -> str:
        return " ".join("".join(own for own in tokens if own != END).replace("▁", " ").split())

    def can_read(self, text: str) -> bool:
        return self._source.unk_id() not in self._source.encode(text)

    def can_write(self, text: str) -> bool:
        return self._target.unk_id() not in self._target.encode(text)
