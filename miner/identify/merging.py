"""From judged pairs to groups: the one method that artists, albums, titles and versions share.

Nodes are ranked by plays, and a node may follow one of higher rank that itself follows none. Every
member of a group has therefore been compared with its head, and A never reaches C through B.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from miner.core.codes import distinct, greatest, pack, unpack
from miner.identify.nodes import Nodes, commonest
from miner.identify.records import Identifier, Ruling
from miner.identify.scores import CERTAIN, MERGE_SCORE, certain
from parsers.errors import InputError


def same_identifier(nodes: Nodes, identifier: Identifier) -> pd.DataFrame:
    held = (identifier.number > 0) & nodes.named[nodes.of_record]
    value, name = unpack(distinct(pack(identifier.number[held], nodes.of_record[held])))
    into = np.argsort(nodes.rank)[greatest(value, nodes.rank[name], len(identifier.text))][value]
    return certain(name[name != into], into[name != into], "same identifier")


@dataclass
class Groups:
    """Each node's head, and every pair that was weighed."""

    nodes: Nodes
    head: np.ndarray
    verdicts: pd.DataFrame
    # Marks that differ keep two groups apart: node -> kind of mark -> value.
    marks: dict[int, dict[object, int]] = field(default_factory=dict)
    # The records of sources that often mistype. The artists' groups find them for the others.
    typed: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))

    @cached_property
    def as_spelt(self) -> np.ndarray:
        """The head of each record's own spelling."""
        return self.head[self.nodes.of_record]

    @cached_property
    def of_record(self) -> np.ndarray:
        """The same, unless the record has been moved."""
        return self.as_spelt

    def move(self, of_record: np.ndarray) -> None:
        self.of_record = of_record

    def parted(self) -> dict[int, dict[object, int]]:
        """The marks that corrections gave, for each head."""
        found: dict[int, dict[object, int]] = {}
        for node, marks in self.marks.items():
            if told := {kind: value for kind, value in marks.items() if isinstance(kind, Ruling)}:
                found.setdefault(self.head[node], {}).update(told.items())
        return found

    def join(self, name: int, into: int, forced: bool = False) -> bool:
        """Move marks from one head to another, unless they clash."""
        if own := self.marks.get(name):
            other = self.marks.get(into, {})
            clashes = [kind for kind, value in own.items() if other.get(kind, value) != value]
            if any(isinstance(kind, Ruling) or not forced for kind in clashes):
                return False
            self.marks[into] = own | other
        return True


def follow(
    judged: pd.DataFrame, rank: np.ndarray, may_join: Callable[[int, int, bool], bool]
) -> np.ndarray:
    """Give each node, from the highest rank down, its best head among those that follow none."""
    table = judged[judged["score"] >= MERGE_SCORE]
    name, into, score = (table[column].to_numpy() for column in ("name", "into", "score"))
    order = np.lexsort((-rank[into], -score, -rank[name]))
    heads: dict[int, int] = {}
    sure = score[order] >= CERTAIN
    for node, head, forced in zip(name[order].tolist(), into[order].tolist(), sure, strict=True):
        if node in heads or (head in heads and not forced):
            continue
        head = heads.get(head, head)
        if may_join(node, head, forced):
            heads[node] = head
    result = np.arange(len(rank), dtype=np.int32)
    result[list(heads)] = list(heads.values())
    return result


def _obey(groups: Groups, rules: Sequence[Ruling]) -> None:
    nodes, head = groups.nodes, groups.head

    def top(record: int) -> int:
        node = nodes.of_record[record]
        while head[node] != node:
            node = head[node]
        return node

    for rule in rules:
        if rule.decision in ("merge", "rename"):
            head[top(rule.name)] = top(rule.into)
    while (head[head] != head).any():
        head[:] = head[head]
    shown = [rule.into for rule in rules if rule.decision in ("rename", "keep")]
    shown = [record for record in shown if top(record) == nodes.of_record[record]]
    nodes.respell(nodes.of_record[shown], np.array(shown, np.int64))
    for rule in rules:
        if rule.decision == "apart" and top(rule.name) == top(rule.into):
            name, into = (nodes.names.written[nodes.spelling[record]] for record in rule[2:])
            raise InputError(f"corrections both join {name} with {into} and part them; remove one")


def _mark(
    groups: Groups, rules: Sequence[Ruling], kinds: Sequence[np.ndarray], above: Sequence[Groups]
) -> None:
    """`kinds` hold a value for each node, or 0; two nodes whose values differ never merge."""
    nodes = groups.nodes
    judged = np.zeros(len(nodes), bool)
    judged[groups.verdicts["name"]] = judged[groups.verdicts["into"]] = True
    for kind, values in enumerate(kinds):
        marked = np.flatnonzero(judged & (values > 0))
        for node, value in zip(marked.tolist(), values[marked].tolist(), strict=True):
            groups.marks.setdefault(node, {})[kind] = value
    for rule in rules:
        for record in (rule.name, rule.into) if rule.decision in ("apart", "keep") else ():
            groups.marks.setdefault(int(nodes.of_record[record]), {})[rule] = record
    for level in above:
        parted = level.parted()
        marked = np.flatnonzero(np.isin(level.of_record[nodes.best], list(parted)))
        for node, head in zip(marked.tolist(), level.of_record[nodes.best[marked]], strict=True):
            groups.marks.setdefault(node, {}).update(parted[head])


def usual_identifiers(
    nodes: Nodes, identifiers: Sequence[Identifier], plays: np.ndarray
) -> list[np.ndarray]:
    return [commonest(nodes.of_record, len(nodes), ids.number, plays) for ids in identifiers]


def merge_nodes(
    nodes: Nodes,
    judged: pd.DataFrame,
    rules: Sequence[Ruling],
    kinds: Sequence[np.ndarray] = (),
    above: Sequence[Groups] = (),
) -> Groups:
    """Corrections come before the `kinds` of identity, and those before scores.

    A name that the user has kept or parted follows no other. What corrections keep apart in the
    groups `above` stays apart here.
    """
    groups = Groups(nodes, np.arange(len(nodes), dtype=np.int32), judged)
    _mark(groups, rules, kinds, above)
    settled, joins = set(), []
    for rule in rules:
        name, into = nodes.of_record[[rule.name, rule.into]].tolist()
        if rule.decision in ("apart", "keep"):
            settled |= {name, into}
        elif rule.decision in ("merge", "rename") and name != into:
            groups.join(name, into, forced=True)
            joins.append((name, into))
            settled |= {name, into} if rule.decision == "merge" else {into}
    groups.head = follow(
        judged,
        nodes.rank,
        lambda node, head, forced: node not in settled and groups.join(node, head, forced),
    )
    if rules:
        _obey(groups, rules)
        followers, heads = np.array(joins, np.int64).reshape(-1, 2).T
        told = certain(followers, heads, "corrections")
        groups.verdicts = pd.concat([told, judged])
    nodes.drop_judging()
    return groups
