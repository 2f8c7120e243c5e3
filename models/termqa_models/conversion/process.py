"""Runs the export in a process of its own, which never loads torch.

CTranslate2's specs import torch wherever it is installed, and on Windows the two libraries bring
runtimes that can abort together. The gigabyte of weights is also given back at once.
"""

import json
import subprocess
import sys
from pathlib import Path

from termqa_models.errors import ModelError


def export(base: Path, adapter: Path | None, grammar_tokens: list[str], out: Path) -> None:
    request = json.dumps([str(base), adapter and str(adapter), grammar_tokens, str(out)])
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=request.encode(), capture_output=True, check=False)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        cure = "See that there is room on the disk, and 2 GB of memory"
        raise ModelError(base, f"it could not be converted ({reason or done.returncode})", cure)
    if done.stdout:
        raise ModelError(*json.loads(done.stdout))


def _serve() -> None:
    sys.modules["torch"] = None  # type: ignore[assignment]
    from termqa_models.conversion import export

    base, adapter, grammar_tokens, out = json.load(sys.stdin)
    try:
        export.export(Path(base), adapter and Path(adapter), grammar_tokens, Path(out))
    except ModelError as error:
        json.dump([error.subject, error.problem, error.cure], sys.stdout)


if __name__ == "__main__":
    _serve()
