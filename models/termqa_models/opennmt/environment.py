"""The environment that OpenNMT-py runs in, apart from termqa's own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from termqa_models.errors import ModelError

_OPENNMT = "OpenNMT-py==3.5.1"
# What its training imports. Its own pins would bring a torch that runs whatever a checkpoint holds.
_NEEDS = """configargparse ctranslate2 fasttext-wheel pyahocorasick pyonmttok>=1.37,<2 pyyaml
rapidfuzz sacrebleu six spacy"""
_READY = "termqa-ready"


def _python(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(folder: Path) -> None:
    """Installs OpenNMT-py with termqa's torch, so that each reads the other's checkpoints."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "pyvenv.cfg").exists():
        raise ModelError(folder, "it exists, and is no environment", "Choose another folder")
    install = [str(_python(folder)), "-m", "pip", "install", "--quiet", "--no-warn-conflicts"]
    for command in (
        [sys.executable, "-m", "venv", str(folder)],
        [*install, f"torch=={version('torch').partition('+')[0]}", *_NEEDS.split()],
        [*install, "--no-deps", _OPENNMT],
    ):
        if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
            cure = (
                "See pip's message above. OpenNMT-py needs Python 3.11 or 3.12, on Linux or macOS"
            )
            raise ModelError(folder, "OpenNMT-py could not be installed", cure)
    (folder / _READY).touch()


def require(folder: Path) -> None:
    if not (folder / _READY).exists():
        raise ModelError(folder, "OpenNMT-py is not set up", "Run “termqa model setup-opennmt”")


def training_log(folder: Path, config: Path) -> Iterator[str]:
    """Runs OpenNMT-py's training in the configuration's folder, and yields what it prints."""
    launcher = Path(__file__).with_name("launcher.py")
    with subprocess.Popen(
        [_python(folder.absolute()), "-I", launcher, "-config", config.name],
        cwd=config.parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdout
        line = ""
        try:
            for line in process.stdout:
                yield line
        except BaseException:
            process.terminate()
            raise
    if process.returncode:
        cure = f"See train.log in {config.parent}"
        raise ModelError(config, f"OpenNMT-py stopped ({line.strip()[:300]})", cure)
