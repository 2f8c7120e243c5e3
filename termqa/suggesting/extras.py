"""The optional libraries of the models, and their errors as a user's."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from termqa_importers.errors import InputError
from termqa_models.errors import ModelError

_RETRANSLATE = (
    "ctranslate2",
    "sentencepiece",
    "huggingface_hub",
    "transformers",
    "torch",
    "peft",
    "sacremoses",
)
_LIBRARIES = {"retranslate": _RETRANSLATE, "train": (*_RETRANSLATE, "accelerate", "sacrebleu")}


def is_installed(extra: str) -> bool:
    return all(map(find_spec, _LIBRARIES[extra]))


def install_command(extra: str) -> str:
    return f'pip install "termqa[{extra}]"'


@contextmanager
def using(extra: str) -> Iterator[None]:
    if not is_installed(extra):
        cure = f'Run {install_command(extra)}, or in a clone pip install ".[{extra}]"'
        raise InputError(None, f"This needs termqa's “{extra}” extra", cure)
    try:
        yield
    except ModelError as error:
        raise InputError(error.subject, error.problem, error.cure) from None
