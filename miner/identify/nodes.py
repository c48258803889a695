"""A *node* holds the records with one key in one scope, such as one title of one artist."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from miner.core import strings
from miner.core.codes import greatest, number_distinct, pack, total, unpack
from miner.core.sets import Sets
from miner.identify.best_spelling import best_records
from miner.identify.candidates import Keys, similar_pairs
from miner.identify.records import Identifier, Ruling
from miner.identify.spellings import Names
from miner.identify.word_changes import Words

# Followers, and the heads that they might follow.
Pairs = tuple[np.ndarray, np.ndarray]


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
    confirmed: np.ndarray = field(init=False)  # `name` is the reference's spelling
    trust: np.ndarray = field(init=False)  # what each play counts for, in choosing a head

    def __post_init__(self) -> None:
        self.confirmed = np.zeros(len(self), bool)
        # People drop a name's first "A" far more often than they invent it.
        self.trust = 1 + strings.mask(pc.starts_with(self.name, "A ")).astype(np.int8)

    def __len__(self) -> int:
        return len(self.key)

    @cached_property
    def name(self) -> pa.Array:
        return self.names.name.take(self.spelling[self.best])

    @cached_property
    def words(self) -> Words:
        return Words(self.name)

    @cached_property
    def familiarity(self) -> np.ndarray:
        return self.words.familiarity().astype(np.int8)

    def drop_judging(self) -> None:
        """Let go of what only judging pairs needs, which is half of the nodes' memory."""
        for name in ("words", "familiarity", "rank", "active"):
            vars(self).pop(name, None)

    def part(self, rows: np.ndarray) -> "Nodes":
        """Some nodes, each as its own record and spelling, and with nothing of the others."""
        key, first = number_distinct(np.r_[0, self.key[rows]])
        keys = Keys(self.names.keys.text.take(np.r_[0, self.key[rows]][first]))
        own = np.arange(len(rows), dtype=np.int32)
        return Nodes(
            names=Names.plain(self.name.take(rows), key[1:], keys),
            spelling=own,
            of_record=own,
            scope=self.scope[rows],
            key=key[1:],
            tag=self.tag.take(rows),
            plays=self.plays[rows],
            best=own,
            named=self.named[rows],
            comparable=self.comparable[rows],
            demoted=self.demoted[rows],
        )

    @cached_property
    def is_tagged(self) -> np.ndarray:
        return strings.filled(self.tag)

    @cached_property
    def active(self) -> np.ndarray:
        return np.flatnonzero(self.comparable).astype(np.int32)

    @cached_property
    def rank(self) -> np.ndarray:
        """Higher for the more played, then for known words, then for the longer key."""
        length = self.names.keys.lengths[self.key]
        weight = self.plays * self.trust
        columns = ~self.demoted, weight, self.familiarity, length, np.arange(len(self))
        return number_distinct(*columns)[0]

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

    def confirm(self, nodes: np.ndarray, spellings: pa.Array) -> None:
        """Show these nodes as the reference spells them. `spellings` has a place for every node."""
        self.confirmed[nodes] = True
        self.name = strings.choose(self.confirmed, spellings, self.name)

    def respell(self, nodes: np.ndarray, records: np.ndarray) -> None:
        self.best[nodes], self.confirmed[nodes] = records, False
        held = self.names.name.take(self.spelling[self.best])
        self.name = strings.choose(self.confirmed, self.name, held)

    def labels(self, nodes: np.ndarray | None = None) -> pa.Array:
        """The key and the tag of some nodes, or of all."""
        nodes = np.arange(len(self)) if nodes is None else nodes
        keys, tagged = self.names.keys.text.take(self.key[nodes]), self.is_tagged[nodes]
        tags = self.tag.take(nodes[tagged])
        return strings.patch(keys, tagged, lambda few: strings.join("~", few, tags))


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


def _tag_parted(
    rule: Ruling, node: np.ndarray, names: Names, spelling: np.ndarray, plays: np.ndarray
) -> pa.Array | None:
    """Tags for the spelling that a correction takes out of its node, if it takes one."""
    if rule.decision not in ("apart", "keep") or node[rule.name] != node[rule.into]:
        return None
    exact, together = names.name_number[spelling], node == node[rule.name]
    if rule.decision == "keep":
        rows = np.bincount(exact[together], plays[together])
        # The usual spelling keeps its rarer forms; one that nobody wrote stands for them all.
        if rows[exact[rule.name]] in (0, rows.max()):
            return None
    elif exact[rule.name] == exact[rule.into]:
        exact = spelling
    marked = together & (exact == exact[rule.name])
    tag = strings.array(["", names.written[spelling[rule.name]].as_py()])
    return tag.take(marked.astype(np.int8))


def make_nodes(
    names: Names,
    spelling: np.ndarray,
    scope: np.ndarray,
    plays: np.ndarray,
    rules: Sequence[Ruling],
    identifiers: Sequence[Identifier] = (),
    tags: pa.Array | None = None,
    case_counts: np.ndarray | None = None,
) -> Nodes:
    """Records with one key are one node, unless `tags`, identifiers or corrections part them."""
    key = names.key[spelling]
    node, record = number_distinct(scope, key)
    parting = [] if tags is None else [tags]
    for identifier in identifiers:
        variant = number_distinct(node, names.name_number[spelling])[0]
        parting.append(_tag_namesakes(node, variant, plays, identifier))
    told = (_tag_parted(rule, node, names, spelling, plays) for rule in rules)
    parting += [tag for tag in told if tag is not None]
    tag = strings.blanks(len(node))
    for part in parting:
        tag = strings.both_texts(tag, part, "~")
    if (tagged := strings.filled(tag)).any():
        tag_number = np.zeros(len(node), np.int32)
        tag_number[tagged] = strings.encode_sorted(tag.filter(tagged))[0]
        node, record = number_distinct(node, tag_number)
    size = len(record)
    best = best_records(node, size, names, spelling, plays, case_counts).astype(np.int32)
    counts = total(node, plays, size).astype(np.int32)
    demoted = names.damaged[spelling[best]]
    scope, key = scope[record], key[record]
    tag = tag.take(record) if tagged.any() else strings.blanks(size)
    comparable = (key > 0) & (counts > 0) & ~strings.filled(tag)
    return Nodes(names, spelling, node, scope, key, tag, counts, best, key > 0, comparable, demoted)
