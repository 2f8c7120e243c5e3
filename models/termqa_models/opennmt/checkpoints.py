"""OpenNMT-py's checkpoints: read without running any code in them, extended, and converted."""

import argparse
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import OpenNMTPyConverter

from termqa_models.errors import ModelError
from termqa_models.folders import drafted
from termqa_models.schemes import FACTORS, PLAIN

_WORDS, _FACTORS = (f"encoder.embeddings.make_embedding.emb_luts.{n}.weight" for n in (0, 1))
_TARGET_WORDS = _WORDS.replace("encoder", "decoder")
# The bias of a token that is never written.
_NEVER = -100.0
_SPECIALS = ["<unk>", "<blank>", "<s>", "</s>"]
_SAFE: list[Any] = [argparse.Namespace, set]

Checkpoint = dict[str, Any]


def load(path: Path) -> Checkpoint:
    try:
        with torch.serialization.safe_globals(_SAFE):
            checkpoint: Checkpoint = torch.load(path, "cpu", weights_only=True)
        if isinstance(checkpoint["vocab"]["src"], list) and _WORDS in checkpoint["model"]:
            return checkpoint
        problem = "it is no Transformer of OpenNMT-py 3"
    except pickle.UnpicklingError:
        problem = "it is damaged, or holds code as well as weights, which termqa does not run"
    except (OSError, RuntimeError, EOFError, LookupError, TypeError):
        problem = "it cannot be read as a checkpoint"
    raise ModelError(path, problem, "Give a .pt file that OpenNMT-py 3 saved")


def save(checkpoint: Checkpoint, path: Path) -> None:
    """Writes a checkpoint without its optimizer, which is twice its size."""
    with drafted(path) as draft, draft.open("wb") as file:
        torch.save({key: value for key, value in checkpoint.items() if key != "optim"}, file)


def with_factors(checkpoint: Checkpoint, grammar_tokens: Sequence[str], path: Path) -> Checkpoint:
    """Adds embeddings for factors and grammar tokens. Plain text is translated as before."""
    vocab, options, words = checkpoint["vocab"], checkpoint["opt"], checkpoint["model"][_WORDS]
    if vocab.get("src_feats"):
        raise ModelError(path, "it has source factors already", "Start from one without")
    new = [token for token in grammar_tokens if token not in vocab["src"]]
    noise, spread = torch.Generator().manual_seed(0), words.float().std()
    count = len(new) + len(_SPECIALS) + len(FACTORS)
    rows = spread * torch.randn(count, words.shape[1], generator=noise)
    factors = rows[len(new) :].clone()
    factors[: len(_SPECIALS) + FACTORS.index(PLAIN) + 1] = 0
    added = {_WORDS: torch.cat([words, rows[: len(new)].to(words.dtype)]), _FACTORS: factors}
    changes: dict[str, object] = {"n_src_feats": 1, "feat_merge": "sum"}
    vocab = vocab | {"src": vocab["src"] + new, "src_feats": [[*_SPECIALS, *FACTORS]]}
    generator = checkpoint["generator"]
    if options.share_embeddings:
        # They stay tied, so that to copy a subword is to pass its embedding on.
        vocab["tgt"] = vocab["src"]
        added[_TARGET_WORDS] = added[_WORDS]
        never = torch.full([len(new)], _NEVER, dtype=generator["bias"].dtype)
        generator = {
            "weight": torch.cat([generator["weight"], added[_WORDS][len(words) :]]),
            "bias": torch.cat([generator["bias"], never]),
        }
    else:
        changes["share_vocab"] = False
    # With other transforms than a checkpoint's, OpenNMT-py would build its vocabularies anew.
    changes["_all_transform"] = {"inferfeats"}
    return checkpoint | {
        "model": checkpoint["model"] | added,
        "generator": generator,
        "vocab": vocab,
        "opt": argparse.Namespace(**vars(options) | changes),
    }


def export(path: Path, out: Path) -> None:
    """Converts a checkpoint, with the names of factors and attention that CTranslate2 expects."""
    checkpoint = load(path)
    if factors := checkpoint["vocab"].get("src_feats"):
        checkpoint["vocab"]["src_feats"] = dict(enumerate(factors))
    if getattr(checkpoint["opt"], "self_attn_type", "") == "scaled-dot-flash":
        checkpoint["opt"].self_attn_type = "scaled-dot"
    adapted = out.with_suffix(".pt")
    save(checkpoint, adapted)
    try:
        with torch.serialization.safe_globals(_SAFE):
            OpenNMTPyConverter(str(adapted)).convert(str(out), quantization="int8", force=True)
    except ValueError as error:
        raise ModelError(path, " ".join(str(error).split()), "Use a standard Transformer") from None
