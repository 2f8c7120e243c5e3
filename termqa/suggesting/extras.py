"""The optional libraries of the models, and their errors as a user's."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from termqa.messages import command
from termqa_importers.errors import InputError
from termqa_models.errors import ModelError

_RETRANSLATE = ("ctranslate2", "sentencepiece", "huggingface_hub", "sacremoses")
_TRAIN = ("torch", "transformers", "peft", "accelerate", "sacrebleu")
_LIBRARIES = {"retranslate": _RETRANSLATE, "train": _RETRANSLATE + _TRAIN}


def is_installed(extra: str) -> bool:
    return all(map(find_spec, _LIBRARIES[extra]))


def install_command(extra: str) -> str:
    """The command that adds an extra to this very environment. One that uv made has no pip."""
    if not find_spec("pip"):
        return f'uv tool install --python 3.12 ".[{extra}]" in termqa\'s folder'
    return command(sys.executable, "-m", "pip", "install", f"termqa[{extra}]")


@contextmanager
def using(extra: str) -> Iterator[None]:
    if not is_installed(extra):
        cure = f"Run {install_command(extra)}"
        raise InputError(None, f"This needs termqa's “{extra}” extra", cure)
    try:
        yield
    except ModelError as error:
        raise InputError(error.subject, error.problem, error.cure) from None
