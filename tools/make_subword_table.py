"""Makes the aligner's table of subword vectors from LaBSE. It needs the `train` extra.

Usage: make_subword_table.py OUTPUTS.npy

OUTPUTS.npy keeps the model's outputs (770 MB), which take a quarter of an hour on two cores.
"""

import sys
from pathlib import Path

import marisa_trie
import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from termqa.alignment.subwords import COMPONENTS, FOLDER

MODEL = "sentence-transformers/LaBSE"
# The best spacing of 16 even levels for a normal distribution, in standard deviations.
STEP = 0.34
BATCH = 512


def encode(tokenizer, path: Path) -> None:
    """Run each subword through the model as a sentence of its own, and keep its output."""
    model = AutoModel.from_pretrained(MODEL).eval().bfloat16()
    outputs = np.lib.format.open_memmap(path, "w+", np.float16, (len(tokenizer), 768))
    with torch.inference_mode():
        for start in range(0, len(tokenizer), BATCH):
            ids = torch.arange(start, min(len(tokenizer), start + BATCH))
            first, last = (
                torch.full_like(ids, n) for n in (tokenizer.cls_token_id, tokenizer.sep_token_id)
            )
            states = model(torch.stack([first, ids, last], 1)).last_hidden_state
            outputs[start : start + BATCH] = states[:, 1].float().numpy()
    outputs.flush()


def unit(vectors):
    vectors = vectors.astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def levels(outputs):
    """Keep the main components, each with a variance of 1, as levels from 0 to 15."""
    sample = unit(outputs[::10])
    mean = sample.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(sample - mean, rowvar=False))
    projection = (axes / np.sqrt(variances))[:, ::-1][:, :COMPONENTS].astype(np.float32)
    parts = [(unit(part) - mean) @ projection for part in np.array_split(outputs, 10)]
    return (np.floor(np.concatenate(parts) / STEP).clip(-8, 7) + 8).astype(np.uint8)


def main() -> None:
    tokenizer, path = AutoTokenizer.from_pretrained(MODEL), Path(sys.argv[1])
    if not path.exists():
        encode(tokenizer, path)
    table, numbers = levels(np.load(path, mmap_mode="r")), tokenizer.get_vocab()
    trie = marisa_trie.Trie([text for text in numbers if any(map(str.isalnum, text))])
    table = table[[numbers[trie.restore_key(number)] for number in range(len(trie))]]
    trie.save(str(FOLDER / "subwords.marisa"))
    np.save(FOLDER / "vectors.npy", table[:, : COMPONENTS // 2] << 4 | table[:, COMPONENTS // 2 :])


if __name__ == "__main__":
    main()
