"""Writes each chosen pair down as a task and its truth."""

import hashlib
from collections.abc import Sequence

from mascod.root.building.journal import Journal
from mascod.root.building.probes import choose_probes, probe_request, probe_result
from mascod.root.building.splits import Chosen
from mascod.schema.dataset import Difficulty, ProbeResult, Truth
from mascod.schema.execution import Trials
from mascod.schema.task import Task


def make_rows(
    chosen: Sequence[Chosen], random_seed: int, journal: Journal
) -> tuple[list[Task], list[Truth]]:
    """In the order of their ids, which are hashes of the two texts."""
    chosen = sorted(chosen, key=lambda pair: pair.candidate.seed.name)
    seeds = list(dict.fromkeys(pair.candidate.seed for pair in chosen))
    probes = choose_probes(seeds, random_seed, journal)
    probed = [pair.candidate for pair in chosen if pair.candidate.seed in probes]
    requests = (
        probe_request(c.seed.text, c.text, probes[c.seed], c.label) for c in probed if c.label
    )
    answers = dict(zip(probed, journal.ask("running probes", requests, Trials), strict=True))

    tasks, truths = [], []
    for pair in chosen:
        candidate = pair.candidate
        a, b, probe = candidate.seed.text, candidate.text, probes.get(candidate.seed)
        # The letter keeps readers of tables from taking an id for a number.
        name = "p" + hashlib.sha256(f"{a}\0{b}".encode()).hexdigest()[:15]
        result = None
        if probe and candidate.label:
            (trial,) = answers[candidate].trials
            result = probe_result(probe, trial, candidate.label)
        tasks.append(Task(id=name, a=a, b=b, probe=probe))
        truths.append(_truth(name, pair, result))
    return sorted(tasks, key=lambda task: task.id), sorted(truths, key=lambda truth: truth.id)


def _truth(name: str, pair: Chosen, probe: ProbeResult | None) -> Truth:
    candidate = pair.candidate
    seed, check, decisive = candidate.seed, candidate.check, candidate.edits[-1]
    assert check and candidate.label and candidate.confirmed
    search = check.search if check.witness is not None else None
    difficulty = Difficulty(
        exposure=search.exposing / max(search.defined, 1) if search else None,
        obvious=bool(search and search.obvious),
        distance=seed.program.distance(decisive.lines_a or (candidate.site.line,)),
        lines=seed.lines,
    )
    return Truth(
        id=name,
        label=candidate.label,
        detail=check.detail,
        splits=pair.splits,
        seed=seed.name,
        dialect=seed.dialect,
        level=candidate.operator.level,
        operator=decisive.operator,
        change=decisive.change,
        tags=pair.tags,
        edits=candidate.edits,
        lines_a=decisive.lines_a,
        lines_b=decisive.lines_b,
        difficulty=difficulty,
        executors=check.executors,
        function=seed.function,
        witness=check.witness,
        outputs_a=check.outputs_a,
        outputs_b=check.outputs_b,
        difference=check.difference,
        failure=check.failure,
        trace=check.trace,
        search=check.search,
        diagnostics=check.diagnostics,
        probe=probe,
    )
