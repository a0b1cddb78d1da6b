"""The tables of timed library calls, ours and other people's, and the command that fits and checks them."""

import argparse
import csv
import io
import json
import random
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

Row = dict[str, str]

ROOT = Path(__file__).parents[1]
MEASUREMENTS = ROOT / "hardware/measurements"
XEON = "xeon-emerald-rapids-16"
COLUMNS = ("device", "workload", "precision", "params", "time_s", "cores", "set")


def read_rows(*paths: Path) -> list[Row]:
    return [row for path in paths for row in csv.DictReader(path.read_text().splitlines())]


def sizes_of(row: Row) -> dict[str, float]:
    return {name: float(value) for name, value in (word.split("=") for word in row["params"].split())}


def h100_rows() -> list[Row]:
    return read_rows(MEASUREMENTS / "operators/h100-sxm.csv", MEASUREMENTS / "h100-sxm-library.csv")


def h200_rows() -> list[Row]:
    return read_rows(MEASUREMENTS / "operators/h200.csv")


def xeon_rows(library: str) -> list[Row]:
    return read_rows(MEASUREMENTS / f"operators/xeon-{library}.csv")


def sparse_rows(data: Path) -> list[Row]:
    """Ginkgo's products in CSR and ELLPACK. The coordinate format's time is known only where it is the fastest."""
    rows = read_rows(data / "ginkgo/csr.csv")
    fastest = [row | {"workload": f"spmv-{row['best_format']}", "time_s": row["best_time_s"]} for row in rows]
    padded = []
    for row in read_rows(data / "ginkgo/ell.csv"):
        n, mean, padding = (sizes_of(row)[name] for name in ("n", "nnz_per_row", "padding"))
        params = f"n={n:.0f} nnz_per_row={mean} longest_row={mean * padding:.0f}"
        padded.append(row | {"workload": "spmv-ell", "params": params})
    known = {(row["device"], row["matrix"]) for row in padded}
    padded += [row for row in fastest if row["workload"] == "spmv-ell" and (row["device"], row["matrix"]) not in known]
    return rows + padded + [row for row in fastest if row["workload"] == "spmv-coo"]


def batched_rows(data: Path) -> list[Row]:
    return read_rows(data / "neusight/batched.csv")


def fold_of(row: Row, folds: int) -> int:
    """A shape falls in the same fold on every device, and so do all matrices of one of SuiteSparse's groups."""
    return random.Random(row.get("matrix", row["params"]).split("/")[0]).randrange(folds)


@contextmanager
def table_file(rows: Iterable[Row]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        with path.open("w", newline="") as file:
            table = csv.DictWriter(file, COLUMNS, extrasaction="ignore")
            table.writeheader()
            table.writerows(rows)
        yield path


class Roofcast:
    def __init__(self, program: str) -> None:
        self._program = program

    def table(self, *words: object) -> list[Row]:
        text = subprocess.check_output([self._program, *map(str, words), "--format", "csv"], text=True)
        return list(csv.DictReader(io.StringIO(text)))

    def fit(self, rows: Iterable[Row], device: str | Path, *options: object) -> list[Row]:
        with table_file(rows) as path:
            return self.table("fit", path, "-d", device, *options)

    def ratios(self, rows: list[Row], device: str | Path) -> list[float]:
        """Of each forecast over the measured time."""
        with table_file(rows) as path:
            return [
                float(row["time_s"]) / float(row["measured_time_s"])
                for row in self.table("validate", path, "-d", device)
            ]


def uncorrected(device: str, folder: str) -> Path:
    path = Path(folder) / f"plain-{device}.json"
    path.write_text(json.dumps({"extends": device, "corrections": "none"}))
    return path


def operator_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds ginkgo/ and neusight/")
    parser.add_argument("--roofcast", type=Roofcast, default="roofcast", help="the command")
    return parser
