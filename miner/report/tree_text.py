"""The tree as indented text, after the 2001 paper's figures."""

from collections.abc import Iterator
from math import isnan

import numpy as np

# Deeper lines state their depth instead, or a long chain would make the file quadratic.
DEEPEST_INDENT = 40


def tree_lines(tree: np.ndarray, ranges: np.ndarray, names: list[str]) -> Iterator[str]:
    """A cluster's line holds its (min, max) where known, its size and its merge height."""
    leaves = len(names)
    merges, bounds = tree.tolist(), ranges.tolist()
    stack = [(2 * leaves - 2, 0)]
    while stack:
        node, depth = stack.pop()
        indent = "  " * depth if depth <= DEEPEST_INDENT else f"{'  ' * DEEPEST_INDENT}[{depth}] "
        if node < leaves:
            yield f"{indent}{names[node]}\n"
            continue
        (left, right, height, size), (low, high) = merges[node - leaves], bounds[node - leaves]
        spread = "" if isnan(low) else f"({low:.3f}, {high:.3f}) "
        yield f"{indent}+ {spread}{size:,.0f} items, joined at {height:.3f}\n"
        stack += [(int(right), depth + 1), (int(left), depth + 1)]
