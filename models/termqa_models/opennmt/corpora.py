"""The files that OpenNMT-py trains on: subwords, with a factor on each of the source's."""

import io
import json
import re
from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from termqa_models.folders import DataInfo, Example
from termqa_models.moses import Moses
from termqa_models.schemes import PLAIN, SEPARATOR
from termqa_models.subwords import MOST_SUBWORDS, Subwords

_MOST_FOR_SUBWORDS = 2_000_000


def learned_subwords(examples: Sequence[Example], info: DataInfo, size: int, moses: bool) -> bytes:
    """One BPE model for both languages."""
    tags = info.source_lang, info.target_lang
    source, target = (Moses(tag).spaced if moses else str for tag in tags)
    texts = [source(e.source) for e in examples] + [target(e.target) for e in examples]
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(texts[:: 1 + len(texts) // _MOST_FOR_SUBWORDS]),
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=0.99999,
        # Stand-ins need these, whether or not the corpus has them.
        required_chars="[]0123456789",
        minloglevel=2,
    )
    return model.getvalue()


def write_subwords(folder: Path, model: bytes, moses: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "spiece.model").write_bytes(model)
    (folder / "config.json").write_text(json.dumps({"model_type": "opennmt", "moses": moses}))


def write_vocabulary(path: Path, subwords: Path) -> None:
    model = SentencePieceProcessor(model_proto=(subwords / "spiece.model").read_bytes())
    usual = (n for n in range(len(model)) if not (model.is_control(n) or model.is_unknown(n)))
    path.write_bytes("".join(f"{model.id_to_piece(number)}\n" for number in usual).encode())


def pairs(
    examples: Sequence[Example], subwords: Subwords, is_annotated: bool, has_factors: bool
) -> list[tuple[str, str]]:
    """Without those that are too long."""
    lines = []
    for example in examples:
        stretches = example.annotated if is_annotated else [(example.source, PLAIN)]
        source = subwords.source(stretches) if stretches else []
        target = subwords.target(example.target) if source else []
        if target and max(len(source), len(target)) <= MOST_SUBWORDS:
            # OpenNMT-py reads these two marks as its own.
            tokens = [(re.sub(f"[{SEPARATOR}￭]", "|", token), factor) for token, factor in source]
            words = (SEPARATOR.join(token) if has_factors else token[0] for token in tokens)
            lines.append((" ".join(words), " ".join(target)))
    return lines


def write_corpus(folder: Path, name: str, lines: list[tuple[str, str]]) -> dict[str, object]:
    """Returns its entry in a configuration."""
    for side, suffix in enumerate(("src", "tgt")):
        text = "".join(f"{pair[side]}\n" for pair in lines)
        (folder / f"{name}.{suffix}").write_bytes(text.encode())
    return {"path_src": f"{name}.src", "path_tgt": f"{name}.tgt"}
