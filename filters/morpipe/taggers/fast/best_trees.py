"""From scores to a tree with one root. Here the root is its own head."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Int64Array = NDArray[np.int64]


def best_heads(runs: list[NDArray[np.float32]], lengths: Int64Array) -> Int64Array:
    """Each word's best head, and the best tree where those do not make one.

    A run has the scores of sentences of one length, by sentence, dependent and head.
    """
    heads = np.concatenate([run.argmax(2).ravel() for run in runs])
    starts = lengths.cumsum() - lengths
    firsts = np.cumsum([0, *map(len, runs)])
    for sentence in broken_sentences(heads + starts.repeat(lengths), starts, int(lengths.max())):
        run = firsts.searchsorted(sentence, "right") - 1
        tree = best_tree(runs[run][sentence - firsts[run]])
        heads[starts[sentence] : starts[sentence] + len(tree)] = tree
    return heads


def best_relations(
    scores: NDArray[np.float32], heads: Int64Array, relations: Sequence[str]
) -> Int64Array:
    """Each word's best relation, by its column, but never two subjects of one head.

    Of such rivals, the one that would lose most stays a subject. An outer subject is no rival.
    """
    best: Int64Array = scores.argmax(1)
    is_subject = np.array([name.startswith(("nsubj", "csubj")) for name in relations])
    is_rival = is_subject & [not name.endswith(":outer") for name in relations]
    subjects = np.flatnonzero(is_rival[best] & (heads != np.arange(len(heads))))
    rivals = subjects[np.bincount(heads[subjects])[heads[subjects]] > 1]
    others = np.where(is_subject, -np.inf, scores[rivals])
    order = np.lexsort((others.max(1) - scores[rivals].max(1), heads[rivals]))
    losers = order[1:][np.diff(heads[rivals[order]]) == 0]
    best[rivals[losers]] = others[losers].argmax(1)
    return best


def broken_sentences(heads: Int64Array, starts: Int64Array, longest: int) -> Int64Array:
    """Which of the sentences that lie end to end in `heads` have a cycle, or not one root."""
    is_root = heads == np.arange(len(heads))
    ancestors = heads
    for _ in range(longest.bit_length()):
        ancestors = ancestors[ancestors]
    rooted = np.logical_and.reduceat(is_root[ancestors], starts)
    return np.flatnonzero(~rooted | (np.add.reduceat(is_root, starts) != 1))


def best_tree(scores: NDArray[np.float32]) -> list[int]:
    """The heads of the best tree, given scores by dependent and head, in quadratic time.

    This is Tarjan's form of the Chu-Liu-Edmonds algorithm. Best heads are followed, and each
    cycle becomes one node, until one node holds every word. Only then is the root chosen,
    so that there is just one.
    """
    size = len(scores)
    places = np.arange(size)
    # For each node: the worth of an arc to it from each word, then from the root, and
    # which of the node's words that arc would reach.
    worths = list(np.column_stack([scores, scores.diagonal()]).astype(np.float64))
    targets = list(np.repeat(places, size + 1).reshape(size, -1))
    node_of = places.copy()
    arcs: dict[int, tuple[int, int]] = {}
    parents: dict[int, int] = {}
    path = [0]
    while not (inside := node_of == (node := path[-1])).all():
        head = int(np.where(inside, -np.inf, worths[node][:size]).argmax())
        arcs[node] = int(targets[node][head]), head
        worths[node] -= worths[node][head]
        if (reached := int(node_of[head])) not in path:
            path.append(reached)
            continue
        at, merged = path.index(reached), len(worths)
        cycle, path[at:] = path[at:], [merged]
        worth, target = worths[reached], targets[reached]
        for member in cycle:
            target = np.where(worths[member] > worth, targets[member], target)
            worth = np.maximum(worths[member], worth)
            node_of[node_of == member] = parents[member] = merged
        worths.append(worth)
        targets.append(target)
    root = int(targets[node][size])
    return _unfolded({**arcs, node: (root, root)}, parents, size)


def _unfolded(arcs: dict[int, tuple[int, int]], parents: dict[int, int], size: int) -> list[int]:
    """From the outside in, each arc displaces those of the nodes that hold its dependent."""
    heads = [0] * size
    displaced: set[int] = set()
    for node in sorted(arcs, reverse=True):
        if node not in displaced:
            inner, heads[arcs[node][0]] = arcs[node]
            while inner != node:
                displaced.add(inner)
                inner = parents[inner]
    return heads
