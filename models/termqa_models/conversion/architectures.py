"""Where each weight of a T5 or a Marian model goes in CTranslate2's Transformer."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from sentencepiece import SentencePieceProcessor

from termqa_models.conversion.weight_files import Weights

# The name that the embeddings are given, and that of the output layer unless it is the same.
WORDS, OUTPUT = "shared.weight", "lm_head.weight"

_ACTIVATIONS = {
    "relu": Activation.RELU,
    "gelu": Activation.GELU,
    "gelu_new": Activation.GELUTanh,
    "swish": Activation.SWISH,
    "silu": Activation.SWISH,
}
_SENTINELS = 100


def _linear(spec: Any, weights: Weights, *names: str) -> None:
    """Moves one layer into a spec, or several as one."""
    spec.weight = np.concatenate([weights.pop(f"{name}.weight") for name in names])
    if f"{names[0]}.bias" in weights:
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma = weights[f"{name}.weight"]
    if f"{name}.bias" in weights:
        spec.beta = weights[f"{name}.bias"]


def _attention(spec: Any, weights: Weights, names: list[str], norm: str) -> None:
    """`names` are the query, key, value and output. Self-attention has the first three in one."""
    query, key, value, output = names
    groups = [[query, key, value]] if len(spec.linear) == 2 else [[query], [key, value]]
    for linear, group in zip(spec.linear, [*groups, [output]], strict=True):
        _linear(linear, weights, *group)
    _norm(spec.layer_norm, weights, norm)


def _set_words(spec: Any, weights: Weights, count: int) -> None:
    spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = weights[WORDS][:count]
    spec.decoder.projection.weight = weights.get(OUTPUT, weights[WORDS])[:count]


def t5(folder: Path, config: dict[str, Any], weights: Weights) -> tuple[Any, list[str]]:
    """The model's spec and its vocabulary."""
    feed_forward = config.get("feed_forward_proj", "relu").replace("gated-gelu", "gated-gelu_new")
    gate, _, activation = feed_forward.rpartition("-")
    spec = TransformerSpec.from_config(
        (config["num_layers"], config.get("num_decoder_layers") or config["num_layers"]),
        config["num_heads"],
        pre_norm=True,
        activation=_ACTIVATIONS[activation],
        ffn_glu=bool(gate),
        relative_attention_bias=True,
        rms_norm=True,
    )
    distance = np.int32(config.get("relative_attention_max_distance", 128))
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.scale_embeddings = False
        _norm(stack.layer_norm, weights, f"{side}.final_layer_norm")
        bias = weights[f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        for number, layer in enumerate(stack.layer):
            layer.self_attention.relative_attention_bias = bias
            layer.self_attention.relative_attention_max_distance = distance
            _t5_layer(layer, weights, f"{side}.block.{number}.layer")
    if config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True)):
        spec.decoder.scale_outputs = config["d_model"] ** -0.5
    tokens = _t5_tokens(folder, len(weights[WORDS]))
    _set_words(spec, weights, len(tokens))
    spec.config.bos_token = "<pad>"
    spec.config.decoder_start_token = tokens[config.get("decoder_start_token_id", 0)]
    return spec, tokens


def _t5_layer(layer: Any, weights: Weights, prefix: str) -> None:
    attentions = {"SelfAttention": layer.self_attention}
    if hasattr(layer, "attention"):
        attentions["EncDecAttention"] = layer.attention
    for number, (name, attention) in enumerate(attentions.items()):
        names = [f"{prefix}.{number}.{name}.{part}" for part in "qkvo"]
        _attention(attention, weights, names, f"{prefix}.{number}.layer_norm")
        attention.queries_scale = 1.0
    prefix, ffn = f"{prefix}.{len(attentions)}", layer.ffn
    is_gated = hasattr(ffn, "linear_0_noact")
    parts = {"wi_0": ffn.linear_0, "wi_1": ffn.linear_0_noact} if is_gated else {"wi": ffn.linear_0}
    for name, linear in (parts | {"wo": ffn.linear_1}).items():
        _linear(linear, weights, f"{prefix}.DenseReluDense.{name}")
    _norm(ffn.layer_norm, weights, f"{prefix}.layer_norm")


def _t5_tokens(folder: Path, count: int) -> list[str]:
    """The subwords, T5's sentinels, and a name for each row that only pads the table."""
    pieces = SentencePieceProcessor(model_proto=(folder / "spiece.model").read_bytes())
    spare = [*reversed(range(_SENTINELS)), *range(count)][: count - len(pieces)]
    tokens = [*map(pieces.id_to_piece, range(len(pieces))), *(f"<extra_id_{n}>" for n in spare)]
    if (path := folder / "tokenizer.json").exists():
        for added in json.loads(path.read_bytes())["added_tokens"]:
            tokens[added["id"]] = added["content"]
    return tokens


def marian(folder: Path, config: dict[str, Any], weights: Weights) -> tuple[Any, list[str]]:
    """The model's spec and its vocabulary."""
    spec = TransformerSpec.from_config(
        (config["encoder_layers"], config["decoder_layers"]),
        config["encoder_attention_heads"],
        pre_norm=False,
        activation=_ACTIVATIONS[config["activation_function"]],
    )
    width = config["d_model"]
    rates = np.power(10000, np.arange(0, width, 2) / width)
    angles = np.arange(config["max_position_embeddings"])[:, None] / rates
    positions = np.hstack([np.sin(angles), np.cos(angles)]).astype(np.float32)
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.scale_embeddings = width**0.5 if config.get("scale_embedding") else 1.0
        stack.position_encodings.encodings = positions
        for number, layer in enumerate(stack.layer):
            _marian_layer(layer, weights, f"{side}.layers.{number}")
    numbers = json.loads((folder / "vocab.json").read_bytes())
    tokens = sorted(numbers, key=numbers.get)
    # Hugging Face adds this token only so that the decoder can start from zeros.
    if tokens[-1] == "<pad>":
        tokens.pop()
    spec.decoder.start_from_zero_embedding = True
    spec.config.decoder_start_token = "</s>"
    _set_words(spec, weights, len(tokens))
    if (bias := weights.get("final_logits_bias")) is not None and bias.any():
        spec.decoder.projection.bias = bias[0, : len(tokens)]
    return spec, tokens


def _marian_layer(layer: Any, weights: Weights, prefix: str) -> None:
    attentions = {"self_attn": layer.self_attention}
    if hasattr(layer, "attention"):
        attentions["encoder_attn"] = layer.attention
    for name, attention in attentions.items():
        names = [f"{prefix}.{name}.{part}_proj" for part in ("q", "k", "v", "out")]
        _attention(attention, weights, names, f"{prefix}.{name}_layer_norm")
    _linear(layer.ffn.linear_0, weights, f"{prefix}.fc1")
    _linear(layer.ffn.linear_1, weights, f"{prefix}.fc2")
    _norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")
