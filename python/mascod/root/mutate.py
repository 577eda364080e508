"""Writes the mutants of one file."""

import hashlib
import random
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

from mascod.mutation.catalogue import choose_operators
from mascod.mutation.chance import chance
from mascod.mutation.program import Program, Site, apply, edits_of, read_parts
from mascod.mutation.source import source_name
from mascod.root.folder import claim, json_lines, write_atomic
from mascod.root.progress import Note, ignore
from mascod.schema.errors import MascodError
from mascod.schema.mutation import MutantFile, Operator


def mutate(
    file: str | Path,
    out: str | Path,
    *,
    count: int = 20,
    operators: Collection[str] = (),
    levels: Collection[str] = (),
    random_seed: int = 0,
    note: Note = ignore,
) -> list[MutantFile]:
    """Writes up to `count` distinct mutants of `file`, and `mutants.jsonl`, to the folder `out`.

    Each mutant has one edit, and the operators take turns. Nothing is executed: an effect is an
    operator's claim. `file` may be `-` for standard input. `note` gets the warnings.
    """
    if count < 1 or not 0 <= random_seed < 2**53:
        raise MascodError("the count must be positive, and the random seed from 0 to 2^53 - 1")
    chosen = choose_operators(operators, levels)
    name, out = source_name(file), Path(out)
    parts = read_parts(file)
    if not parts.programs:
        raise MascodError(next(iter(parts.errors.values()), f"{name}: it holds no op"))
    for number, error in parts.errors.items():
        note(f"warning: part {number} is left out: {error}")

    texts = [program.text for program in parts.programs.values()]
    settings = {
        "program": hashlib.sha256("".join(texts).encode()).hexdigest()[:16],
        "count": count,
        "operators": hashlib.sha256(repr([op.id for op in chosen]).encode()).hexdigest()[:16],
        "random_seed": random_seed,
    }
    rows: list[MutantFile] = []
    with claim(out, "mutants", settings):
        (out / "original").mkdir(exist_ok=True)
        for number, program in parts.programs.items():
            (out / _original(number)).write_text(program.text, encoding="utf-8")
        mutants = _distinct_mutants(parts.programs, chosen, random_seed, note)
        for number, operator, mutant in islice(mutants, count):
            row = MutantFile(
                file=f"{len(rows) + 1:0{len(str(count))}}-{operator.id}.mlir",
                original=_original(number),
                level=operator.level,
                **dict(edits_of(mutant)[0]),
            )
            (out / row.file).write_text(mutant.text, encoding="utf-8")
            rows.append(row)
        write_atomic(out / "mutants.jsonl", json_lines(rows))
    if len(rows) < count:
        note(f"warning: {name} has sites for {len(rows)} distinct mutants, not {count}")
    return rows


def _original(part: int) -> str:
    return f"original/{part}.mlir"


def _distinct_mutants(
    programs: dict[int, Program],
    operators: Sequence[Operator],
    random_seed: int,
    note: Note,
) -> Iterator[tuple[int, Operator, Program]]:
    order = chance("mutate", random_seed)
    seen = {_digest(program) for program in programs.values()}
    shuffled = order.sample(operators, len(operators))
    turns = deque((operator, _sites(programs, operator, order)) for operator in shuffled)
    while turns:
        operator, sites = turns.popleft()
        if (found := next(sites, None)) is None:
            continue
        turns.append((operator, sites))
        number, site = found
        try:
            mutant = apply(programs[number], site, random_seed)
        except MascodError as error:
            note(f"warning: site {site.number} of {operator.id} is left out: {error}")
            continue
        if (digest := _digest(mutant)) not in seen:
            seen.add(digest)
            yield number, operator, mutant


def _sites(
    programs: dict[int, Program], operator: Operator, order: random.Random
) -> Iterator[tuple[int, Site]]:
    """Looks for them only when the operator's first turn comes."""
    sites = [(number, site) for number in programs for site in programs[number].sites(operator.id)]
    order.shuffle(sites)
    yield from sites


def _digest(program: Program) -> bytes:
    return hashlib.sha256(program.text.encode()).digest()
