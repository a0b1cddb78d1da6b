import argparse
import csv
from pathlib import Path

import pytest
from campaign import Case, CaseError, Timing, run_campaign
from library_cases import CaseDrawer
from loop_manifest import DEFAULT_FOLDER, Array, read_loops

LOOPS = read_loops(DEFAULT_FOLDER)
MEASUREMENTS = Path(__file__).parents[1] / "hardware" / "measurements"
TABLES = sorted([*MEASUREMENTS.glob("h*-library.csv"), *MEASUREMENTS.glob("*-loops.csv")])


def read_rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_every_loop_is_listed():
    assert set(LOOPS) == {path.stem for path in DEFAULT_FOLDER.glob("*.c")}


def test_arrays_follow_one_another_with_their_contents():
    n, start, column, *_ = LOOPS["spmv_csr"].arguments({"n": 1000, "row_length": 5})
    assert n == 1000
    assert (start.length, start.step) == (1001, 5)
    assert column == Array("int", offset=4096, length=5000, below=1000, step=0)


def test_a_failing_case_loses_only_its_own_row(tmp_path):
    def measure(case):
        if case.params["n"] == 2:
            raise CaseError("too slow")
        return Timing.of_bursts([1e-3, 2e-3, 4e-3])

    options = argparse.Namespace(device="h200", table=tmp_path / "table.csv", seconds=60, skip=0)
    run_campaign([Case("add", "fp64", {"n": n}, "stream", "fit") for n in (1, 2, 3)], measure, options)
    rows = [(row["params"], row["time_s"], row["spread"]) for row in read_rows(options.table)]
    assert rows == [("n=1", "0.002", "3.000"), ("n=3", "0.002", "3.000")]


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.name)
def test_recorded_rows_keep_the_set_that_was_drawn_for_them(table):
    drawn = {(case.workload, case.precision, case.params_text): case.subset for case in CaseDrawer(1).cases()}
    for row in read_rows(table):
        if row["workload"].endswith(".c"):
            assert row["set"] == LOOPS[Path(row["workload"]).stem].entry["set"]
        else:
            assert row["set"] == drawn[row["workload"], row["precision"], row["params"]]
