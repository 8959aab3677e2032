"""The numeric arrays in a MATLAB file, of any version."""

import io
import struct
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy

from swarmlab.data.reading.limits import check_bytes, check_size

_NUMERIC = ("double", "single", "logical", "int", "uint")
_MATRIX, _COMPRESSED, _COMPLEX = 14, 15, 0x800  # two element types and a flag of the MAT-file format
_VALUE_TYPES = (1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18)


def load_arrays(data: bytes) -> tuple[dict[str, np.ndarray], dict[str, str]]:
    """The real matrices by name (a struct's as "data.x"), and what each of the other variables is."""
    arrays, unusable = {}, {}
    for name, value in _hdf5_variables(data) if data[512:516] == b"\x89HDF" else _classic_variables(data):
        if isinstance(value, str):
            unusable[name] = value
        elif value.dtype.kind not in "biuf":
            unusable[name] = "not real numbers"
        elif value.size < 2:
            unusable[name] = "a single number" if value.size else "empty"
        elif value.ndim > 2 and value.squeeze().ndim > 2:
            unusable[name] = f"{value.ndim} dimensions"
        else:
            arrays[name] = value if value.ndim == 2 else np.atleast_2d(value.squeeze())
    return arrays, unusable


def _classic_variables(data: bytes) -> Iterator[tuple[str, Any]]:
    if scipy.io.matlab.matfile_version(io.BytesIO(data))[0] == 1:  # v5 to v7
        order = "<" if data[126:128] == b"IM" else ">"
        total = 0
        for kind, content in _elements(memoryview(data)[128:], order):
            if kind == _COMPRESSED:
                (size,) = struct.unpack_from(order + "I", zlib.decompressobj().decompress(content[:1024], 8), 4)
                check_bytes(total := total + size, unpacked=True)
                content = memoryview(zlib.decompressobj().decompress(content, size + 9))[8:]
            _check_matrix(content, order)
    with warnings.catch_warnings(action="ignore"):  # SciPy names every object "None", and warns of the repeats
        variables = scipy.io.loadmat(io.BytesIO(data))
    for name, value in variables.items():
        if not name.startswith("__"):
            yield from _classic_fields(name, value)


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """The type and content of each data element, as the MAT-file format lays them out."""
    at = 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        if kind >> 16:  # up to four bytes, inside the tag
            kind, size = kind & 0xFFFF, 0
        yield kind, data[at + 8 : at + 8 + size]
        at += 8 + size + (kind != _COMPRESSED) * (-size % 8)


def _check_matrix(data: memoryview, order: str) -> None:
    """SciPy trusts the types of a matrix's elements, and a damaged one ends the process."""
    if not (parts := list(_elements(data, order))):
        return
    flags, _ = struct.unpack(order + "II", parts[0][1])
    is_plain = 4 <= flags & 0xFF <= 15  # text, sparse or numeric: no cell, struct or object
    if is_plain and len(parts) < 4 + 2 * (flags & 0xFF == 5) + bool(flags & _COMPLEX):
        raise ValueError("A matrix lacks its values.")
    for kind, content in parts:
        if kind == _MATRIX and not is_plain:
            _check_matrix(content, order)
        elif kind not in _VALUE_TYPES:
            raise ValueError(f"Unknown element type {kind}.")


def _classic_fields(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, scipy.io.matlab.MatlabOpaque):
        words = [part.decode("latin-1") if isinstance(part, bytes) else part for part in value[0]]
        label, *_, kind = [word for word in words if isinstance(word, str)]
        yield label if name == "None" else name, f"a MATLAB {kind} object"
    elif scipy.sparse.issparse(value):
        check_size(cells=value.shape[0] * value.shape[1])
        yield name, value.toarray()
    elif value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _classic_fields(f"{name}.{field}", value.flat[0][field])
    else:
        yield name, value


def _hdf5_variables(data: bytes) -> Iterator[tuple[str, Any]]:
    import h5py  # slow to import, and needed only for v7.3

    found: dict[str, Any] = {}

    def visit(path: str, item: Any) -> None:
        kind = np.bytes_(item.attrs.get("MATLAB_class", b"double")).decode("latin-1")
        name = path.replace("/", ".")
        if path.startswith("#") or kind == "struct" or "MATLAB_sparse" in item.parent.attrs:
            return
        if not kind.startswith(_NUMERIC):
            found[name] = f"a MATLAB {kind} " + ("object" if "MATLAB_object_decode" in item.attrs else "array")
        elif "MATLAB_sparse" in item.attrs:
            found[name] = "sparse"
        elif isinstance(item, h5py.Dataset):
            elsewhere = item.external or item.is_virtual
            found[name] = "stored in another file" if elsewhere else "empty" if "MATLAB_empty" in item.attrs else item

    with h5py.File(io.BytesIO(data), "r") as file:
        file.visititems(visit)  # follows no link to another file
        check_bytes(sum(item.nbytes for item in found.values() if not isinstance(item, str)), unpacked=True)
        for name, item in found.items():
            yield name, item if isinstance(item, str) else np.asarray(item).T  # MATLAB stores columns first
