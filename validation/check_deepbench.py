"""Compares the forecast of forward convolutions with DeepBench's on a V100. It needs openpyxl."""

import argparse
import statistics
from pathlib import Path

import openpyxl  # type: ignore[import-untyped, import-not-found, unused-ignore]
from operator_tables import Roofcast

SIZES = "width height channels batch filters kernel_width kernel padding_width padding stride_width stride"
FIRST_SIZE, TIME_MS, ALGORITHM = 2, 13, 23  # Columns.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workbook", type=Path, help="results/train/DeepBench_NV_V100.xlsx of baidu-research/DeepBench")
    parser.add_argument("--roofcast", type=Roofcast, default="roofcast", help="the command")
    options = parser.parse_args()
    sheets = openpyxl.load_workbook(options.workbook, data_only=True).worksheets
    for sheet, precision in zip(sheets, ("fp32", "fp16"), strict=False):
        rows = []
        for cells in sheet.iter_rows(values_only=True):
            if not (isinstance(cells[ALGORITHM], str) and isinstance(cells[TIME_MS], float)):
                continue
            sizes = dict(zip(SIZES.split(), cells[FIRST_SIZE:], strict=False))
            if precision == "fp16":  # As the benchmark prepares its data for the matrix units.
                sizes |= {name: -(-sizes[name] // 8) * 8 for name in ("channels", "filters")} | {"channels_last": 1}
            params = " ".join(f"{name}={value}" for name, value in sizes.items())
            time_s = str(cells[TIME_MS] / 1e3)
            rows.append({"workload": "conv2d", "precision": precision, "params": params, "time_s": time_s})
        errors = [abs(ratio - 1) for ratio in options.roofcast.ratios(rows, "v100-sxm2-16")]
        mean, median = statistics.mean(errors), statistics.median(errors)
        print(f"{precision}: {len(rows)} cases; mean {mean:.0%}, median {median:.0%}")


if __name__ == "__main__":
    main()
