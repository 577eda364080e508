"""The lines of a pair, numbered and compared in one way for the prompt, the judge and reports."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest


def split_lines(text: str) -> list[str]:
    """Only a line feed ends a line, as in MLIR's diagnostics."""
    return text.removesuffix("\n").split("\n")


@dataclass(frozen=True)
class Stretch:
    """Lines of A, and those of B that stand in their place, counted from 1."""

    changed: bool
    a: range
    b: range


def align(a: str, b: str) -> list[Stretch]:
    """Covers both programs, in order. Indentation is ignored."""
    lines_a, lines_b = ([line.strip() for line in split_lines(text)] for text in (a, b))
    opcodes = SequenceMatcher(None, lines_a, lines_b, autojunk=False).get_opcodes()
    return [
        Stretch(tag != "equal", range(start_a + 1, end_a + 1), range(start_b + 1, end_b + 1))
        for tag, start_a, end_a, start_b, end_b in opcodes
    ]


def changed_lines(a: str, b: str) -> tuple[dict[int, str], dict[int, str]]:
    """The lines that only A has and those that only B has, by number."""
    lines_a, lines_b = split_lines(a), split_lines(b)
    changes = [stretch for stretch in align(a, b) if stretch.changed]
    return (
        {number: lines_a[number - 1] for stretch in changes for number in stretch.a},
        {number: lines_b[number - 1] for stretch in changes for number in stretch.b},
    )


def side_by_side(a: str, b: str) -> list[tuple[int | None, int | None, bool]]:
    """Rows of a line of A, its counterpart in B, and whether they differ.

    In a changed stretch, lines that start with one word, such as the name they define, pair up.
    """
    words_a, words_b = ([tuple(line.split()[:1]) for line in split_lines(text)] for text in (a, b))
    rows: list[tuple[int | None, int | None, bool]] = []
    for stretch in align(a, b):
        starts = [words_a[n - 1] for n in stretch.a], [words_b[n - 1] for n in stretch.b]
        for _, start_a, end_a, start_b, end_b in SequenceMatcher(None, *starts).get_opcodes():
            pairs = zip_longest(stretch.a[start_a:end_a], stretch.b[start_b:end_b])
            rows += [(line_a, line_b, stretch.changed) for line_a, line_b in pairs]
    return rows
