"""Fills the quotas of one split.

Work goes in rounds, and a round's candidates are fixed before any is checked. So the pairs do not
depend on the number of workers.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from mascod.root.building.candidates import Candidate, Labeller
from mascod.root.building.couples import Couple, Kind, Matchmaker
from mascod.root.building.giveaways import Giveaways
from mascod.root.building.pool import Draw, Pool, Spread
from mascod.schema.labels import VERDICTS, Verdict
from mascod.schema.settings import Rules

_TRIES_PER_PAIR = 6
_SPARE_TRIES = 60
"""These two bound the work on a quota that the seeds cannot fill."""


class Selection:
    def __init__(
        self, pool: Pool, labeller: Labeller, rules: Rules, twin_kinds: set[tuple[str, str]]
    ) -> None:
        self._pool = pool
        self._labeller = labeller
        self._rules = rules
        self._matchmaker = Matchmaker(pool, labeller, twin_kinds)
        self._spreads = {label: Spread() for label in VERDICTS}
        self._tries: Counter[str] = Counter()
        self.couples: list[Couple] = []
        self.singles: list[Candidate] = []

    def __iter__(self) -> Iterator[Candidate]:
        for couple in self.couples:
            yield from couple
        yield from self.singles

    def count(self, label: Verdict) -> int:
        return sum(candidate.label == label for candidate in self)

    def fill(self, quotas: Mapping[Verdict, int]) -> None:
        """Adds pairs, as far as the seeds allow. Only screened ones get the costly full check."""
        while True:
            self._add_couples(min(quotas[label] - self._alone(label) for label in VERDICTS[:2]))
            if not self._confirm():
                break
        while True:
            for label in VERDICTS:
                self._add_singles(label, quotas)
            if not self._confirm():
                break

    def _alone(self, label: Verdict) -> int:
        return sum(single.label == label for single in self.singles)

    def _confirm(self) -> bool:
        """True if any pair was lost."""
        expected = [(single, single.label) for single in self.singles]
        before = len(self.couples) + len(self.singles)
        self._labeller.confirm(self)
        self.couples = self._keep(self.couples, lambda couple: True)
        self.singles = [single for single, label in expected if single.label == label]
        for single, label in expected:
            if single.label != label:
                self._pool.release(single)
        return len(self.couples) + len(self.singles) < before

    def _keep(self, couples: list[Couple], wanted: Callable[[Couple], bool]) -> list[Couple]:
        kept = []
        for couple in couples:
            if couple.holds and wanted(couple):
                kept.append(couple)
            else:
                self._matchmaker.part(couple)
        return kept

    def _add_couples(self, total: int) -> None:
        steps: tuple[tuple[Kind, float, Callable[[Couple], bool]], ...] = (
            ("hard", self._rules.hard, lambda couple: bool(couple.hard_tags)),
            ("twins", self._rules.twins, lambda couple: couple.are_twins),
            ("unlike", 1, lambda couple: True),
            ("twins", 1, lambda couple: True),
        )
        for kind, share, counts in steps:
            wanted = math.ceil(share * total)
            while True:
                missing = min(wanted - sum(map(counts, self.couples)), total - len(self.couples))
                batch = self._budget(kind, missing, wanted)
                proposed = list(islice(self._matchmaker.propose(kind), batch))
                if not proposed:
                    break
                self._tries[kind] += len(proposed)
                self._labeller.screen(member for couple in proposed for member in couple)
                self.couples += self._keep(proposed, counts)

    def _budget(self, quota: str, missing: int, wanted: int) -> int:
        return max(0, min(missing, _TRIES_PER_PAIR * wanted + _SPARE_TRIES - self._tries[quota]))

    def _add_singles(self, label: Verdict, quotas: Mapping[Verdict, int]) -> None:
        giveaways = Giveaways(sum(quotas.values()), self)
        is_only_label = quotas[label] == sum(quotas.values())
        refused: set[Candidate] = set()
        while batch := self._budget(label, quotas[label] - self.count(label), quotas[label]):
            proposed = list(islice(self._propose(label, refused), batch))
            if not proposed:
                break
            self._tries[label] += len(proposed)
            self._labeller.screen(proposed)
            for candidate in proposed:
                if candidate.label == label and (is_only_label or giveaways.allows(candidate)):
                    giveaways.add(candidate)
                    self.singles.append(candidate)
                else:
                    refused.add(candidate)
                    self._pool.release(candidate)

    def _propose(self, label: Verdict, refused: set[Candidate]) -> Iterator[Candidate]:
        spread = self._spreads[label]
        draw = Draw(self._pool, label, spread, lambda candidate: candidate not in refused)
        while candidate := draw.next():
            if self._labeller.look(candidate) and self._pool.is_free(candidate, label):
                self._pool.take(candidate)
                spread.add(candidate)
                yield candidate
