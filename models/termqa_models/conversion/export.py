"""Merges a model with its adapter, if it has one, and writes it in CTranslate2's format."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs.common_spec import EmbeddingsMerge, EmbeddingsSpec

from termqa_models.conversion import architectures, weight_files
from termqa_models.conversion.architectures import OUTPUT, WORDS
from termqa_models.conversion.weight_files import Weights
from termqa_models.errors import ModelError
from termqa_models.folders import EMBEDDING_UNIT, LORA_SCALE
from termqa_models.schemes import FACTORS

_ARCHITECTURES = {"t5": architectures.t5, "marian": architectures.marian}
# A file may hold the one table of embeddings under any of these names, or under all.
_TIED = (WORDS, "encoder.embed_tokens.weight", "decoder.embed_tokens.weight", OUTPUT)
_LORA_A, _LORA_B = ".lora_A.default.weight", ".lora_B.default.weight"


def export(base: Path, adapter: Path | None, grammar_tokens: list[str], out: Path) -> None:
    config = json.loads((base / "config.json").read_bytes())
    weights = _renamed(weight_files.weights_in(base))
    trained = _renamed(weight_files.read(adapter)) if adapter else {}
    try:
        words = weights[WORDS] = weights[next((n for n in _TIED if n in weights), WORDS)]
        if np.array_equal(weights.get(OUTPUT, ()), words):
            del weights[OUTPUT]
        _merge(weights, trained)
        spec, tokens = _ARCHITECTURES[config["model_type"]](base, config, weights)
        spec.register_source_vocabulary([*tokens, *grammar_tokens])
        spec.register_target_vocabulary(tokens)
        if adapter:
            sample = words[:: 1 + len(words) // 1000]
            _add_factors(spec, trained, EMBEDDING_UNIT * float(sample.std(ddof=1, dtype=float)))
        spec.validate()
    except (LookupError, ValueError) as error:
        problem = f"its weights do not fit its configuration{' or the adapter' * bool(adapter)}"
        cure = "Give a T5 or Marian model in Hugging Face's format"
        raise ModelError(base, f"{problem} ({str(error)[:200]})", cure) from None
    spec.optimize(quantization="int8")
    out.mkdir()
    spec.save(str(out))


def _renamed(weights: Weights) -> Weights:
    return {name.removeprefix("base.").removeprefix("model."): w for name, w in weights.items()}


def _merge(weights: Weights, trained: Weights) -> None:
    """Adds LoRA's changes. A model that was trained without LoRA has new weights instead."""
    for name, weight in trained.items():
        if name.endswith(_LORA_A):
            layer = name.removesuffix(_LORA_A)
            weights[f"{layer}.weight"] += trained[layer + _LORA_B] @ weight * LORA_SCALE
        elif name in weights:
            weights[name] = weight


def _add_factors(spec: Any, trained: Weights, unit: float) -> None:
    [words] = spec.encoder.embeddings
    words.weight = np.concatenate([words.weight, unit * trained["grammar"]])
    factors, nothing = EmbeddingsSpec(), np.zeros_like(words.weight[:1])
    # CTranslate2 adds <unk> to a vocabulary that lacks it, and then expects a row for it.
    factors.weight = np.concatenate([nothing, unit * trained["factors"], nothing])
    spec.register_source_vocabulary([*FACTORS, "<unk>"])
    spec.encoder.embeddings.append(factors)
    spec.encoder.embeddings_merge = np.int8(EmbeddingsMerge.ADD)
