"""Downloads a model from Hugging Face into the cache that its own libraries use."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from termqa_models.errors import ModelError
from termqa_models.folders import file_digest

_SMALL_FILES = ["*.json", "*.model", "*.spm"]
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
# Seconds between two reports of progress, and the most to wait for an answer.
_NEWS_EVERY, _PATIENCE = 5, 60
_OTHER = "Give --model another name, or a folder"


def fetched(name: str, tell: Callable[[str], None]) -> Path:
    """A folder as it is, or a hub's model, which is downloaded the first time."""
    if Path(name).is_dir():
        return Path(name)
    if Path(name).exists():
        raise ModelError(name, "this is a file", "Give a model's folder, or its name on the hub")
    import huggingface_hub as hub
    from huggingface_hub.utils.tqdm import disable_progress_bars

    try:
        cached = [hub.try_to_load_from_cache(name, weights) for weights in _WEIGHTS]
    except ValueError:
        cure = "Give a folder that exists, or a name such as google-t5/t5-base"
        raise ModelError(name, "this is neither a folder nor a model's name", cure) from None
    if paths := [path for path in cached if isinstance(path, str)]:
        return Path(paths[0]).parent
    try:
        with disable_progress_bars():
            return _downloaded(name, tell)
    except ModelError:
        raise
    # The errors of the hub's HTTP library have no common base with its own.
    except Exception as error:
        raise ModelError(name, *_explained(error)) from None


def _explained(error: BaseException) -> tuple[str, str]:
    """What went wrong with a download, and what to do."""
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 404):
        return "Hugging Face has no public model of this name", _OTHER
    if status:
        return f"the download was refused (HTTP {status})", f"Try later. Or {_OTHER.lower()}"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename} cannot be written", "Free some room, or set HF_HOME"
    reason = str(error).strip().partition("\n")[0][:120] or type(error).__name__
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if kinds.isdisjoint(("ConnectionError", "TransportError", "LocalEntryNotFoundError")):
        return f"it could not be downloaded ({reason})", f"Try again. Or {_OTHER.lower()}"
    problem = f"there is no connection to Hugging Face, or it broke ({reason})"
    return problem, "Connect, and try again: a download goes on where it stopped"


def _downloaded(name: str, tell: Callable[[str], None]) -> Path:
    import huggingface_hub as hub
    from filelock import FileLock

    files = {file.path: file for file in hub.list_repo_tree(name)}
    weights: Any = next((files[file] for file in _WEIGHTS if file in files), None)
    if not weights:
        raise ModelError(name, f"it has neither {' nor '.join(_WEIGHTS)}", _OTHER)
    tell(f"Downloading {name} ({weights.size / 1e6:,.0f} MB) from Hugging Face, once")
    folder = Path(str(hub.snapshot_download(name, allow_patterns=_SMALL_FILES)))
    # The weights come last, so that they mark a download that was finished.
    path, part = folder / weights.path, folder / f"{weights.path}.part"
    with FileLock(folder / f"{weights.path}.lock"):
        if not path.exists():
            url = hub.hf_hub_url(name, weights.path, revision=folder.name)
            _complete(part, url, weights.size, tell)
            if weights.lfs and file_digest(part) != weights.lfs.sha256:
                part.unlink()
                raise ModelError(name, "the download was damaged on its way", "Try again")
            part.replace(path)
    return folder


def _complete(part: Path, url: str, size: int, tell: Callable[[str], None]) -> None:
    """Appends what a file lacks. The hub's own download would throw a broken one away."""
    from huggingface_hub import get_session, utils

    with part.open("ab") as file:
        if file.tell() >= size:
            return
        headers = utils.build_hf_headers()  # type: ignore[attr-defined]
        headers["Range"] = f"bytes={file.tell()}-"
        with get_session().stream("GET", url, headers=headers, timeout=_PATIENCE) as response:
            response.raise_for_status()
            if response.status_code != 206:
                file.truncate(file.seek(0))
            told = time.monotonic() - (_NEWS_EVERY if file.tell() else 0)
            for chunk in response.iter_bytes():
                file.write(chunk)
                if time.monotonic() - told >= _NEWS_EVERY:
                    told = time.monotonic()
                    tell(f"Downloaded {file.tell() / 1e6:,.0f} of {size / 1e6:,.0f} MB")
        if file.tell() < size:
            raise ConnectionError("the file ended early")
