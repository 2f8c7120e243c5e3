"""Finds the model for a pair of languages, and keeps its converted copy."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import msgspec
from msgspec import Struct

from termqa_models import folders
from termqa_models.conversion.process import export
from termqa_models.downloads import fetched
from termqa_models.errors import ModelError
from termqa_models.folders import ModelInfo

SHIPPED = Path(__file__).with_name("adapters")
EXPORT = "ctranslate2"
_STAMP = "termqa-export.json"


class _Stamp(Struct, frozen=True):
    """What a converted copy was made from, and the sizes of its files."""

    origin: str
    sizes: dict[str, int]


class Choice(Struct, frozen=True):
    """A model to use. `folder` is None for a pretrained one that termqa has not trained."""

    info: ModelInfo
    folder: Path | None
    origin: str

    def converted(self, cache: Path) -> Path | None:
        """A copy that is whole and up to date, if there is one."""
        places = [*([self.folder / EXPORT] if self.folder else []), cache / self.origin]
        return next((place for place in places if _stamp_in(place) == self._stamp(place)), None)

    def _stamp(self, folder: Path) -> _Stamp:
        files = (path for path in folder.rglob("*") if path.is_file() and path.name != _STAMP)
        return _Stamp(self.origin, {path.name: path.stat().st_size for path in files})

    def convert(self, out: Path, tell: Callable[[str], None]) -> None:
        """Makes the CTranslate2 copy, apart at first so that nobody opens half of one."""
        from termqa_models.subwords import FILES, Subwords

        info, weights = self.info, self.folder and self.folder / self.info.weights
        is_opennmt = info.trainer == "opennmt"
        base = (
            self.folder / folders.SUBWORDS
            if self.folder and is_opennmt
            else fetched(info.base, tell)
        )
        subwords = Subwords(base, info.source_lang, info.target_lang)
        if subwords.kind == "t5" and not subwords.task and not weights:
            problem = f"it does not translate {info.source_lang} to {info.target_lang}"
            raise ModelError(info.base, problem, "Give --model one that does")
        tell("Converting the model to CTranslate2, once")
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=out.parent) as name:
            draft = Path(name, "model")
            _export(base, info, weights, draft)
            (draft / folders.SUBWORDS).mkdir()
            for file in (file for file in FILES if (base / file).exists()):
                shutil.copyfile(base / file, draft / folders.SUBWORDS / file)
            (draft / _STAMP).write_bytes(msgspec.json.encode(self._stamp(draft)))
            if _stamp_in(out) != self._stamp(out):
                shutil.rmtree(out, ignore_errors=True)
                draft.rename(out)


def _export(base: Path, info: ModelInfo, weights: Path | None, out: Path) -> None:
    if not weights or info.trainer != "opennmt":
        return export(base, weights, info.grammar_tokens, out)
    if not find_spec("torch"):
        problem = f"its folder “{EXPORT}” is missing or damaged"
        cure = "Copy the model again, or install the “train” extra, which can convert it"
        raise ModelError(weights.parent, problem, cure)
    from termqa_models.opennmt import checkpoints

    return checkpoints.export(weights, out)


def _stamp_in(folder: Path) -> _Stamp | None:
    try:
        return msgspec.json.decode((folder / _STAMP).read_bytes(), type=_Stamp)
    except (OSError, msgspec.DecodeError):
        return None


def choose(name: str, source_lang: str, target_lang: str) -> Choice:
    """The model that a name stands for: a folder, a hub's name, or "" for the default."""
    languages = source_lang, target_lang
    shipped = SHIPPED / "-".join(languages)
    folder = Path(name) if name else shipped
    if not (folder / folders.MODEL).exists():
        base = name or f"Helsinki-NLP/opus-mt-{'-'.join(languages)}"
        info = ModelInfo(base, *languages, "replace", [], 0, has_factors=False)
        files = sorted(folder.glob("*.*")) if name else []
        return Choice(info, None, _digest(info, [(f.name, f.stat().st_mtime_ns) for f in files]))
    info = folders.read_info(folder / folders.MODEL, ModelInfo)
    if (info.source_lang, info.target_lang) != languages:
        problem = f"it translates {info.source_lang} to {info.target_lang}"
        raise ModelError(folder, problem, f"Give --model one for {' to '.join(languages)}")
    try:
        weights = folders.file_digest(folder / info.weights)
    except OSError:
        raise ModelError(folder, f"it lacks {info.weights}", "Train it again") from None
    return Choice(info, folder, _digest(info, weights))


def _digest(info: ModelInfo, content: object) -> str:
    digest = hashlib.sha256(msgspec.json.encode([info, content])).hexdigest()[:16]
    return f"{info.source_lang}-{info.target_lang}-{digest}"
