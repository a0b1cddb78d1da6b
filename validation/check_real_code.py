"""Compares the forecast with our timings of other people's unmodified code, suite by suite."""

import argparse
import csv
import io
import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]


@dataclass(frozen=True)
class Outcome:
    row: Row
    ratio: float | None  # The forecast over the measured time; None if there is no forecast.
    in_interval: bool
    wall_s: float
    remark: str
    energy_ratio: float | None = None


def forecast(row: Row, options: argparse.Namespace) -> Outcome:
    root = options.checkouts.resolve() / row["repository"]
    case = {name: row.get(name, "") for name in ("function", "define", "params", "compiler", "time_s", "energy_j")} | {
        "workload": str(root / row["path"]),
        "include": ";".join(str(root / folder) for folder in row["include"].split()),
        "cores": row.get("threads", ""),
    }
    with tempfile.NamedTemporaryFile("w", suffix=".csv", newline="") as file:
        csv.writer(file).writerows([case.keys(), case.values()])
        file.flush()
        start_s = time.perf_counter()
        command = [options.roofcast, "validate", file.name, "-d", options.device or row["device"], "--format", "csv"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    wall_s = time.perf_counter() - start_s
    answer = next(csv.DictReader(io.StringIO(result.stdout)), {})
    if not answer.get("time_s"):
        return Outcome(row, None, False, wall_s, " ".join(result.stderr.split())[-200:])
    measured_s = float(row["time_s"])
    holds = float(answer["time_low_s"]) <= measured_s <= float(answer["time_high_s"])
    energy_ratio = float(answer["energy_j"]) / float(row["energy_j"]) if row.get("energy_j") else None
    return Outcome(row, float(answer["time_s"]) / measured_s, holds, wall_s, answer["limit"], energy_ratio)


def energy_and_order(outcomes: list[Outcome]) -> str:
    """The order is that of two variants of one kernel whose times differ by over 20 %."""
    errors = [abs(one.energy_ratio - 1) for one in outcomes if one.energy_ratio]
    text = f"; energy of {len(errors)}: mean {statistics.mean(errors):.1%}" if errors else ""
    variants = [(one.row["family"], float(one.row["time_s"]), one.ratio) for one in outcomes if one.row.get("family")]
    right = [
        (a_ratio or 0) * a_s < (b_ratio or 0) * b_s
        for (a, a_s, a_ratio), (b, b_s, b_ratio) in itertools.permutations(variants, 2)
        if a == b and 1.2 * a_s < b_s
    ]
    return text + (f"; {sum(right)} of {len(right)} pairs of variants in order" if right else "")


def summary(outcomes: list[Outcome]) -> str:
    ratios = [one.ratio for one in outcomes if one.ratio is not None]
    if not ratios:
        return "no forecast"
    errors = [abs(ratio - 1) for ratio in ratios]
    twofold, threefold = (sum(1 / most <= ratio <= most for ratio in ratios) / len(ratios) for most in (2, 3))
    return (
        f"{len(ratios)} of {len(outcomes)} forecast; mean {statistics.mean(errors):.1%}, "
        f"median {statistics.median(errors):.1%}; {twofold:.0%} within a factor of 2, {threefold:.0%} of 3; "
        f"{sum(one.in_interval for one in outcomes) / len(ratios):.0%} in the interval; "
        f"slowest {max(one.wall_s for one in outcomes):.1f} s{energy_and_order(outcomes)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="one of hardware/measurements/real-code")
    parser.add_argument("checkouts", type=Path, help="the folder that holds each repository as OWNER/NAME")
    parser.add_argument("-d", "--device", help="by default each row's own")
    parser.add_argument("--only", default="", help="the rows that contain this text")
    parser.add_argument("--each", action="store_true", help="print every row")
    parser.add_argument("--roofcast", default="roofcast", help="the command")
    options = parser.parse_args()
    rows = [row for row in csv.DictReader(options.table.open()) if options.only in ",".join(row.values())]
    groups: defaultdict[str, list[Outcome]] = defaultdict(list)
    with ThreadPoolExecutor(2) as pool:
        for one in pool.map(lambda row: forecast(row, options), rows):
            kind = " ".join(f"{name}={one.row[name]}" for name in ("set", "threads") if name in one.row)
            for group in (f"all {kind}", f"{one.row['repository']} {kind}"):
                groups[group].append(one)
            if options.each or one.ratio is None:
                case = " ".join(one.row.get(name, "") for name in ("function", "compiler", "threads", "params"))
                print(f"{one.ratio or 0:7.2f} {one.wall_s:5.1f} s  {case}: {one.remark}", file=sys.stderr)
    for group, outcomes in sorted(groups.items()):
        print(f"{group}: {summary(outcomes)}")


if __name__ == "__main__":
    main()
