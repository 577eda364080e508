"""A candidate is a site of a seed, on its way to becoming a pair."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mascod.mutation.camouflage import Camouflage
from mascod.mutation.chance import chance, draw_random_seed
from mascod.mutation.look import Look, has_telling_form
from mascod.mutation.program import Program, Site, apply, edits_of
from mascod.root.building.journal import Journal
from mascod.root.building.seeds import Seed
from mascod.schema.dataset import Quarantined, QuarantineReason
from mascod.schema.errors import MascodError
from mascod.schema.execution import Check, CheckRequest
from mascod.schema.labels import Verdict
from mascod.schema.mutation import Edit, Operator
from mascod.schema.settings import Settings

_GUESSES: dict[str, Verdict] = {
    "preserving": "equivalent",
    "changing": "divergent",
    "failing": "fails",
    "invalid": "invalid",
}


@dataclass(eq=False, slots=True)
class Candidate:
    seed: Seed
    operator: Operator
    site: Site
    label: Verdict | None
    """A guess from the site's effect, until there is a `check`. None once it is ruled out."""
    taken: bool = False
    look: Look | None = None
    bare_hash: int = 0
    """Of the mutant without camouflage. Two operators can make the same one."""
    text: str = ""
    edits: tuple[Edit, ...] = ()
    check: Check | None = None
    confirmed: bool = False
    """Whether `check` is a full one, and not only a screening."""

    @property
    def edit_kind(self) -> tuple[str, str]:
        """Twins share it."""
        return self.operator.id, self.site.change


def list_candidates(seed: Seed, operators: Iterable[Operator]) -> Iterator[Candidate]:
    for operator in operators:
        for site in seed.program.sites(operator.id):
            yield Candidate(seed, operator, site, _GUESSES[site.effect])


