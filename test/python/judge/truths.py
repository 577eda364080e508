from mascod.schema.dataset import Difficulty, Truth


def make_truth(**fields):
    defaults = {
        "id": "t",
        "label": "divergent",
        "detail": "values",
        "splits": ("test",),
        "seed": "s",
        "dialect": "arith",
        "level": "operator",
        "operator": "o",
        "change": "c",
        "edits": (),
        "lines_a": (),
        "lines_b": (),
        "difficulty": Difficulty(exposure=0.5, obvious=True, distance=1, lines=9),
    }
    return Truth(**defaults | fields)
