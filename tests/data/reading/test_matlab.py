import io

import h5py
import numpy as np
import pytest
import scipy.io

from swarmlab.data.reading import ReadError, read_bytes

RNG = np.random.default_rng(0)
X, Y, X2, Y2 = RNG.random((12, 3)), RNG.random((12, 1)), RNG.random((5, 3)), RNG.random((5, 1))


def classic(variables, **options):
    scipy.io.savemat(stream := io.BytesIO(), variables, **{"do_compression": True, **options})
    return stream.getvalue()


def hdf5(variables, extra=None):
    with h5py.File(stream := io.BytesIO(), "w", userblock_size=512) as file:
        for name, array in variables.items():
            file.create_dataset(name, data=array.T).attrs["MATLAB_class"] = np.bytes_("double")
        if extra:
            extra(file)
    return b"MATLAB 7.3 MAT-file" + stream.getvalue()[19:]


@pytest.mark.parametrize("save", [classic, hdf5, lambda variables: classic(variables, format="4")])
def test_a_matrix_and_a_vector_just_open(save):
    spectra = np.random.default_rng(1).random((12, 40))
    table = read_bytes(save({"octane": Y, "NIR": spectra, "nm": np.arange(900.0, 940)[None]}), "a.mat")
    assert np.array_equal(table.frame, np.c_[spectra, Y])
    assert (table.targets, table.frame.columns[0], table.variables["NIR"]) == (("octane",), "NIR_1", (12, 40))
    assert "nm (1x40)" in table.notes[-1]


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
@pytest.mark.parametrize(
    "names",
    [
        "P T Pt Tt",
        "input output input_test output_test",
        "trainX trainY testX testY",
        "Xtr Ytr Xte Yte",
        "p_train t_train p_test t_test",
    ],
)
def test_a_split_file_is_stacked_with_its_test_part_last(names, turn):
    variables = dict(zip(names.split()[::-1], map(turn, [Y2, X2, Y, X]), strict=True))
    table = read_bytes(classic({**variables, "scale": 2.0}), "a.mat")
    assert np.array_equal(table.frame, np.block([[X, Y], [X2, Y2]]))
    assert table.test_rows == 5


def test_several_targets_and_a_struct_that_repeats_them():
    pair = {"out": X[:, :2] * 2, "in": X[:, 1:]}
    table = read_bytes(classic({**pair, "data": pair}), "a.mat")
    assert np.array_equal(table.frame, np.c_[pair["in"], pair["out"]])
    assert table.targets == ("out_1", "out_2")


def test_variables_inside_a_struct():
    assert np.array_equal(read_bytes(classic({"s": {"x": X, "y": Y}}), "a.mat").frame, np.c_[X, Y])


def test_without_an_evident_reading_the_user_chooses():
    data = classic({"a": X, "b": Y, "c": Y * 2, "d": X2, "e": Y2})
    with pytest.raises(ReadError, match=r"a \(12x3\), b \(12x1\)") as caught:
        read_bytes(data, "a.mat")
    assert (caught.value.option, caught.value.choices) == ("variables", ("a", "b", "c", "d", "e"))
    assert np.array_equal(read_bytes(data, "a.mat", variables=["a", "c", "b"]).frame, np.c_[X, Y * 2, Y])
    assert np.array_equal(read_bytes(data, "a.mat", variables=["a+d", "b+e"]).frame, np.block([[X, Y], [X2, Y2]]))
    for variables, cause in [
        (["a", "e"], "number of samples"),
        (["a", "z"], "not in the file"),
        (["a+d", "b"], "test part"),
    ]:
        with pytest.raises(ReadError, match=cause):
            read_bytes(data, "a.mat", variables=variables)


@pytest.mark.parametrize("variables", [{"m": X, "dose": np.arange(12.0)[:, None]}, {"x": Y, "t": np.arange(12.0)}])
def test_an_evenly_spaced_vector_is_neither_dropped_nor_made_the_target_unasked(variables):
    with pytest.raises(ReadError, match="which is the target"):
        read_bytes(classic(variables), "a.mat")


def test_a_lone_flat_matrix_may_hold_samples_either_way():
    flat = np.arange(60, dtype=np.int16).reshape(2, 30)
    with pytest.raises(ReadError, match="rows or its columns") as caught:
        read_bytes(classic({"m": flat}), "a.mat")
    rows, columns = (read_bytes(classic({"m": flat}), "a.mat", variables=[way]).frame for way in caught.value.choices)
    assert np.array_equal(rows, flat)
    assert np.array_equal(columns, flat.T)


def test_a_table_object_gets_advice_to_export_it():
    def add_table(file):
        file.create_dataset("T", data=np.ones(6, "uint32")).attrs.update(
            MATLAB_class=np.bytes_("table"), MATLAB_object_decode=3
        )

    with pytest.raises(ReadError, match=r"T \(a MATLAB table object\).*writetable"):
        read_bytes(hdf5({}, add_table), "a.mat")


def test_data_in_other_files_are_not_read(tmp_path):
    (tmp_path / "raw").write_bytes(Y.tobytes())
    (tmp_path / "other.mat").write_bytes(hdf5({"y": Y}))

    def add_links(file):
        file.create_dataset("y", (1, 12), "f8", external=[(str(tmp_path / "raw"), 0, Y.nbytes)])
        file["t"] = h5py.ExternalLink(str(tmp_path / "other.mat"), "y")

    assert read_bytes(hdf5({"x": X}, add_links), "a.mat").variables == {"x": (12, 3)}


@pytest.mark.parametrize("save", [classic, hdf5])
def test_large_and_damaged_files_are_refused(save, monkeypatch):
    data = save({"x": np.zeros((500, 4))})
    with pytest.raises(ReadError, match="damaged"):
        read_bytes(data[:-20], "a.mat")
    monkeypatch.setattr("swarmlab.data.reading.limits.MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(ReadError, match="unpacks"):
        read_bytes(data, "a.mat")


def test_a_damaged_element_type_is_refused():
    data = bytearray(classic({"x": X}, do_compression=False))
    data[data.index(X.tobytes("F")) - 8] = 200
    with pytest.raises(ReadError, match="damaged"):
        read_bytes(bytes(data), "a.mat")


def test_text_saved_with_the_mat_extension():
    assert read_bytes(b"  1.5e+00  2.0e+00\n  3.0e+00  1.0e+00\n", "a.mat").frame.values.tolist() == [[1.5, 2], [3, 1]]
