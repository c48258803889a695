"""From judged pairs to groups: the one method that artists, albums, titles and versions share.

A *node* holds the records with one key in one scope (an artist's titles are a scope). Nodes are
ranked by plays, and a node may follow one of higher rank that itself follows none. Every member
of a group has therefore been compared with its head, and A never reaches C through B.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.identify import strings
from miner.identify.arrays import Sets, distinct, greatest, number, pack, total, unpack
from miner.identify.candidates import similar_pairs
from miner.identify.names import Names
from miner.identify.records import Identifier, Rule
from miner.identify.spelling import best_records
from miner.identify.words import Words
from parsers.errors import InputError

MERGE_SCORE, DOUBT_SCORE, CERTAIN = 90, 80, 1000

# Reason -> (points, the pairs that it holds for).
Terms = dict[str, tuple[float, np.ndarray]]
# Followers, and the heads that they might follow.
Pairs = tuple[np.ndarray, np.ndarray]
# Takes followers and heads; gives a table as `verdicts` does.
Judge = Callable[[np.ndarray, np.ndarray], pd.DataFrame]


def verdicts(name: np.ndarray, into: np.ndarray, base: np.ndarray, terms: Terms) -> pd.DataFrame:
    """Add up each pair's score, and keep the pairs that are merged or doubtful, with reasons."""
    score, held = base.astype(np.float64), np.zeros(len(name), np.int64)
    for bit, (points, holds) in enumerate(terms.values()):
        score += points * holds
        held |= holds.astype(np.int64) << bit
    kept = (score >= DOUBT_SCORE) | (base >= MERGE_SCORE)
    kind, kinds = pd.factorize(held[kept])
    reasons = [
        "; ".join(term for bit, term in enumerate(terms) if bits >> bit & 1) or "similar spelling"
        for bits in kinds.tolist()
    ]
    reason = strings.series(strings.array(reasons).take(kind))
    return pd.DataFrame(
        {"name": name[kept], "into": into[kept], "score": score[kept].round(1), "reason": reason}
    )


def certain(name: np.ndarray, into: np.ndarray, reason: str) -> pd.DataFrame:
    return verdicts(name, into, np.full(len(name), CERTAIN), {reason: (0, name == name)})


def commonest(node: np.ndarray, size: int, values: np.ndarray, plays: np.ndarray) -> np.ndarray:
    """Each node's most played value other than 0, or 0."""
    sets = Sets.of(node, values, size, plays)
    owner, value = unpack(sets.entries)
    return unpack(greatest(owner, pack(sets.weights, value), size))[1]


@dataclass
class Nodes:
    """`of_record` and `spelling` have a place for each record, the other arrays for each node."""

    names: Names
    spelling: np.ndarray
    of_record: np.ndarray
    scope: np.ndarray
    key: np.ndarray
    tag: pa.Array  # tells apart nodes of one key
    plays: np.ndarray
    best: np.ndarray  # a record with the best spelling
    named: np.ndarray  # stands for something, not for a missing name
    comparable: np.ndarray  # may be merged with a similar name
    demoted: np.ndarray  # must not head a group if another can

    def __len__(self) -> int:
        return len(self.key)

    @cached_property
    def name(self) -> pa.Array:
        return self.names.name.take(self.spelling[self.best])

    @cached_property
    def words(self) -> Words:
        return Words(self.name)

    @cached_property
    def active(self) -> np.ndarray:
        return np.flatnonzero(self.comparable)

    @cached_property
    def rank(self) -> np.ndarray:
        """Higher for the more played, then for known words, then for the longer key."""
        length = self.names.keys.lengths[self.key].clip(max=255)
        merit = (self.plays.clip(max=2**19 - 1) << 11) + (self.words.familiarity() << 8) + length
        return pack(merit + (~self.demoted << np.int64(30)), np.arange(len(self)))

    def similar(
        self, block: np.ndarray, member: np.ndarray, window: int, overlap: float
    ) -> np.ndarray:
        """Candidate pairs. Less likeness is asked of a name that has lost letters."""
        needed = np.where(self.demoted, np.float32(overlap / 2), np.float32(overlap))
        return similar_pairs(block, member, self.key, self.names.keys, window, needed)

    def ordered(self, pairs: np.ndarray) -> Pairs:
        """Packed pairs as followers and heads."""
        first, second = unpack(pairs)
        swap = self.rank[first] > self.rank[second]
        return np.where(swap, second, first), np.where(swap, first, second)

    def respell(self, node: int, record: int) -> None:
        self.best[node] = record
        vars(self).pop("name", None)

    def labels(self) -> pa.Array:
        keys, tagged = self.names.keys.text.take(self.key), strings.filled(self.tag)
        return strings.patch(
            keys, tagged, lambda few: strings.join("~", few, self.tag.filter(tagged))
        )


