"""Converts a model, with its adapter if it has one, to CTranslate2."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from ctranslate2.converters import TransformersConverter
from ctranslate2.specs.common_spec import EmbeddingsMerge, EmbeddingsSpec

from termqa_models.folders import ModelInfo
from termqa_models.network import Factored, pretrained, quieten
from termqa_models.schemes import FACTORS


class _Converter(TransformersConverter):  # type: ignore[misc]
    def __init__(self, base: Path, info: ModelInfo, weights: Path) -> None:
        super().__init__(str(base))
        self._info = info
        self._model = Factored(pretrained(base), info)
        self._model.load(weights)

    def load_model(self, *_: object, **__: object) -> Any:
        return self._model.merged()

    def _load(self) -> Any:
        spec = super()._load()
        grammar, factors = (table.detach() for table in self._model.embeddings())
        [words] = spec.encoder.embeddings
        words.weight = torch.cat([torch.as_tensor(words.weight), grammar])
        # A spec has no public way to extend a vocabulary that is registered.
        sources = spec._vocabularies["source"]
        sources[0] = [*sources[0], *self._info.grammar_tokens]
        of_factors = EmbeddingsSpec()
        # CTranslate2 adds <unk> to a vocabulary that lacks it, and then expects a row for it.
        of_factors.weight = torch.cat([factors, factors[:1]])
        spec.register_source_vocabulary([*FACTORS, "<unk>"])
        spec.encoder.embeddings.append(of_factors)
        spec.encoder.embeddings_merge = np.int8(EmbeddingsMerge.ADD)
        return spec


def export(base: Path, info: ModelInfo, weights: Path | None, out: Path) -> None:
    quieten()
    converter = _Converter(base, info, weights) if weights else TransformersConverter(str(base))
    converter.convert(str(out), quantization="int8", force=True)
