from collections.abc import Hashable, Iterable


def set_scores(pairs: Iterable[tuple[Iterable[Hashable], Iterable[Hashable]]]) -> dict[str, float]:
    """Precision, recall and F1 in percent, over each text's (found, true) things."""
    right = found = true = 0
    for one, other in ((set(one), set(other)) for one, other in pairs):
        right, found, true = right + len(one & other), found + len(one), true + len(other)
    shares = {"precision": (right, found), "recall": (right, true), "f1": (2 * right, found + true)}
    return {name: round(100 * part / max(whole, 1), 1) for name, (part, whole) in shares.items()}
