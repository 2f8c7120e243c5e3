"""Reads a model's weights from safetensors or from PyTorch's files, and runs no code in them."""

import json
import pickle
import zipfile
from collections import OrderedDict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from termqa_models.errors import ModelError

Weights = dict[str, NDArray[np.float32]]

# NumPy has no bfloat16, so it is read as whole numbers: the upper half of a float32.
_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2", "F64": "<f8", "I64": "<i8"}
_STORAGES = {"Float": "F32", "Half": "F16", "BFloat16": "BF16", "Double": "F64", "Long": "I64"}


def weights_in(folder: Path) -> Weights:
    """The weights of a model in Hugging Face's layout, in one file or in several."""
    files = [*folder.glob("model*.safetensors")] or [*folder.glob("pytorch_model*.bin")]
    if not files:
        problem = "it has neither model.safetensors nor pytorch_model.bin"
        raise ModelError(folder, problem, "Give a whole model")
    return {name: weight for file in files for name, weight in read(file).items()}


def read(path: Path) -> Weights:
    try:
        with path.open("rb") as file:
            return dict((_safetensors if path.suffix == ".safetensors" else _pickled)(file))
    except _CodeError as error:
        problem = f"it holds code ({error}) as well as weights, which termqa does not run"
        raise ModelError(path, problem, "Use a copy of the model in safetensors") from None
    # A damaged pickle can raise anything at all.
    except Exception:
        problem = "it is damaged, or is no file of weights"
        raise ModelError(path, problem, "Delete it, and get it again") from None


def _floats(content: bytes, kind: str) -> NDArray[np.float32]:
    numbers = np.frombuffer(content, _TYPES[kind])
    if kind == "BF16":
        return (numbers.astype(np.uint32) << 16).view(np.float32)
    return numbers.astype(np.float32)


def _size(file: IO[bytes]) -> int:
    return int.from_bytes(file.read(8), "little")


def _safetensors(file: IO[bytes]) -> Iterator[tuple[str, NDArray[np.float32]]]:
    header, base = json.loads(file.read(_size(file))), file.tell()
    header.pop("__metadata__", None)
    for name, about in header.items():
        start, end = about["data_offsets"]
        file.seek(base + start)
        yield name, _floats(file.read(end - start), about["dtype"]).reshape(about["shape"])


class _CodeError(Exception):
    pass


class _Tensor(NamedTuple):
    """The arguments of PyTorch's `_rebuild_tensor_v2`: a view of the storage with a `key`."""

    key: str
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    requires_grad: bool = False
    hooks: object = None
    metadata: object = None

    def of(self, storage: NDArray[np.float32]) -> NDArray[np.float32]:
        # Unlike `as_strided`, this constructor refuses a view that reaches outside its storage.
        strides = [4 * stride for stride in self.strides]
        return np.ndarray(self.shape, np.float32, storage, 4 * self.offset, strides).copy()


class _Unpickler(pickle.Unpickler):
    """Builds only dictionaries and `_Tensor`s. It imports nothing that a file names."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.kinds: dict[str, str] = {}

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return _Tensor
        if (module, name) == ("torch._utils", "_rebuild_parameter"):
            return lambda tensor, *_: tensor
        if module == "torch" and name.removesuffix("Storage") in _STORAGES:
            return _STORAGES[name.removesuffix("Storage")]
        raise _CodeError(f"{module}.{name}"[:80])

    def persistent_load(self, saved: Any) -> Any:
        _, kind, key, *_ = saved
        self.kinds[key] = kind
        return key


def _pickled(file: IO[bytes]) -> Iterator[tuple[str, NDArray[np.float32]]]:
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    tensors, storages = _from_zip(file) if is_zip else _from_legacy(file)
    last = {tensor.key: name for name, tensor in tensors.items()}
    for name, tensor in tensors.items():
        yield name, tensor.of(storages[tensor.key])
        if last[tensor.key] == name:
            del storages[tensor.key]


def _from_zip(file: IO[bytes]) -> tuple[dict[str, _Tensor], Weights]:
    with zipfile.ZipFile(file) as archive:
        root = archive.namelist()[0].partition("/")[0]
        unpickler = _Unpickler(archive.open(f"{root}/data.pkl"))
        tensors = unpickler.load()
        kinds = unpickler.kinds.items()
        return tensors, {key: _floats(archive.read(f"{root}/data/{key}"), k) for key, k in kinds}


def _from_legacy(file: IO[bytes]) -> tuple[dict[str, _Tensor], Weights]:
    """The format before PyTorch 1.6: five pickles, and then each storage after its length."""
    for _ in ("magic number", "version", "system"):
        _Unpickler(file).load()
    unpickler = _Unpickler(file)
    tensors, storages = unpickler.load(), {}
    for key in _Unpickler(file).load():
        kind = unpickler.kinds[key]
        storages[key] = _floats(file.read(_size(file) * np.dtype(_TYPES[kind]).itemsize), kind)
    return tensors, storages
