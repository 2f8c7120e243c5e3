"""What a run of OpenNMT-py starts from: subwords, weighted corpora, and a checkpoint."""

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from termqa_models import folders
from termqa_models.errors import ModelError, too_few_pairs
from termqa_models.folders import DataInfo, Example, Mix, ModelInfo
from termqa_models.opennmt import checkpoints
from termqa_models.schemes import PLAIN, SEPARATOR, as_replaced
from termqa_models.subwords import CAPITAL, Moses, Subwords, without_capitals

_MOST_FOR_SUBWORDS = 2_000_000


class Plan(Struct, frozen=True):
    """What to train: a `base` to tune, or else a baseline from scratch, with no factors.

    A `base` that is a checkpoint needs its `subwords`, a SentencePiece model. `options` overrule
    those of `config`, and these the paper's.
    """

    base: Path | None
    subwords: Path | None
    moses: bool
    mix: Mix
    config: Path | None
    options: dict[str, Any]
    environment: Path


def prepare(
    data: Path, out: Path, about: DataInfo, plan: Plan, options: dict[str, Any]
) -> ModelInfo:
    """Writes the subwords and the corpora, and adds them to the options."""
    train, valid = (folders.read_examples(data, split) for split in ("train", "valid"))
    swapped = folders.read_examples(data, "swapped")
    run, folder, is_tuning = out / "opennmt", out / folders.SUBWORDS, bool(plan.base)
    tokens = folders.grammar_tokens(train + valid) if is_tuning else []
    if plan.base:
        start, model, moses = _base(plan.base, plan)
        extended = checkpoints.with_factors(checkpoints.load(start), tokens, start)
        checkpoints.save(extended, run / "start.pt")
        options |= {"train_from": "start.pt", "reset_optim": "all"}
        kept = ("share_vocab", "share_embeddings", "n_src_feats", "feat_merge")
        options |= {key: getattr(extended["opt"], key) for key in kept}
        options |= {"transforms": ["inferfeats"], "tgt_vocab": "vocabulary.txt"}
    elif any(run.glob("model_step_*.pt")):
        model, moses = _subwords_in(folder)
    else:
        moses = plan.moses
        model = learned_subwords(train, about, options["src_vocab_size"], moses)
    if not is_tuning:
        # A baseline learns to copy too: it is given each new word in place of the source's.
        swapped = [replace(e, annotated=[(as_replaced(e.annotated), PLAIN)]) for e in swapped]
    write_subwords(folder, model, moses)
    _write_vocabulary(run / "vocabulary.txt", folder)
    subwords = Subwords(folder, about.source_lang, about.target_lang)
    weights = {name: round(10 * part) for name, part in plan.mix.parts(bool(swapped)).items()}
    if not is_tuning:
        weights |= {"plain": weights["plain"] or 1, "annotated": 0}
    examples = {"plain": train, "annotated": train, "swapped": swapped}
    lines = {
        name: corpus_lines(examples[name], subwords, name != "plain", is_tuning)
        for name in weights
        if weights[name]
    }
    # As in the paper, validation has as many annotated pairs as plain ones.
    lines["valid"] = corpus_lines(valid, subwords, False, is_tuning)
    if is_tuning:
        lines["valid"] += corpus_lines(valid, subwords, True, True)
    if not all(lines.values()):
        raise too_few_pairs(data)
    options["src_vocab"] = "vocabulary.txt"
    options["data"] = {
        name: _write_corpus(run, name, corpus) | {"weight": weights.get(name, 1)}
        for name, corpus in lines.items()
    }
    scheme = about.scheme if is_tuning else "replace"
    languages = about.source_lang, about.target_lang
    base = plan.base.name if plan.base else ""
    return ModelInfo(base, *languages, scheme, tokens, 0, "opennmt", is_tuning)


def _base(base: Path, plan: Plan) -> tuple[Path, bytes, bool]:
    """A base's checkpoint, its SentencePiece model, and whether Moses cuts its text first."""
    try:
        if base.is_dir():
            info = folders.read_info(base / folders.MODEL, ModelInfo)
            return base / info.weights, *_subwords_in(base / folders.SUBWORDS)
        if plan.subwords:
            return base, plan.subwords.read_bytes(), plan.moses
        problem = "its subwords are not known"
    except OSError as error:
        problem = f"{error.filename} cannot be read"
    cure = "Give --base a baseline's folder, or a checkpoint and its --subwords"
    raise ModelError(base, problem, cure)


def _subwords_in(folder: Path) -> tuple[bytes, bool]:
    config = json.loads((folder / "config.json").read_bytes())
    return (folder / "spiece.model").read_bytes(), config["moses"]


def learned_subwords(examples: Sequence[Example], info: DataInfo, size: int, moses: bool) -> bytes:
    """One BPE model for both languages."""
    tags = info.source_lang, info.target_lang
    source, target = (Moses(tag).spaced if moses else str for tag in tags)
    texts = [source(e.source) for e in examples] + [target(e.target) for e in examples]
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=map(without_capitals, texts[:: 1 + len(texts) // _MOST_FOR_SUBWORDS]),
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=0.99999,
        # Stand-ins need these, whether or not the corpus has them.
        required_chars="[]0123456789",
        minloglevel=2,
        user_defined_symbols=[CAPITAL],
    )
    return model.getvalue()


def write_subwords(folder: Path, model: bytes, moses: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "spiece.model").write_bytes(model)
    (folder / "config.json").write_text(json.dumps({"model_type": "opennmt", "moses": moses}))


def _write_vocabulary(path: Path, subwords: Path) -> None:
    model = SentencePieceProcessor(model_proto=(subwords / "spiece.model").read_bytes())
    usual = (n for n in range(len(model)) if not (model.is_control(n) or model.is_unknown(n)))
    path.write_bytes("".join(f"{model.id_to_piece(number)}\n" for number in usual).encode())


def corpus_lines(
    examples: Sequence[Example], subwords: Subwords, is_annotated: bool, has_factors: bool
) -> list[tuple[str, str]]:
    lines = []
    for source, target in subwords.pairs(examples, is_annotated):
        if source and target:
            # OpenNMT-py reads these two marks as its own.
            tokens = [(re.sub(f"[{SEPARATOR}￭]", "|", token), factor) for token, factor in source]
            words = (SEPARATOR.join(token) if has_factors else token[0] for token in tokens)
            lines.append((" ".join(words), " ".join(target)))
    return lines


def _write_corpus(folder: Path, name: str, lines: list[tuple[str, str]]) -> dict[str, object]:
    """Writes both sides, and returns their entry in a configuration."""
    for side, suffix in enumerate(("src", "tgt")):
        text = "".join(f"{pair[side]}\n" for pair in lines)
        (folder / f"{name}.{suffix}").write_bytes(text.encode())
    return {"path_src": f"{name}.src", "path_tgt": f"{name}.tgt"}
