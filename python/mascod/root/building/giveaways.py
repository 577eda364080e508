"""Keeps `fails` and `invalid` from being known by a word that only their mutants bring in."""

from collections import Counter
from collections.abc import Iterable

from mascod.mutation.look import new_words
from mascod.root.building.candidates import Candidate

_ODDS = 2
_FEWEST_ALLOWED = 3
_PAIRS_PER_ALLOWED = 400


class Giveaways:
    """Past a small allowance, a word new in B may favour one label by odds of 2 to 1 at most."""

    def __init__(self, pairs: int, chosen: Iterable[Candidate]) -> None:
        self._allowed = max(_FEWEST_ALLOWED, pairs // _PAIRS_PER_ALLOWED)
        self._all: Counter[str] = Counter()
        self._by_label: Counter[tuple[str, str | None]] = Counter()
        for candidate in chosen:
            self.add(candidate)

    def add(self, candidate: Candidate) -> None:
        for word in new_words(candidate.seed.text, candidate.text):
            self._all[word] += 1
            self._by_label[word, candidate.label] += 1

    def allows(self, candidate: Candidate) -> bool:
        for word in new_words(candidate.seed.text, candidate.text):
            own = self._by_label[word, candidate.label]
            if own >= self._allowed + _ODDS * (self._all[word] - own):
                return False
        return True
