"""What a run of OpenNMT-py starts from: subwords, weighted corpora, and a checkpoint."""

import json
from fractions import Fraction
from pathlib import Path
from typing import Any

from msgspec import Struct

from termqa_models import folders
from termqa_models.errors import ModelError, too_few_pairs
from termqa_models.folders import DataInfo, ModelInfo
from termqa_models.opennmt import checkpoints, corpora
from termqa_models.subwords import Subwords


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


def prepare(
    data: Path, out: Path, about: DataInfo, plan: Plan, options: dict[str, Any]
) -> ModelInfo:
    """Writes the subwords and the corpora, and adds them to the options."""
    train, valid = (folders.read_examples(data, split) for split in ("train", "valid"))
    run, own_subwords, is_tuning = out / "opennmt", out / folders.SUBWORDS, bool(plan.base)
    tokens = folders.grammar_tokens(train + valid) if is_tuning else []
    if plan.base:
        start, model, moses = _base(plan.base, plan)
        extended = checkpoints.with_factors(checkpoints.load(start), tokens, start)
        checkpoints.save(extended, run / "start.pt")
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
    weights = {"plain": share.numerator, "annotated": share.denominator if is_tuning else 0}
    lines = {
        name: corpora.pairs(train, subwords, name != "plain", is_tuning)
        for name in weights
        if weights[name]
    }
    # As in the paper, validation has as many annotated pairs as plain ones.
    lines["valid"] = corpora.pairs(valid, subwords, False, is_tuning)
    if is_tuning:
        lines["valid"] += corpora.pairs(valid, subwords, True, True)
    if not all(lines.values()):
        raise too_few_pairs(data)
    options["src_vocab"] = "vocabulary.txt"
    options["data"] = {
        name: corpora.write_corpus(run, name, corpus) | {"weight": weights.get(name, 1)}
        for name, corpus in lines.items()
    }
    scheme = about.scheme if is_tuning else "replace"
    languages = about.source_lang, about.target_lang
    base = plan.base.name if plan.base else ""
    return ModelInfo(base, *languages, scheme, tokens, 0, "opennmt", is_tuning)


def _base(base: Path, plan: Plan) -> tuple[Path, bytes, bool]:
    """Its checkpoint, its SentencePiece model, and whether its text is cut by Moses first."""
    try:
        if base.is_dir():
            info = folders.read_info(base / folders.MODEL, ModelInfo)
            subwords = base / folders.SUBWORDS
            moses = json.loads((subwords / "config.json").read_bytes())["moses"]
            return base / info.weights, (subwords / "spiece.model").read_bytes(), moses
        if plan.subwords:
            return base, plan.subwords.read_bytes(), plan.moses
        problem = "its subwords are not known"
    except OSError as error:
        problem = f"{error.filename} cannot be read"
    cure = "Give --base a baseline's folder, or a checkpoint and its --subwords"
    raise ModelError(base, problem, cure)
