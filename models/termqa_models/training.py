"""Fine-tunes a pretrained model on annotated data, and resumes where a run was interrupted."""

import math
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from msgspec import Struct, to_builtins
from transformers import AutoTokenizer

from termqa_models import folders
from termqa_models.batches import Encoded, Encoder, as_tensors, by_length, mixed
from termqa_models.catalogue import EXPORT, choose
from termqa_models.downloads import fetched
from termqa_models.errors import folder_taken, too_few_pairs
from termqa_models.folders import DataInfo, Example, Mix, ModelInfo
from termqa_models.network import Factored, pretrained
from termqa_models.subwords import Subwords

_CHECKPOINT = "checkpoint.pt"
_PATIENCE = 5
_WARM_UP = 0.04
_MOST_VALIDATED = 100


class Recipe(Struct, frozen=True, omit_defaults=True):
    """How to train: LoRA's `rank` (0 for none), and `plain` and `swapped` as in a `Mix`."""

    base: str
    steps: int
    batch: int
    rate: float
    rank: int
    plain: float
    every: int
    seed: int
    swapped: float = 0


class Standing(Struct):
    """How far a run is: its best `perplexity`, and the `stale` checkpoints since."""

    step: int = 0
    perplexity: float = math.inf
    stale: int = 0


class Training:
    def __init__(self, data: Path, out: Path, recipe: Recipe, tell: Callable[[str], None]) -> None:
        self._out, self._recipe = out, recipe
        self._accelerator = Accelerator()
        self._tell = tell if self._accelerator.is_main_process else lambda line: None
        about = folders.read_info(data / folders.DATA, DataInfo)
        train, valid = (folders.read_examples(data, split) for split in ("train", "valid"))
        self.info = _model_info(about, recipe, train + valid)
        base = fetched(recipe.base, self._tell)
        subwords = Subwords(base, about.source_lang, about.target_lang)
        torch.manual_seed(recipe.seed)
        self._is_halved = _has_bfloat16(self._accelerator.device)
        dtype = torch.bfloat16 if self._is_halved and recipe.rank else torch.float32
        self._model = Factored(pretrained(base, dtype), self.info)
        added = {token: self._model.size + n for n, token in enumerate(self.info.grammar_tokens)}
        encoder = Encoder(subwords, AutoTokenizer.from_pretrained(base).get_vocab() | added)
        starts = (subwords.target(token.strip("<+>")) for token in added)
        self._model.start_grammar_from(list(map(encoder.numbers, starts)))
        self._plain, self._annotated = encoder.encoded(train, False), encoder.encoded(train, True)
        swapped = folders.read_examples(data, "swapped") if recipe.swapped else []
        self._swapped = encoder.encoded(swapped, True)
        # As in the paper, validation has as many annotated pairs as plain ones.
        valid = [example for example in valid if example.terms][:_MOST_VALIDATED]
        self._valid = encoder.encoded(valid, False) + encoder.encoded(valid, True)
        if not (self._plain and self._annotated and self._valid):
            raise too_few_pairs(data)
        self._identity = to_builtins([recipe, self.info, len(self._plain), len(self._annotated)])

    def run(self) -> Standing:
        recipe, accelerator = self._recipe, self._accelerator
        optimizer = torch.optim.AdamW(self._model.trained().values(), recipe.rate, weight_decay=0)
        model, optimizer = accelerator.prepare(self._model, optimizer)
        # No dropout: LoRA's few weights do not need it, and it would double a CPU's time.
        model.train(not recipe.rank)
        standing = self._resumed(optimizer)
        parts = Mix(recipe.plain, recipe.swapped).parts(bool(self._swapped))
        kinds = self._plain, self._annotated, self._swapped
        batches = mixed(kinds, list(parts.values()), recipe.batch, recipe.seed)
        devices = accelerator.num_processes
        share = islice(batches, standing.step * devices + accelerator.process_index, None, devices)
        started, first = time.monotonic(), standing.step
        while standing.step < recipe.steps and standing.stale < _PATIENCE:
            standing.step += 1
            done = standing.step / recipe.steps
            optimizer.param_groups[0]["lr"] = recipe.rate * min(done / _WARM_UP, 1.02 - done)
            accelerator.backward(self._loss(model, next(share)))
            accelerator.clip_grad_norm_(self._model.trained().values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            if standing.step % recipe.every == 0 or standing.step == recipe.steps:
                perplexity = self._checkpoint(standing, optimizer)
                pairs = (standing.step - first) * recipe.batch * devices
                self._tell(
                    f"Step {standing.step:,} of {recipe.steps:,}: perplexity {perplexity:.3f}, "
                    f"{pairs / (time.monotonic() - started):.1f} pairs a second"
                )
        accelerator.wait_for_everyone()
        if self.is_leading:
            choice = choose(str(self._out), self.info.source_lang, self.info.target_lang)
            choice.convert(self._out / EXPORT, self._tell)
        return standing

    @property
    def is_leading(self) -> bool:
        """Of several processes, the one that writes."""
        return bool(self._accelerator.is_main_process)

    def _loss(self, model: Any, batch: list[Encoded]) -> torch.Tensor:
        device = self._accelerator.device
        with torch.autocast(device.type, torch.bfloat16, enabled=self._is_halved):
            loss: torch.Tensor = model(*as_tensors(batch, device))
        return loss

    def _perplexity(self) -> float:
        was_training, total = self._model.training, 0.0
        self._model.eval()
        with torch.no_grad():
            for batch in by_length(self._valid, self._recipe.batch):
                total += float(self._loss(self._model, batch)) * sum(len(e.labels) for e in batch)
        self._model.train(was_training)
        mean = torch.tensor(total / sum(len(example.labels) for example in self._valid))
        # All processes must agree on when to stop.
        return math.exp(self._accelerator.reduce(mean.to(self._accelerator.device), "mean"))

    def _checkpoint(self, standing: Standing, optimizer: Any) -> float:
        perplexity = self._perplexity()
        is_best = perplexity < standing.perplexity
        standing.stale = 0 if is_best else standing.stale + 1
        standing.perplexity = min(perplexity, standing.perplexity)
        if not self.is_leading:
            return perplexity
        state = {
            "identity": self._identity,
            "standing": to_builtins(standing),
            "weights": self._model.trained(),
            "optimizer": optimizer.state_dict(),
        }
        with folders.drafted(self._out / _CHECKPOINT) as draft, draft.open("wb") as file:
            torch.save(state, file)
        if is_best:
            self._model.save(self._out / self.info.weights)
            folders.write_info(self._out / folders.MODEL, self.info)
        return perplexity

    def _resumed(self, optimizer: Any) -> Standing:
        path = self._out / _CHECKPOINT
        state = torch.load(path, "cpu", weights_only=True) if path.exists() else None
        if state is None and not any(self._out.glob("[!.]*")):
            self._tell(f"Training on {self._accelerator.device}")
            return Standing()
        if state is None or state["identity"] != self._identity:
            raise folder_taken(self._out)
        self._model.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        standing = Standing(**state["standing"])
        self._tell(f"Resuming after step {standing.step:,} on {self._accelerator.device}")
        return standing


def _model_info(about: DataInfo, recipe: Recipe, examples: list[Example]) -> ModelInfo:
    base = str(Path(recipe.base).resolve()) if Path(recipe.base).is_dir() else recipe.base
    languages = about.source_lang, about.target_lang
    tokens = folders.grammar_tokens(examples)
    # A run that an earlier version began resumes only if this is what it wrote.
    return ModelInfo(base, *languages, about.scheme, tokens, recipe.rank, format=about.format)


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware has it. Emulated, it is far slower than full precision."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())
