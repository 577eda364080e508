"""Surrounds a decisive edit with preserving ones.

Which edits are drawn, and how many, depends on the seed and on chance, and never on the decisive
edit's effect. They come first, so none can undo it.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mascod.mutation.chance import draw_random_seed
from mascod.mutation.program import Program, Site, apply
from mascod.schema.errors import MascodError
from mascod.schema.mutation import Operator

_TRIES = 8
_MAX_GROWTH = 10
"""The lines that one edit may add: an unrolled loop would bury the rest."""
_SYNTACTIC_SHARE = 0.3
"""The other edits are those that a reader must think about, twins among them."""


@dataclass(frozen=True)
class Camouflage:
    """The preserving edits that one seed allows."""

    seed: Program
    syntactic: Sequence[str]
    semantic: Sequence[str]

    @staticmethod
    def of(seed: Program, operators: Iterable[Operator]) -> "Camouflage":
        usable = [operator for operator in operators if _preserving(seed, operator.id)]
        return Camouflage(
            seed,
            [operator.id for operator in usable if operator.level == "syntactic"],
            [operator.id for operator in usable if operator.level != "syntactic"],
        )

    def around(self, bare: Program, count: int, chance: random.Random) -> Program | None:
        """`count` preserving edits, and then the one edit of `bare`, if they can be combined."""
        if count == 0 or not (self.syntactic or self.semantic):
            return bare
        for _ in range(_TRIES):
            covered: Program | None = self.seed
            for _ in range(count):
                covered = covered and self._add_edit(covered, chance)
            mutant = covered and self._finish(covered, bare)
            if mutant and mutant.text not in (self.seed.text, bare.text):
                return mutant
        return None

    def _add_edit(self, program: Program, chance: random.Random) -> Program | None:
        for _ in range(_TRIES):
            is_syntactic = chance.random() < _SYNTACTIC_SHARE
            group = (self.syntactic if is_syntactic else self.semantic) or self.syntactic
            sites = _preserving(program, chance.choice(group or self.semantic))
            if not sites:
                continue
            try:
                mutant = apply(program, chance.choice(sites), draw_random_seed(chance))
            except MascodError:
                continue
            growth = mutant.text.count("\n") - program.text.count("\n")
            if growth <= _MAX_GROWTH and mutant.text not in (self.seed.text, program.text):
                return mutant
        return None

    def _finish(self, covered: Program, bare: Program) -> Program | None:
        """Finds the site again: camouflage has renumbered it, and may have copied its op."""
        (wanted,) = bare.edits
        alike = _alike(self.seed, wanted.site)
        sites = _alike(covered, wanted.site)
        if len(sites) != len(alike):
            return None
        site = sites[[other.number for other in alike].index(wanted.site.number)]
        try:
            mutant = apply(covered, site, wanted.random_seed)
        except MascodError:
            return None
        *earlier, decisive = mutant.edits
        if decisive.seed_lines != wanted.seed_lines:
            return None
        # A new name on a decisive line hides nothing. Any other edit there might.
        harmless = () if site.operator in self.syntactic else self.syntactic
        for edit in earlier:
            in_seed = set(edit.seed_lines) & set(decisive.seed_lines)
            in_mutant = set(edit.mutant_lines) & set(decisive.mutant_lines)
            if (in_seed or in_mutant) and edit.site.operator not in harmless:
                return None
        return mutant


def _preserving(program: Program, operator: str) -> list[Site]:
    return [site for site in program.sites(operator) if site.effect == "preserving"]


def _alike(program: Program, wanted: Site) -> list[Site]:
    return [
        site
        for site in program.sites(wanted.operator)
        if (site.line, site.change, site.effect) == (wanted.line, wanted.change, wanted.effect)
    ]
