"""Prepares a run for OpenNMT-py, lets it train, and keeps its best checkpoint as a model."""

import hashlib
import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any

import torch
from msgspec import Struct

from termqa_models import folders
from termqa_models.catalogue import EXPORT, choose
from termqa_models.errors import ModelError
from termqa_models.folders import DataInfo, ModelInfo
from termqa_models.opennmt import checkpoints, corpora, environment
from termqa_models.subwords import Subwords

_NEWS = re.compile(r"(Step +\d+/.*|Validation perplexity.*|Training finished.*)")
_BEST = re.compile(r"Best model found at step (\d+)")


class Plan(Struct, frozen=True):
    """With no `base`, a baseline is trained from scratch on the plain pairs.

    A `base` that is a checkpoint needs its `subwords`, a SentencePiece model. `options` overrule
    those of `config`, and these the paper's.
    """

    base: Path | None
    subwords: Path | None
    moses: bool
    plain: float
    config: Path | None
    options: dict[str, Any]
    environment: Path


def train(data: Path, out: Path, plan: Plan, tell: Callable[[str], None]) -> None:
    environment.require(plan.environment)
    about, run = folders.read_info(data / folders.DATA, DataInfo), out / "opennmt"
    options = _options(plan)
    _claim(
        out, run, [options, str(plan.base), plan.moses, plan.plain, _digest(data / "train.jsonl")]
    )
    tell("Preparing the data")
    info = _prepare(data, out, about, plan, options)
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
    # The best is among those since which it has waited.
    return saving | {"keep_checkpoint": options["early_stopping"] + 2} | options


def _digest(path: Path) -> str:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def _claim(out: Path, run: Path, identity: list[object]) -> None:
    """A folder serves one run, and that run again."""
    path, text = run / "identity.json", json.dumps(identity)
    is_taken = _latest(run) or (out / folders.MODEL).exists()
    if is_taken and not (path.exists() and path.read_text() == text):
        problem = "it has a model that was trained with other data or options"
        raise ModelError(out, problem, "Give the same ones to resume, or another --out")
    run.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _latest(run: Path) -> Path | None:
    """An interruption may have cut the very last one short."""
    paths = sorted(run.glob("model_step_*.pt"), key=lambda path: -int(path.stem.split("_")[-1]))
    for path in paths:
        with suppress(ModelError):
            checkpoints.load(path)
            return path
    return None


def _prepare(
    data: Path, out: Path, about: DataInfo, plan: Plan, options: dict[str, Any]
) -> ModelInfo:
    """Writes the subwords and the corpora, and adds them to the options."""
    train, valid = (folders.read_examples(data, split) for split in ("train", "valid"))
    run, own_subwords, is_tuning = out / "opennmt", out / folders.SUBWORDS, bool(plan.base)
    tokens = folders.grammar_tokens(train + valid) if is_tuning else []
    if plan.base:
        start, model, moses = _base(plan.base, plan)
        checkpoints.save(
            checkpoints.with_factors(checkpoints.load(start), tokens, start), run / "start.pt"
        )
        options |= {"train_from": "start.pt", "reset_optim": "all", "share_vocab": False}
        options |= {"share_embeddings": False, "n_src_feats": 1, "feat_merge": "sum"}
        options |= {"transforms": ["inferfeats"], "tgt_vocab": "vocabulary.txt"}
    else:
        moses = plan.moses
        model = corpora.learned_subwords(train, about, options["src_vocab_size"], moses)
    corpora.write_subwords(own_subwords, model, moses)
    corpora.write_vocabulary(run / "vocabulary.txt", own_subwords)
    subwords = Subwords(own_subwords, about.source_lang, about.target_lang)
    share = Fraction(plan.plain).limit_denominator(10) if is_tuning else Fraction(1)
    weights = {"plain": share.numerator, "annotated": share.denominator * is_tuning}
    lines = {
        name: corpora.pairs(train, subwords, name != "plain", is_tuning)
        for name in weights
        if weights[name]
    }
    # As in the paper, validation has as many annotated pairs as plain ones.
    lines["valid"] = [
        p for own in {False, is_tuning} for p in corpora.pairs(valid, subwords, own, is_tuning)
    ]
    if not all(lines.values()):
        cure = "Annotate more pairs, or use a bank with more of their terms"
        raise ModelError(data, "it has too few annotated pairs to train on", cure)
    options["src_vocab"] = "vocabulary.txt"
    options["data"] = {
        name: corpora.write_corpus(run, name, own) | {"weight": weights.get(name, 1)}
        for name, own in lines.items()
    }
    scheme = about.scheme if is_tuning else "replace"
    languages = about.source_lang, about.target_lang
    return ModelInfo(
        plan.base.name if plan.base else "", *languages, scheme, tokens, 0, "opennmt", is_tuning
    )


def _base(base: Path, plan: Plan) -> tuple[Path, bytes, bool]:
    """Its checkpoint, its SentencePiece model, and whether its text is cut by Moses first."""
    try:
        if base.is_dir():
            info, subwords = (
                folders.read_info(base / folders.MODEL, ModelInfo),
                base / folders.SUBWORDS,
            )
            moses = json.loads((subwords / "config.json").read_bytes())["moses"]
            return base / info.weights, (subwords / "spiece.model").read_bytes(), moses
        if plan.subwords:
            return base, plan.subwords.read_bytes(), plan.moses
        problem = "its subwords are not known"
    except OSError as error:
        problem = f"{error.filename} cannot be read"
    cure = "Give --base a baseline's folder, or a checkpoint and its --subwords"
    raise ModelError(base, problem, cure)
