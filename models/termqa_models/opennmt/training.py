"""Lets OpenNMT-py train, or resume, and keeps its best checkpoint as a model."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch

from termqa_models import folders
from termqa_models.catalogue import EXPORT, choose
from termqa_models.errors import ModelError, folder_taken
from termqa_models.folders import DataInfo
from termqa_models.opennmt import checkpoints, environment
from termqa_models.opennmt.preparation import Plan, prepare

_NEWS = re.compile(r"(Step +\d+/.*|Validation perplexity.*|Training finished.*)")
_BEST = re.compile(r"Best model found at step (\d+)")


def train(data: Path, out: Path, plan: Plan, tell: Callable[[str], None]) -> None:
    environment.require(plan.environment)
    about, run = folders.read_info(data / folders.DATA, DataInfo), out / "opennmt"
    options = _options(plan)
    pairs = data / "train.jsonl"
    digest = folders.file_digest(pairs) if pairs.exists() else ""
    identity: list[object] = [options, str(plan.base), plan.moses, plan.mix.plain, digest]
    identity += [plan.mix.swapped] if about.format > 1 else []
    _claim(out, run, identity)
    tell("Preparing the data")
    info = prepare(data, out, about, plan, options)
    if earlier := _latest(run):
        tell(f"Resuming from {earlier.name}")
        options |= {"train_from": earlier.name, "reset_optim": "none"}
    gpus = torch.cuda.device_count()
    devices = {"world_size": max(1, gpus), "gpu_ranks": list(range(gpus)), "model_dtype": "fp16"}
    # JSON is YAML, which is what OpenNMT-py reads.
    (run / "config.yaml").write_text(json.dumps((devices if gpus else {}) | options, indent=1))
    best = None
    with (run / "train.log").open("a", encoding="utf-8", buffering=1) as log:
        for line in environment.training_log(plan.environment, run / "config.yaml"):
            log.write(line)
            if news := _NEWS.search(line):
                tell(news[1])
            if step := _BEST.search(line):
                best = run / f"model_step_{step[1]}.pt"
    kept = best if best and best.exists() else _latest(run)
    assert kept
    checkpoints.save(checkpoints.load(kept), out / info.weights)
    folders.write_info(out / folders.MODEL, info)
    choose(str(out), about.source_lang, about.target_lang).convert(out / EXPORT, tell)


def _options(plan: Plan) -> dict[str, Any]:
    options = tomllib.loads(Path(__file__).with_name("paper.toml").read_text("utf-8"))
    try:
        options |= tomllib.loads(plan.config.read_text("utf-8-sig")) if plan.config else {}
    except (OSError, ValueError) as error:
        cure = "Write OpenNMT-py's options in TOML"
        raise ModelError(plan.config, f"it cannot be read ({error})", cure) from None
    options |= plan.options
    every = options["valid_steps"]
    saving = {"save_model": "model", "save_checkpoint_steps": every, "report_every": every}
    # Early stopping waits for so many checkpoints, so the best is among the last few.
    return saving | {"keep_checkpoint": options["early_stopping"] + 2} | options


def _claim(out: Path, run: Path, identity: list[object]) -> None:
    """Takes a folder for this run, unless another run has it."""
    path, text = run / "identity.json", json.dumps(identity)
    is_taken = _latest(run) or (out.exists() and not run.exists() and any(out.iterdir()))
    if is_taken and not (path.exists() and path.read_text() == text):
        raise folder_taken(out)
    run.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _latest(run: Path) -> Path | None:
    """The last whole checkpoint. An interruption may have cut one short."""
    paths = sorted(run.glob("model_step_*.pt"), key=lambda path: -int(path.stem.split("_")[-1]))
    for path in paths:
        with suppress(ModelError):
            checkpoints.load(path)
            return path
    return None
