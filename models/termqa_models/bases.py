"""Where a pretrained model's files are."""

from collections.abc import Callable
from pathlib import Path

from termqa_models.errors import ModelError

_SMALL_FILES = ["*.json", "*.model", "*.spm"]
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")


def fetched(name: str, announce: Callable[[str], None]) -> Path:
    """A folder as it is, or a hub's model, which is downloaded the first time."""
    if Path(name).is_dir():
        return Path(name)
    if Path(name).exists():
        raise ModelError(name, "this is a file", "Give a model's folder, or its name on the hub")
    import huggingface_hub as hub

    for weights in _WEIGHTS:
        if isinstance(found := _in_cache(name, weights), str):
            return Path(found).parent
    try:
        sizes = {f.path: getattr(f, "size", 0) for f in hub.list_repo_tree(name)}
        weights = next(file for file in _WEIGHTS if file in sizes)
        announce(f"Downloading {name} ({sizes[weights] / 1e6:,.0f} MB) from Hugging Face, once")
        hub.snapshot_download(name, allow_patterns=_SMALL_FILES)
        # The weights come last, so that they mark a download that was finished.
        return Path(hub.hf_hub_download(name, weights)).parent
    except Exception as error:
        reason = str(error).strip().partition("\n")[0][:200] or "it has no weights"
        cure = "Check the connection, or give --model a folder or another name"
        raise ModelError(name, f"it could not be downloaded ({reason})", cure) from None


def _in_cache(name: str, file: str) -> object:
    from huggingface_hub import try_to_load_from_cache

    try:
        return try_to_load_from_cache(name, file)
    except ValueError:
        cure = "Give a folder that exists, or a name such as google-t5/t5-base"
        raise ModelError(name, "this is neither a folder nor a model's name", cure) from None
