"""Compares the forecast of whole neural networks with a table that time_networks.py has recorded."""

import argparse
import json
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path

from operator_tables import read_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("graphs", type=Path, help="the folder that `time_networks.py export` has filled")
    parser.add_argument("--roofcast", default="roofcast", help="the command")
    options = parser.parse_args()
    groups: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for row in read_rows(options.table):
        phase = "training" if row["training"] == "1" else "inference"
        command = [options.roofcast, "predict", options.graphs / row["workload"], "-d", row["device"], "--phase", phase]
        command += ["--precision", row["precision"], "-p", row["params"], "--format", "json"]
        ratio = json.loads(subprocess.check_output(command))["time_s"] / float(row["time_s"])
        for group in ("all", f"{phase} in {row['precision']}", row["workload"]):
            groups[row["set"], group].append(ratio)
    for (subset, group), ratios in sorted(groups.items()):
        errors = [abs(ratio - 1) for ratio in ratios]
        print(
            f"{subset:9}{group:22}{len(ratios):3} cases; mean {statistics.mean(errors):6.1%}, "
            f"median {statistics.median(errors):6.1%}, bias {statistics.median(ratios) - 1:+.0%}"
        )


if __name__ == "__main__":
    main()