def _tag_namesakes(
    node: np.ndarray, variant: np.ndarray, plays: np.ndarray, identifier: Identifier
) -> pa.Array:
    """Tags for the records whose identifier is not their node's usual one.

    A record without an identifier has the usual one of its exact spelling.
    """
    size = len(node)
    own = commonest(variant, size, identifier.number, plays)[variant]
    own = np.where(identifier.number > 0, identifier.number, own)
    usual = commonest(node, size, identifier.number, plays)[node]
    return identifier.text.take(np.where(own == usual, 0, own))


def make_nodes(
    names: Names,
    spelling: np.ndarray,
    scope: np.ndarray,
    plays: np.ndarray,
    rules: Sequence[Rule],
    identifiers: Sequence[Identifier] = (),
    tags: pa.Array | None = None,
    case_counts: np.ndarray | None = None,
) -> Nodes:
    """Records with one key are one node, unless `tags`, identifiers or corrections part them."""
    key = names.key[spelling]
    node, record = number(scope, key)
    parting = [] if tags is None else [tags]
    for identifier in identifiers:
        variant = number(node, names.name_number[spelling])[0]
        parting.append(_tag_namesakes(node, variant, plays, identifier))
    for rule in rules:
        if rule.decision == "apart" and node[rule.name] == node[rule.into]:
            exact = names.name_number[spelling]
            exact = spelling if exact[rule.name] == exact[rule.into] else exact
            marked = (node == node[rule.name]) & (exact == exact[rule.name])
            tag = strings.array(["", names.written[spelling[rule.name]].as_py()])
            parting.append(tag.take(marked.astype(np.int8)))
    tag = strings.blanks(len(node))
    for part in parting:
        tag = strings.listed(tag, part, "~")
    if (tagged := strings.filled(tag)).any():
        tag_number = np.zeros(len(node), np.int32)
        tag_number[tagged] = strings.encode_sorted(tag.filter(tagged))[0]
        node, record = number(node, tag_number)
    size = len(record)
    best = best_records(node, size, names, spelling, plays, case_counts)
    counts = total(node, plays, size).astype(np.int64)
    demoted = names.damaged[spelling[best]]
    scope, key, tag = scope[record], key[record], tag.take(record)
    comparable = (key > 0) & (counts > 0) & ~strings.filled(tag)
    return Nodes(names, spelling, node, scope, key, tag, counts, best, key > 0, comparable, demoted)


def judge_pairs(nodes: Nodes, pairs: Pairs, judge: Judge) -> pd.DataFrame:
    """Judge the pairs; and where A would follow B, and B would follow C, judge A against C."""
    first = judge(*pairs)
    merged = first[first["score"] >= MERGE_SCORE]
    name, into = merged["name"].to_numpy(), merged["into"].to_numpy()
    head = np.full(len(nodes), -1)
    order = np.argsort(nodes.rank[into])
    head[name[order]] = into[order]
    name, into = name[head[into] >= 0], head[into][head[into] >= 0]
    further = distinct(pack(name, into))
    further = further[~np.isin(further, pack(*pairs), assume_unique=True)]
    return pd.concat([first, judge(*unpack(further))]) if len(further) else first


