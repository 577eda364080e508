"""Keeps `fails` and `invalid` from being known by a word that only their mutants add or drop."""

from collections import Counter
from collections.abc import Iterable

from mascod.mutation.look import changed_words
from mascod.root.building.candidates import Candidate

_FEWEST_ALLOWED = 3
_PAIRS_PER_ALLOWED = 400


class Giveaways:
    """Past a small allowance, one label gets at most half of the pairs that change a word."""

    def __init__(self, pairs: int, chosen: Iterable[Candidate]) -> None:
        self._allowed = max(_FEWEST_ALLOWED, pairs // _PAIRS_PER_ALLOWED)
        self._all: Counter[str] = Counter()
        self._by_label: Counter[tuple[str, str | None]] = Counter()
        for candidate in chosen:
            self.add(candidate)

    def add(self, candidate: Candidate) -> None:
        for word in changed_words(candidate.seed.text, candidate.text):
            self._all[word] += 1
            self._by_label[word, candidate.label] += 1

    def allows(self, candidate: Candidate) -> bool:
        for word in changed_words(candidate.seed.text, candidate.text):
            own = self._by_label[word, candidate.label]
            if own >= self._allowed + self._all[word] - own:
                return False
        return True