class Labeller:
    """Has candidates made by the mutation agent, and labelled by the sandbox."""

    def __init__(
        self, settings: Settings, camouflage: Sequence[Operator], journal: Journal
    ) -> None:
        self._settings = settings
        self._camouflage_operators = camouflage
        self._camouflage: dict[Seed, Camouflage] = {}
        self._journal = journal
        self._texts: set[tuple[Seed, str]] = set()
        self.quarantine: list[Quarantined] = []
        self.discarded: Counter[str] = Counter()
        self.retried = 0

    def look(self, candidate: Candidate) -> Look | None:
        """None if the candidate is ruled out."""
        if candidate.look is None and (bare := self._bare(candidate)):
            candidate.look = Look.of(candidate.seed.text, bare)
            candidate.bare_hash = int.from_bytes(hashlib.sha256(bare.text.encode()).digest()[:16])
        return candidate.look

    def screen(self, candidates: Iterable[Candidate]) -> None:
        """The cheap check, for candidates whose effect says little about their label."""
        unsure = []
        for candidate in candidates:
            if candidate.site.effect in ("changing", "failing") and candidate.check is None:
                unsure.append(candidate)
            else:
                self._draft(candidate)
        self._check("screening candidates", unsure, screen=True)

    def confirm(self, candidates: Iterable[Candidate]) -> None:
        self._check("labelling pairs", [c for c in candidates if not c.confirmed], screen=False)

    def _bare(self, candidate: Candidate) -> Program | None:
        random_seed = draw_random_seed(self._chance("edit", candidate))
        try:
            bare = apply(candidate.seed.program, candidate.site, random_seed)
            if bare.text != candidate.seed.text:
                return bare
            message = "the mutant equals its seed"
        except MascodError as error:
            message = str(error)
        message = f"{candidate.operator.id}, site {candidate.site.number}: {message}"
        self.quarantine.append(
            Quarantined(reason="operator-error", seed=candidate.seed.name, message=message)
        )
        self._discard(candidate, "operator-error")
        return None

    def _chance(self, purpose: str, candidate: Candidate) -> random.Random:
        site = (candidate.seed.name, candidate.operator.id, candidate.site.number)
        return chance(purpose, self._settings.random_seed, *site)

    def _draft(self, candidate: Candidate) -> bool:
        """Makes B, once. False if the candidate is ruled out."""
        if candidate.text or not (bare := self._bare(candidate)):
            return candidate.label is not None
        seed = candidate.seed
        if seed not in self._camouflage:
            self._camouflage[seed] = Camouflage.of(seed.program, self._camouflage_operators)
        draws = self._chance("camouflage", candidate)
        count = draws.randint(*self._settings.mutation.camouflage)
        mutant = self._camouflage[seed].around(bare, count, draws)
        if mutant is None:
            self._discard(candidate, "no-camouflage")
        elif has_telling_form(seed.text, mutant.text):
            self._discard(candidate, "giveaway")
        elif (seed, mutant.text) in self._texts:
            self._discard(candidate, "duplicate")
        else:
            candidate.text, candidate.edits = mutant.text, edits_of(mutant)
            self._texts.add((seed, candidate.text))
        return candidate.label is not None

    def _check(self, stage: str, candidates: list[Candidate], *, screen: bool) -> None:
        asked: list[Candidate] = []

        def requests() -> Iterator[CheckRequest]:
            # A worker keeps its latest programs, so the pairs of one seed go together.
            for candidate in sorted(candidates, key=lambda candidate: candidate.seed.name):
                if self._draft(candidate):
                    asked.append(candidate)
                    seed = candidate.seed
                    yield CheckRequest(
                        a=seed.text,
                        b=candidate.text,
                        entry=seed.function.name,
                        screen=screen,
                        batched=not screen,
                    )

        # The equivalent and the invalid pairs, about half, are not screened.
        expected = self._settings.pairs // 2 if screen else self._settings.pairs
        checks = self._journal.ask(stage, requests(), Check, expected)
        for candidate, check in zip(asked, checks, strict=True):
            self.retried += check.retried
            candidate.check, candidate.confirmed = check, not screen
            self._compare(candidate, check)

    def _compare(self, candidate: Candidate, check: Check) -> None:
        """Compares the effect with the label. The label wins."""
        effect = candidate.site.effect
        ran_on_both = {"llvm", "iree"} <= set(check.executors)
        if effect == "preserving" and contradicts_preserving(check):
            self._quarantine(candidate, check, "contradiction")
        elif check.label == "undecided":
            self._quarantine(candidate, check, "undecided")
        elif (effect == "invalid") != (check.label == "invalid"):
            self._quarantine(candidate, check, "operator-error")
        elif check.detail in ("rounding", "signature"):
            self._discard(candidate, check.detail)
        elif check.detail == "tested" and effect != "preserving":
            self._discard(candidate, "tested")
        elif candidate.confirmed and candidate.seed.dialect == "torch" and _rests_on_nan(check):
            self._discard(candidate, "torch-nan")
        elif candidate.confirmed and check.label in ("equivalent", "divergent") and not ran_on_both:
            self._discard(candidate, "one-executor")
        else:
            candidate.label = check.label
            if check.detail == "tested":
                candidate.check = check.model_copy(update={"detail": "construction"})

    def _quarantine(self, candidate: Candidate, check: Check, reason: QuarantineReason) -> None:
        is_bug = reason != "undecided"
        summary = f"{candidate.operator.id} claims {candidate.site.effect}, and the label is "
        self.quarantine.append(
            Quarantined(
                reason=reason,
                seed=candidate.seed.name,
                message="\n".join((f"{summary}{check.label}: {check.detail}", *check.diagnostics)),
                label=check.label,
                detail=check.detail,
                edits=candidate.edits,
                a=candidate.seed.text if is_bug else None,
                b=candidate.text if is_bug else None,
            )
        )
        self._discard(candidate, reason)

    def _discard(self, candidate: Candidate, reason: str) -> None:
        self.discarded[reason] += 1
        candidate.label, candidate.text, candidate.check = None, "", None


def _rests_on_nan(check: Check) -> bool:
    """torch-mlir's clamp, maximum and minimum lose a NaN that PyTorch hands on.

    The search prefers finite witnesses, so a NaN means that it found none.
    """
    difference = (check.difference.a, check.difference.b) if check.difference else ()
    return "nan" in difference or any("nan" in value.elements for value in check.witness or ())


def contradicts_preserving(check: Check) -> bool:
    """Poison or a race counts too: a preserving edit keeps a defined program defined."""
    return check.label in ("divergent", "fails", "invalid") or check.detail in ("poison", "race")
