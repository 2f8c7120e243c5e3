"""From examples to the batches of a training run, in an order that depends on its seed alone."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice

import torch
from msgspec import Struct
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from termqa_models.folders import Example
from termqa_models.schemes import FACTORS
from termqa_models.subwords import END, UNKNOWN, Subwords

# Examples are sorted by length in pools of this many batches, which saves padding.
_POOL = 50
_IGNORED = -100


class Encoded(Struct, frozen=True, gc=False):
    tokens: list[int]
    factors: list[int]
    labels: list[int]


class Encoder:
    def __init__(self, subwords: Subwords, numbers: Mapping[str, int]) -> None:
        self._subwords, self._numbers = subwords, numbers

    def numbers(self, tokens: Sequence[str]) -> list[int]:
        unknown = self._numbers[UNKNOWN]
        return [self._numbers.get(token, unknown) for token in tokens]

    def encoded(self, examples: Sequence[Example], is_annotated: bool) -> list[Encoded]:
        encoded = []
        for source, target in self._subwords.pairs(examples, is_annotated):
            tokens = self.numbers([token for token, _ in source])
            factors = [FACTORS.index(factor) for _, factor in source]
            encoded.append(Encoded(tokens, factors, self.numbers([*target, END])))
        return encoded


def mixed(
    kinds: Sequence[list[Encoded]], parts: Sequence[float], size: int, seed: int
) -> Iterator[list[Encoded]]:
    """Endless batches, with so many `parts` of each kind of example."""
    chance = random.Random(seed)
    streams = [_shuffled(examples, chance) for examples in kinds]
    drawn = (next(chance.choices(streams, parts)[0]) for _ in count())
    while True:
        pool = by_length(list(islice(drawn, _POOL * size)), size)
        chance.shuffle(pool)
        yield from pool


def _shuffled(examples: list[Encoded], chance: random.Random) -> Iterator[Encoded]:
    while True:
        yield from chance.sample(examples, len(examples))


def by_length(examples: list[Encoded], size: int) -> list[list[Encoded]]:
    ordered = sorted(examples, key=lambda example: len(example.tokens) + len(example.labels))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def as_tensors(batch: Sequence[Encoded], device: torch.device) -> list[Tensor]:
    """Tokens, factors, a mask and labels."""
    columns = [
        ([example.tokens for example in batch], 0),
        ([example.factors for example in batch], 0),
        ([[1] * len(example.tokens) for example in batch], 0),
        ([example.labels for example in batch], _IGNORED),
    ]
    return [
        pad_sequence(list(map(torch.tensor, rows)), True, padding).to(device)
        for rows, padding in columns
    ]
