"""Times termqa's decoding beside `transformers.generate`, on the same weights, sources and beam.

TERMQA_TEST_DATA names the folder of public data. It needs the train extra.
"""

import os
import time
from pathlib import Path

import torch
from safetensors.torch import load_file
from transformers import AutoTokenizer

from termqa.suggesting.suggester import chosen, open_engine
from termqa_importers.records import Languages
from termqa_models.downloads import fetched
from termqa_models.engine import BEAM, Source
from termqa_models.network import Factored, pretrained

SEGMENTS = 32


def main() -> None:
    flores = Path(os.environ["TERMQA_TEST_DATA"], "flores", "eng.devtest")
    texts = flores.read_text("utf-8").splitlines()[:SEGMENTS]
    choice = chosen("", Languages("en", "fr"))
    engine, base = open_engine(choice, print), fetched(choice.info.base, print)
    adapted = Factored(pretrained(base), choice.info)
    adapted.load_state_dict(load_file(choice.folder / choice.info.weights), strict=False)
    for layer in adapted.modules():
        if hasattr(layer, "merge"):
            layer.merge()
    model, tokenizer = adapted.base.eval(), AutoTokenizer.from_pretrained(base)

    def generate(batch: list[str]) -> list[str]:
        tokens = tokenizer(
            [engine.subwords.task + text for text in batch], padding=True, return_tensors="pt"
        )
        with torch.inference_mode():
            done = model.generate(**tokens, num_beams=BEAM, max_new_tokens=200)
        return tokenizer.batch_decode(done, skip_special_tokens=True)

    def decode(batch: list[str]) -> list[str]:
        return [beam[0].text for beam in engine.translations(list(map(Source, batch)))]

    for size in (1, 16):
        ordered, results = sorted(texts, key=len)[:: 1 + (size == 1)], {}
        for name, translate in (("termqa", decode), ("transformers.generate", generate)):
            translate(ordered[:1])
            start = time.perf_counter()
            batches = (ordered[n : n + size] for n in range(0, len(ordered), size))
            results[name] = [text for batch in batches for text in translate(batch)]
            rate = len(ordered) / (time.perf_counter() - start)
            print(f"{size:>2} at a time  {name:<24}{rate:6.2f} segments a second", flush=True)
        same = sum(one == other for one, other in zip(*results.values(), strict=True))
        print(f"{same} of {len(ordered)} translations are the same")


if __name__ == "__main__":
    main()
