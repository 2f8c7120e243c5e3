"""Translates annotated sources with CTranslate2."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import ctranslate2
from msgspec import Struct

from termqa_models.folders import SUBWORDS, ModelInfo
from termqa_models.schemes import GRAMMAR, SEPARATOR, Constraint, annotated
from termqa_models.subwords import END, UNKNOWN, Subwords
from termqa_models.tasks import Draft

BEAM = 4
# What Marian's table of positions holds.
_MOST_SUBWORDS = 512
_BATCH_SUBWORDS = 700
# T5 ends a text at the length of those that it was first trained on, even in the middle of a word.
_T5_STOPS_AT = 114
_IS_WINDOWS = os.name == "nt"
_VOCABULARY, _ESCAPED = "source_1_vocabulary.json", "\ue000"
_NO_TEXT = {"<pad>", "<blank>", UNKNOWN, END}


class Source(Struct, frozen=True):
    text: str
    constraints: Sequence[Constraint] = ()


def _on_cpu(folder: Path, **options: object) -> Any:
    """A translator of two batches at once, which gains more than more threads for one."""
    threads = min(4, max(1, (os.cpu_count() or 1) // 2))
    return ctranslate2.Translator(str(folder), inter_threads=2, intra_threads=threads, **options)


def _on_gpu(folder: Path, probe: list[str], tell: Callable[[str], None], **options: object) -> Any:
    if not ctranslate2.get_cuda_device_count():
        return None
    try:
        # In float16, which "auto" would pick, some T5 models overflow and write only padding.
        has_int8 = "int8_float32" in ctranslate2.get_supported_compute_types("cuda")
        kind = "int8_float32" if has_int8 else "float32"
        translator = ctranslate2.Translator(str(folder), "cuda", compute_type=kind, **options)
        # The CUDA libraries are looked for only when they are first needed.
        [result] = translator.translate_batch([probe], max_decoding_length=8, return_scores=True)
    except RuntimeError as error:
        cure = "It needs CUDA 12: install nvidia-cublas-cu12, and put it on the library path"
        tell(f"The GPU cannot be used ({error}), so the CPU is. {cure}")
        return None
    tokens = {token for hypothesis in result.hypotheses for token in hypothesis}
    if tokens <= _NO_TEXT or not all(map(math.isfinite, result.scores)):
        tell("On the GPU this model writes no text, so the CPU is used")
        return None
    return translator


class Engine:
    def __init__(self, folder: Path, info: ModelInfo, tell: Callable[[str], None]) -> None:
        self.info = info
        self.subwords = Subwords(folder / SUBWORDS, info.source_lang, info.target_lang)
        # In CTranslate2's build for Windows, the mark before a factor has become a "?".
        try:
            self._open(folder, "?" if _IS_WINDOWS and info.has_factors else SEPARATOR, tell)
        except ValueError:
            # A later build may have the right one.
            self._open(folder, SEPARATOR, tell)
        self.device: str = self._translator.device

    def _open(self, folder: Path, separator: str, tell: Callable[[str], None]) -> None:
        self._separator, options = separator, {}
        if separator == "?":
            # Real question marks then need another name, in the text and in the vocabulary.
            files = options["files"] = {path.name: path.read_bytes() for path in folder.glob("*.*")}
            files[_VOCABULARY] = files[_VOCABULARY].replace(b"?", _ESCAPED.encode())
        probe = self._tokens(Source("1, 2, 3"))
        self._translator = _on_gpu(folder, probe, tell, **options) or _on_cpu(folder, **options)
        if options:
            self._translator.translate_batch([probe], beam_size=1, max_decoding_length=1)

    def _tokens(self, source: Source) -> list[str]:
        stretches = annotated(source.text, source.constraints, self.info.scheme)
        tags = self.info.grammar_tokens
        known = [(text, factor) for text, factor in stretches if factor != GRAMMAR or text in tags]
        subwords = self.subwords.source(known)
        if not self.info.has_factors:
            return [token for token, _ in subwords]
        mark, escaped = self._separator, "|" if self._separator == SEPARATOR else _ESCAPED
        return [f"{token.replace(mark, escaped)}{mark}{factor}" for token, factor in subwords]

    def length(self, text: str) -> int:
        return len(self._tokens(Source(text)))

    def translations(
        self, sources: Sequence[Source], beam: int = BEAM, may_lack_letters: bool = True
    ) -> list[list[Draft]]:
        """The translations of each source, the best first, but none that was broken off.

        Unless they `may_lack_letters`, the model must do with those that it can write.
        """
        batch = list(map(self._tokens, sources))
        results = self._decoded(
            batch, beam_size=beam, num_hypotheses=beam, disable_unk=not may_lack_letters
        )
        return [
            list(self._drafts(result)) if len(tokens) <= _MOST_SUBWORDS else []
            for tokens, result in zip(batch, results, strict=True)
        ]

    def continuations(self, source: Source, starts: Sequence[list[str]]) -> list[str]:
        """The best translation of a source that begins with each of these rows of subwords."""
        batch = [self._tokens(source)] * len(starts)
        results = self._decoded(batch, beam_size=2, target_prefix=starts)
        return [draft.text for result in results for draft in self._drafts(result)]

    def log_probabilities(self, source: Source, texts: Sequence[str]) -> list[list[float]]:
        """For each of a source's translations, those of its subwords and then of its end."""
        results = self._translator.score_batch(
            [self._tokens(source)] * len(texts),
            list(map(self.subwords.target, texts)),
            max_batch_size=_BATCH_SUBWORDS,
            batch_type="tokens",
            max_input_length=_MOST_SUBWORDS - 1,
        )
        return [result.log_probs for result in results]

    def _decoded(self, batch: list[list[str]], **options: object) -> Any:
        return self._translator.translate_batch(
            [tokens[:_MOST_SUBWORDS] for tokens in batch],
            max_batch_size=_BATCH_SUBWORDS,
            batch_type="tokens",
            max_decoding_length=min(_MOST_SUBWORDS - 1, 20 + 3 * max(map(len, batch), default=0)),
            return_end_token=True,
            return_scores=True,
            **options,
        )

    def _drafts(self, result: Any) -> Iterator[Draft]:
        for tokens, mean in zip(result.hypotheses, result.scores, strict=True):
            if self.subwords.kind == "t5" and len(tokens) == _T5_STOPS_AT:
                # Those after it are short enough only because they leave something out.
                return
            if tokens[-1:] == [END]:
                yield Draft(self.subwords.text(tokens), mean * len(tokens))
