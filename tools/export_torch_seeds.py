"""Export the PyTorch programs in tools/torch_seeds as torch-dialect seeds."""

import argparse
import linecache
import re
import sys
import textwrap
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from torch_mlir import fx, ir
from torch_mlir.extras.fx_importer import FxImporterHooks
from torch_mlir.passmanager import PassManager
from torch_seeds import SEEDS, Seed

DEFAULT_OUT = Path(__file__).resolve().parent.parent / "seeds" / "torch"
LOWERING = "builtin.module(torch-backend-to-linalg-on-tensors-backend-pipeline)"
UPSTREAM_DIALECTS = {"affine", "arith", "cf", "func", "linalg", "math", "scf", "tensor"}


class ExportError(Exception):
    """A program was exported, but is no use as a seed."""


class InlineLiterals(FxImporterHooks):  # type: ignore[misc]
    """Writes constant tensors in place. By default they become unreadable `dense_resource`s."""

    def resolve_literal(self, gni: Any, literal: Any, info: Any = None) -> ir.Value | None:
        if not isinstance(literal, torch.Tensor):
            return None
        return ir.Operation.create(
            "torch.vtensor.literal",
            results=[gni._cc.tensor_to_vtensor_type(literal)],
            attributes={"value": ir.DenseElementsAttr.get(literal.numpy(), signless=False)},
        ).result


def assigned_variable(op: ir.OpView, seed: Seed) -> str | None:
    """The Python variable that the source line of `op` assigns, if it assigns one."""
    source = seed.function.__code__.co_filename
    place = re.search(rf'"{re.escape(source)}":(\d+)', str(op.location))
    line = linecache.getline(source, int(place[1])) if place else ""
    assignment = re.match(r"\s*(\w+) = ", line)
    return assignment[1] if assignment else None


def name_values(function: ir.OpView, seed: Seed) -> None:
    """Give values the names that they have in Python, as locations that the printer reads.

    The last op of an assignment takes the variable's name, and any other op its own mnemonic.
    Scalar constants name themselves.
    """
    block = function.regions[0].blocks[0]
    uses: Counter[str] = Counter()

    def location(name: str) -> ir.Location:
        uses[name] += 1
        return ir.Location.name(name if uses[name] == 1 else f"{name}_{uses[name]}")

    for argument, name in zip(block.arguments, seed.arguments, strict=True):
        argument.set_location(location(name))

    ops = [op for op in block.operations if op.name.startswith("torch.aten.")]
    variables = [assigned_variable(op, seed) for op in ops]
    for op in block.operations:
        if op.name == "torch.prim.ListConstruct":
            op.operation.location = location("list")
        elif op.name.startswith("torch.constant."):
            op.operation.location = ir.Location.unknown()
        elif op.results and op not in ops:
            op.operation.location = location(op.name.rpartition(".")[2].lower())
    for op, variable, following in zip(ops, variables, [*variables[1:], None], strict=True):
        mnemonic = op.name.split(".")[2].strip("_").lower()
        op.operation.location = location(
            variable if variable and variable != following else mnemonic
        )


def check_lowering(text: str) -> None:
    """Raise unless `text` lowers to dialects that upstream MLIR can execute."""
    module = ir.Module.parse(text)
    PassManager.parse(LOWERING).run(module.operation)
    dialects: set[str] = set()

    def visit(op: ir.Operation) -> ir.WalkResult:
        dialects.add(op.name.partition(".")[0])
        return ir.WalkResult.ADVANCE

    for op in module.body.operations:
        op.operation.walk(visit)
    if foreign := dialects - UPSTREAM_DIALECTS:
        raise ExportError(f"lowers to {', '.join(sorted(foreign))}, which no executor runs")


def export(seed: Seed) -> str:
    """The text of one seed file."""
    module = fx.export_and_import(
        seed, *seed.examples, output_type="torch", func_name=seed.name, hooks=InlineLiterals()
    )
    (function,) = module.body.operations
    with module.context:
        name_values(function, seed)
        body = function.operation.get_asm(use_name_loc_as_prefix=True, use_local_scope=True)
        check_lowering(body)
    comment = textwrap.fill(seed.summary, 100, initial_indent="// ", subsequent_indent="// ")
    return f"{comment}\n{body.rstrip()}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="seeds to export (default: all)")
    parser.add_argument(
        "--out", type=Path, default=DEFAULT_OUT, help="folder to write to (default: seeds/torch)"
    )
    options = parser.parse_args()
    seeds = {seed.name: seed for seed in SEEDS}
    if unknown := sorted(set(options.names) - seeds.keys()):
        parser.error(f"no such seed: {', '.join(unknown)}")
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {options.out}: {error.strerror}")

    # PyTorch warns, once a program, about its own use of a deprecated class.
    warnings.filterwarnings("ignore", message=".*LeafSpec", category=FutureWarning)
    failed = False
    for name in options.names or seeds:
        try:
            text = export(seeds[name])
        except (ExportError, ir.MLIRError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            failed = True
            continue
        path = options.out / f"{name}.mlir"
        path.write_text(text, encoding="utf-8")
        print(path)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