def _same_identifier(nodes: Nodes, identifier: Identifier) -> pd.DataFrame:
    held = (identifier.number > 0) & nodes.named[nodes.of_record]
    value, name = unpack(distinct(pack(identifier.number[held], nodes.of_record[held])))
    into = unpack(greatest(value, nodes.rank[name], len(identifier.text)))[1][value]
    return certain(name[name != into], into[name != into], "same identifier")


@dataclass
class Groups:
    """Each node's head, and every pair that was weighed."""

    nodes: Nodes
    head: np.ndarray
    verdicts: pd.DataFrame
    # Marks that differ keep two groups apart: node -> kind of mark -> value.
    marks: dict[int, dict[object, int]] = field(default_factory=dict)

    @cached_property
    def of_record(self) -> np.ndarray:
        return self.head[self.nodes.of_record]

    def parted(self) -> dict[int, dict[object, int]]:
        """The marks that corrections gave, for each head."""
        found: dict[int, dict[object, int]] = {}
        for node, marks in self.marks.items():
            if told := {kind: value for kind, value in marks.items() if isinstance(kind, Rule)}:
                found.setdefault(self.head[node], {}).update(told)
        return found

    def join(self, name: int, into: int, forced: bool = False) -> bool:
        """Move marks from one head to another, unless they clash."""
        if own := self.marks.get(name):
            other = self.marks.get(into, {})
            clashes = [kind for kind, value in own.items() if other.get(kind, value) != value]
            if any(isinstance(kind, Rule) or not forced for kind in clashes):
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
    result = np.arange(len(rank))
    result[list(heads)] = list(heads.values())
    return result


def _obey(groups: Groups, rules: Sequence[Rule]) -> None:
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
    for rule in rules:
        if rule.decision == "rename" and top(rule.into) == nodes.of_record[rule.into]:
            nodes.respell(top(rule.into), rule.into)
        if rule.decision == "apart" and top(rule.name) == top(rule.into):
            name, into = (nodes.names.written[nodes.spelling[record]] for record in rule[2:])
            raise InputError(f"corrections both join {name} with {into} and part them; remove one")


def group(
    nodes: Nodes,
    judged: pd.DataFrame,
    rules: Sequence[Rule],
    plays: np.ndarray,
    identifiers: Sequence[Identifier] = (),
    join_identified: bool = True,
    above: Sequence[Groups] = (),
) -> Groups:
    """Corrections come before identifiers, and identifiers before scores.

    What corrections keep apart in the groups `above` stays apart here.
    """
    joins = [rule for rule in rules if rule.decision in ("merge", "rename")]
    name, into = (nodes.of_record[[rule[side] for rule in joins]] for side in (2, 3))
    tables = [judged]
    if join_identified:
        tables += [_same_identifier(nodes, identifier) for identifier in identifiers]
    groups = Groups(nodes, np.arange(len(nodes)), pd.concat(tables))
    for kind, identifier in enumerate(identifiers):
        usual = commonest(nodes.of_record, len(nodes), identifier.number, plays)
        for node, value in zip(np.flatnonzero(usual).tolist(), usual[usual > 0], strict=True):
            groups.marks.setdefault(node, {})[kind] = value
    for rule in rules:
        for record in rule[2:] if rule.decision == "apart" else ():
            groups.marks.setdefault(int(nodes.of_record[record]), {})[rule] = record
    for level in above:
        parted = level.parted()
        marked = np.flatnonzero(np.isin(level.of_record[nodes.best], list(parted)))
        for node, head in zip(marked.tolist(), level.of_record[nodes.best[marked]], strict=True):
            groups.marks.setdefault(node, {}).update(parted[head])
    pinned = set()
    for rule, node, head in zip(joins, name.tolist(), into.tolist(), strict=True):
        if node != head:
            groups.join(node, head, forced=True)
            pinned |= {node, head} if rule.decision == "merge" else {head}
    groups.head = follow(
        groups.verdicts,
        nodes.rank,
        lambda node, head, forced: node not in pinned and groups.join(node, head, forced),
    )
    if rules:
        _obey(groups, rules)
        told = certain(name[name != into], into[name != into], "corrections")
        groups.verdicts = pd.concat([told, groups.verdicts])
    return groups
