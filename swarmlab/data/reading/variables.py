"""Which of a MATLAB file's arrays are inputs, targets and test parts, and which way their samples run."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from swarmlab.data.reading.limits import check_size
from swarmlab.data.reading.table import ReadError, Table, listed, quoted, unique_names

Arrays = dict[str, np.ndarray]
_INPUTS = re.compile(r"x|p|in|inputs?|features?|predictors?|.+inputs")
_TARGETS = re.compile(r"y|t|out|outputs?|targets?|labels?|responses?|.+targets")


def join_variables(arrays: Arrays, unusable: dict[str, str], chosen: Sequence[str] | None) -> Table:
    """The chosen variables side by side, or those of the file's one evident reading."""
    others = [f"{name} ({why})" for name, why in unusable.items()]
    objects = any(why.endswith("object") for why in unusable.values())
    export = " Export a table in MATLAB with writetable(T, 'data.csv'), and read that file."
    if not arrays:
        raise ReadError(f"The file has no numeric matrix to read. It holds: {listed(others) or 'nothing'}.{export}")
    chosen = re.findall(r"[^,\s]+", chosen if isinstance(chosen, str) else " ".join(chosen or ()))
    groups = _with_test_parts(chosen) if chosen else _evident(arrays)
    used = [name.rstrip("'") for group in groups for name in group]
    if unknown := [name for name in used if name not in arrays]:
        raise _choice(arrays, f"{quoted(unknown[0])} is {unusable.get(unknown[0], 'not in the file')}.")
    if len({len(group) for group in groups}) > 1:
        raise _choice(arrays, "Either every chosen variable needs a test part, or none.")
    parts = [_samples_in_rows(arrays, names) for names in zip(*groups, strict=True)] if len(groups) > 1 else None
    parts = parts or [[block] for block in _alone(arrays, groups[0])]
    widths = [block.shape[1] for block in parts[0]]
    if any([block.shape[1] for block in part] != widths for part in parts):
        raise _choice(arrays, "The training and test parts differ in their number of columns.")
    check_size(height := sum(len(part[0]) for part in parts), sum(widths))
    stems = [group[0].rstrip("'") for group in groups]
    names = unique_names(
        f"{stem}_{i + 1}" if width > 1 else stem
        for stem, width in zip(stems, widths, strict=True)
        for i in range(width)
    )
    notes = [
        f"The table is made of {listed(map(' above '.join, groups))}"
        + (", with the last as target." if len(groups) > 1 else ".")
    ]
    blocks = [block for stack in zip(*parts, strict=True) for block in stack]
    if turned := [name for name, block in zip(used, blocks, strict=True) if block is not arrays[name]]:
        notes.append(f"The samples are in the columns of {listed(turned)}, so they were transposed.")
    if test_rows := len(parts[-1][0]) * (len(parts) > 1):
        notes.append(f"The last {test_rows:,} rows are the file's own test part.")
    if left_out := [_described(name, array) for name, array in arrays.items() if name not in used] + others:
        notes.append(f"Other variables were left out: {listed(left_out, 12)}.{export * objects}")
    return Table(
        pd.DataFrame(np.block(parts).astype(float), columns=names),
        np.arange(height) + 1,
        tuple(notes),
        has_header=False,
        targets=tuple(names[-widths[-1] :]) if len(groups) > 1 else (),
        test_rows=test_rows,
        variables={name: array.shape for name, array in arrays.items()},
    )


def _described(name: str, array: np.ndarray) -> str:
    return f"{name} ({array.shape[0]}x{array.shape[1]})"


def _choice(arrays: Arrays, cause: str) -> ReadError:
    shapes = listed((_described(name, array) for name, array in arrays.items()), 30)
    advice = "Choose with --variables or variables=, inputs first and target last"
    return ReadError(f"{cause} {advice}, from: {shapes}.", "variables", arrays)


def _stem(name: str) -> str:
    """A name without its struct, its case or the mark of a training or test part."""
    name = re.sub(
        r"(train|test)(ing)?|trn|tst|(?<![a-z])t[er](?![a-z])|(?<=^[xy])t[er]$|_", "", name.lower().rstrip("'")
    )
    return name.strip(".").rpartition(".")[2]


