"""A folder of C loop nests, with the manifest that gives their sizes and the contents of their arrays."""

import math
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FORMAT = "roofcast-loop-manifest/1"
DEFAULT_FOLDER = Path(__file__).parent / "loops"
ARRAY_ALIGNMENT = 512  # Bytes, as cudaMalloc aligns.
ELEMENT_BYTES = {"double": 8, "float": 4, "int": 4, "unsigned": 4, "unsigned char": 1}


@dataclass(frozen=True)
class Array:
    """Where one array argument lies in a pool of bytes, and what it holds.

    Floating-point elements are uniform in (0, 1]. Integers count up by `step` if that is set, and are otherwise
    uniform in [0, `below`).
    """

    element: str
    offset: int
    length: int
    below: int
    step: int

    @property
    def end(self) -> int:
        return self.offset + self.length * ELEMENT_BYTES[self.element]


@dataclass(frozen=True)
class Loop:
    """The function `name` in the file `name`.c, with its entry in the manifest."""

    path: Path
    entry: Mapping[str, Any]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def parameters(self) -> dict[str, str]:
        """The declaration of each parameter, by name."""
        signature = re.search(rf"void {self.name}\(([^)]*)\)", self.path.read_text())
        if signature is None:
            raise ValueError(f"{self.path}: no function 'void {self.name}(...)'")
        declarations = [" ".join(text.replace("*", "* ").split()) for text in signature[1].split(",")]
        return {declaration.split()[-1]: declaration for declaration in declarations}

    def arguments(self, params: Mapping[str, int]) -> list[int | Array]:
        """The sizes and arrays of one call, the arrays laid out one after another."""
        arguments: list[int | Array] = []
        offset = 0
        for name, declaration in self.parameters.items():
            if "*" not in declaration:
                arguments.append(params[name])
                continue
            element = self._element(declaration)
            length = self.entry.get("lengths", {}).get(name) or self.entry["length"]
            below = self.entry.get("below", {}).get(name, "256" if element == "unsigned char" else str(2**31 - 1))
            step = self.entry.get("step", {}).get(name, "0")
            array = Array(element, offset, *(_evaluate(formula, params) for formula in (length, below, step)))
            arguments.append(array)
            offset = math.ceil(array.end / ARRAY_ALIGNMENT) * ARRAY_ALIGNMENT
        return arguments

    def _element(self, declaration: str) -> str:
        element = declaration.split("*", maxsplit=1)[0].removeprefix("const ").strip()
        if element.startswith("struct "):  # Counted in fields, which have the loop's precision.
            return {"fp64": "double", "fp32": "float"}[self.entry["precision"]]
        return element


def read_loops(folder: Path) -> dict[str, Loop]:
    path = folder / "manifest.toml"
    manifest = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if manifest.get("format") != FORMAT:
        raise ValueError(f"{path}: format must be '{FORMAT}'")
    return {name: Loop(folder / f"{name}.c", entry) for name, entry in manifest["loops"].items()}


def _evaluate(formula: str, params: Mapping[str, int]) -> int:
    """A sum of products of parameters and whole numbers."""
    terms = (term.split("*") for term in formula.replace(" ", "").split("+"))
    return sum(math.prod(int(factor) if factor.isdigit() else params[factor] for factor in term) for term in terms)
