"""Fits the operators' typical figures, or the catalogue's corrections. Rebuild after the first, then do the second."""

import json
import re
import tempfile
from pathlib import Path

from operator_tables import (
    ROOT,
    XEON,
    Roofcast,
    Row,
    batched_rows,
    h100_rows,
    h200_rows,
    operator_parser,
    sizes_of,
    sparse_rows,
    uncorrected,
    xeon_rows,
)

FIGURES = ("setup", "step", "element", "arithmetic_share", "traffic_share")
PRODUCTS = ("syrk", "trsm", "potrf", "getrf", "geqrf", "conv2d", "plain_conv2d", "attention")
TYPICAL_FILE = ROOT / "src/hardware/figures/operators.cpp"


def operator_of(row: Row) -> str:
    sizes = sizes_of(row)
    if row["workload"] == "conv2d" and 1 < sizes["groups"] == sizes["channels"]:
        return "depthwise"
    if row["workload"] == "conv2d" and row["precision"] == "fp32" and not row.get("cores"):
        return "plain_conv2d"
    return re.sub("fft[23]d", "fftn", row["workload"]).replace("-", "_")


def fit_typical(roofcast: Roofcast, data: Path, folder: str, only: list[str]) -> None:
    """An operator without rows keeps what it has. The share of the arithmetic is fitted only for products."""
    older_formats = [row for row in sparse_rows(data) if row["device"] == "v100-sxm2"]
    sources = [
        [("h100-sxm", h100_rows()), ("v100-sxm2", older_formats)],
        [(XEON, [row for row in xeon_rows("blas") if row["cores"] == "1"]), (XEON, xeon_rows("torch"))],
    ]

    def fitted(line: re.Match[str]) -> str:
        name, sets = line[1], [line[2].split(", "), line[3].split(", ")]
        for values, tables in zip(sets, sources, strict=True):
            for device, table in tables if not only or name in only else []:
                if rows := [row for row in table if operator_of(row) == name]:
                    free = [one for one in FIGURES if one != "arithmetic_share" or name in PRODUCTS]
                    paths = ",".join(f"operator.{name}.{one}" for one in free)
                    for row in roofcast.fit(rows, uncorrected(device, folder), "--figures", paths):
                        values[FIGURES.index(row["figure"].split(".")[-1])] = (
                            f"{float(format(float(row['value']), '.3g')):g}"
                        )
                    break
        return f"Operator::{name}, {{{', '.join(sets[0])}}}, {{{', '.join(sets[1])}}}"

    TYPICAL_FILE.write_text(re.sub(r"Operator::(\w+), \{(.*?)\}, \{(.*?)\}", fitted, TYPICAL_FILE.read_text()))


def fit_corrections(roofcast: Roofcast, data: Path, folder: str, only: list[str]) -> None:
    ginkgo = "Ginkgo, timed by its authors in July 2021 (ginkgo-data, CC BY 4.0)"
    neusight = "bmm of PyTorch {}, timed by NeuSight's authors (MIT licence)"
    sparse, batched = sparse_rows(data), batched_rows(data)
    # cuDNN's convolutions take the same time on both GPUs, within 3 % in the median.
    borrowed = [row | {"device": "h100-sxm"} for row in h200_rows() if row["workload"] == "conv2d"]
    lists = {
        "h100-sxm": [
            ("PyTorch 2.11 with CUDA 13.0 on an H100 SXM; convolutions on an H200 too", h100_rows() + borrowed)
        ],
        "h200": [("PyTorch 2.11 with CUDA 13.0 on an H200", h200_rows())],
        "v100-sxm2": [(ginkgo, sparse)],
        "a100-pcie-40": [(neusight.format("2.1 with CUDA 12.1"), batched)],
        "mi100": [(ginkgo, sparse), (neusight.format("2.4 with ROCm"), batched)],
        XEON: [("OpenBLAS 0.3.34 and FFTW 3.3.10", xeon_rows("blas")), ("PyTorch 2.11", xeon_rows("torch"))],
    }
    for device in only or lists:
        fitted = uncorrected(device, folder)
        for source, rows in lists[device]:
            before, fitted = fitted, fitted.with_stem(fitted.stem + "-more")
            roofcast.fit([row for row in rows if row["device"] == device], before, "--source", source, "-o", fitted)
        corrections = json.loads(fitted.read_text())["corrections"]
        lines = ",\n".join(json.dumps(one) for one in corrections)
        (ROOT / f"hardware/corrections/{device}.json").write_text(f'{{"corrections": [\n{lines}\n]}}\n')


def main() -> None:
    parser = operator_parser(__doc__)
    parser.add_argument("what", choices=("typical", "corrections"))
    parser.add_argument("only", nargs="*", help="operators or devices; by default all")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        (fit_typical if options.what == "typical" else fit_corrections)(
            options.roofcast, options.data, folder, options.only
        )


if __name__ == "__main__":
    main()