def _is_test_of(test: str, train: str) -> bool:
    marked = [bool(re.search(r"test|tst|(^|_|^[xy])te$", name.lower().rstrip("'"))) for name in (test, train)]
    return (marked == [True, False] and _stem(test) == _stem(train)) or (len(train) == 1 and test == train + "t")


def _with_test_parts(names: Sequence[str]) -> list[list[str]]:
    """[training part] or [training part, test part] for each variable."""
    tests = {train: [test for test in names if _is_test_of(test, train)] for train in names}
    paired = {test for found in tests.values() for test in found}
    return [[*name.split("+"), *tests[name]] for name in names if name not in paired]


def _evident(arrays: Arrays) -> list[list[str]]:
    """The inputs and the target, if their names or their shapes leave one reading."""
    plain = [
        name
        for name in arrays
        if "." not in name or not np.array_equal(arrays[name], arrays.get(name.rpartition(".")[2], ()), equal_nan=True)
    ]
    groups = {group[0]: group for group in _with_test_parts(plain)}
    inputs = [name for name in groups if _INPUTS.fullmatch(_stem(name))]
    axes = [name for name in groups if _is_axis(arrays[name])]  # wavelengths or times; t is then no target
    targets = [name for name in groups if _TARGETS.fullmatch(_stem(name)) and not (name in axes and name == "t")]
    names = [name for name in groups if name not in axes or name in targets] or list(groups)
    pair = []
    if len(inputs) == len(targets) == 1:
        pair = inputs + targets
    elif len(names) == 1 and all(
        arrays[axis].size == arrays[names[0]].shape[1] != arrays[names[0]].size for axis in groups if axis != names[0]
    ):
        rows, columns = arrays[names[0]].shape
        if not (1 < rows <= 20 and columns > 5 * rows):
            return [groups[names[0]]]
        ways = [names[0], names[0] + "'"]
        cause = f"The samples of {_described(names[0], arrays[names[0]])} may be its rows or its columns."
        raise ReadError(
            f"{cause} Give --variables or variables= {ways[0]} for rows, or {ways[1]} for columns.", "variables", ways
        )
    elif len(names) == 2:
        small, large = sorted(names, key=lambda name: (name not in targets, name in inputs, arrays[name].size))
        is_narrow = (
            min(arrays[small].shape) == 1 < min(arrays[large].shape) or 5 * arrays[small].size < arrays[large].size
        )
        pair = [large, small] if small in targets or is_narrow else []
    if pair:
        count = len(_samples_in_rows(arrays, pair)[0])
        if not any(count in arrays[name].shape for name in names if name not in pair):
            depth = min(len(groups[name]) for name in pair)  # test inputs without targets are no test part
            return [groups[name][:depth] for name in pair]
    raise _choice(arrays, "The file does not show which variables are the inputs and which is the target.")


def _is_axis(array: np.ndarray) -> bool:
    if min(array.shape) > 1 or array.size < 3 or not np.isfinite(array).all():
        return False
    steps = np.diff(array.ravel().astype(float))
    return bool(steps.all() and np.allclose(steps[1:], steps[:-1], rtol=0.1, atol=0))


def _alone(arrays: Arrays, names: Sequence[str]) -> list[np.ndarray]:
    """One variable and its test part, with samples in rows unless their shapes say otherwise."""
    blocks = [arrays[name.rstrip("'")] for name in names]
    in_columns = names[0].endswith("'") or len(blocks[0]) == 1 or len({block.shape[1] for block in blocks}) > 1
    return [block.T if in_columns else block for block in blocks]


def _samples_in_rows(arrays: Arrays, names: Sequence[str]) -> list[np.ndarray]:
    """The arrays, each turned so that the length which they share runs down."""
    blocks = [arrays[name[:-1]].T if name.endswith("'") else arrays[name] for name in names]
    shared = set.intersection(*(set(block.shape) for block in blocks))
    if not shared - {1}:
        raise _choice(arrays, f"The variables {listed(names)} differ in their number of samples.")
    count = max(shared)
    if all(block.shape[1] == count for block in blocks) and any(len(block) != count for block in blocks):
        return [block.T for block in blocks]
    return [block if len(block) == count else block.T for block in blocks]
