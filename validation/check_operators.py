"""Compares the forecast of library calls with timings that no fit has seen."""

import statistics
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from operator_tables import (
    MEASUREMENTS,
    XEON,
    Roofcast,
    Row,
    batched_rows,
    fold_of,
    h100_rows,
    h200_rows,
    operator_parser,
    read_rows,
    sparse_rows,
    uncorrected,
    xeon_rows,
)

FOLDS = 4


def report(title: str, rows: list[Row], group: Callable[[Row], str], **ratios: list[float]) -> None:
    print(f"\n{title}: rows; then mean, median and bias of the error for {' and for '.join(ratios)}")
    for name in sorted({group(row) for row in rows}):
        cells = []
        for all_ratios in ratios.values():
            own = [ratio for row, ratio in zip(rows, all_ratios, strict=True) if group(row) == name]
            errors = [abs(ratio - 1) for ratio in own]
            cells.append(
                f"{statistics.mean(errors):6.1%} {statistics.median(errors):6.1%} {statistics.median(own) - 1:+6.0%}"
            )
        print(f"  {name:26} {len(own):5}  {'   '.join(cells)}")


def check_held_out(roofcast: Roofcast, device: str, rows: list[Row], folder: str) -> None:
    rows = [row for row in rows if row["set"] == "held-out"]
    corrected, analytic = roofcast.ratios(rows, device), roofcast.ratios(rows, uncorrected(device, folder))
    report(device, rows, lambda row: row.get("group", row["workload"]), corrected=corrected, analytic=analytic)


def cross_validate(roofcast: Roofcast, rows: list[Row], folder: str, choose_by: str) -> None:
    """Each fold is forecast by corrections that were fitted to the others. The catalogue's are fitted to all."""
    seen: list[Row] = []
    corrected: list[float] = []
    analytic: list[float] = []
    for device in sorted({row["device"] for row in rows}):
        own, plain, fitted = (
            [row for row in rows if row["device"] == device],
            uncorrected(device, folder),
            Path(folder) / "fitted.json",
        )
        for fold in range(FOLDS):
            roofcast.fit([row for row in own if fold_of(row, FOLDS) != fold], plain, "-o", fitted)
            aside = [row for row in own if fold_of(row, FOLDS) == fold]
            seen += aside
            corrected += roofcast.ratios(aside, fitted)
            analytic += roofcast.ratios(aside, plain)
    report(
        "Cross-validated",
        seen,
        lambda row: f"{row['device']} {row['workload']}",
        corrected=corrected,
        analytic=analytic,
    )
    for name, ratios in (("corrected", corrected), ("analytic", analytic)):
        rivals: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        for row, ratio in zip(seen, ratios, strict=True):
            if row["workload"] == choose_by:
                rivals[row.get("matrix", row["params"])].append((ratio * float(row["time_s"]), float(row["time_s"])))
        pairs = [pair for pair in rivals.values() if len(pair) == 2]
        losses = [min(pair)[1] / min(time_s for _, time_s in pair) - 1 for pair in pairs]
        print(
            f"  Choosing the device by the {name} forecast costs {statistics.mean(losses):.1%} over {len(pairs)} cases"
        )


def main() -> None:
    parser = operator_parser(__doc__)
    parser.add_argument("parts", nargs="*", default=["h100", "h200", "xeon", "mkl", "batched", "sparse"])
    options = parser.parse_args()
    roofcast = options.roofcast
    with tempfile.TemporaryDirectory() as folder:
        if "h100" in options.parts:
            check_held_out(roofcast, "h100-sxm", h100_rows(), folder)
        if "h200" in options.parts:
            check_held_out(roofcast, "h200", h200_rows(), folder)
        if "xeon" in options.parts:
            check_held_out(roofcast, XEON, read_rows(MEASUREMENTS / "cholesky/tiles.csv") + xeon_rows("torch"), folder)
        if "mkl" in options.parts:
            rows, plain = read_rows(MEASUREMENTS / "cpu-library/library.csv"), MEASUREMENTS / "cpu-library/xeon.yaml"
            roofcast.fit(rows, plain, "-o", fitted := Path(folder) / "mkl.json")
            rows = [row for row in rows if row["set"] == "held-out"]
            report(
                "MKL",
                rows,
                lambda row: row["workload"],
                corrected=roofcast.ratios(rows, fitted),
                analytic=roofcast.ratios(rows, plain),
            )
        if "batched" in options.parts:
            cross_validate(roofcast, batched_rows(options.data), folder, "gemm")
        if "sparse" in options.parts:
            cross_validate(roofcast, sparse_rows(options.data), folder, "spmv-csr")


if __name__ == "__main__":
    main()
