"""Titles, versions and albums are judged in partitions, since only one artist's can be the same.

A partition needs one thing of the others: how often they use its words.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from miner.core import strings
from miner.core.codes import changes, total
from miner.core.parallel import even_ranges, handed_out, partition_size
from miner.identify.context import Context
from miner.identify.nodes import Nodes
from miner.identify.word_changes import Words, count_words

# Gives the verdicts on one partition. It may be pickled.
Judge = Callable[[Nodes, Context], pd.DataFrame]
Partition = tuple[Nodes, Context, np.ndarray | None]


def _spans(nodes: Nodes) -> list[range]:
    """Ranges of whole scopes, by which the nodes are sorted."""
    starts = np.r_[np.flatnonzero(changes(nodes.scope)), len(nodes)]
    spans = even_ranges(np.diff(starts), partition_size(len(nodes)))
    return [range(starts[span.start], starts[span.stop]) for span in spans] or [range(0)]


def _rows(span: range) -> np.ndarray:
    return np.arange(span.start, span.stop)


def _word_uses(nodes: Nodes, spans: list[range]) -> list[np.ndarray]:
    """For each partition, the uses of its words in all of them."""
    counted = handed_out(count_words, lambda span: nodes.name.take(_rows(span)), spans)
    texts, uses = zip(*counted, strict=True)
    word, words = strings.encode(pa.concat_arrays(texts))
    uses = total(word, np.concatenate(uses), len(words)).astype(np.int32)[word]
    return np.split(uses, np.cumsum([len(text) for text in texts[:-1]]))


def _judge_partition(judge: Judge, partition: Partition) -> tuple[pd.DataFrame, np.ndarray]:
    nodes, context, uses = partition
    nodes.words = Words(nodes.name, uses)
    return judge(nodes, context), nodes.familiarity


def judge_by_artist(nodes: Nodes, context: Context, judge: Judge) -> pd.DataFrame:
    """All partitions' verdicts. The nodes also learn how familiar their words are."""
    spans = _spans(nodes)
    uses = _word_uses(nodes, spans) if len(spans) > 1 else None

    def cut(number: int) -> Partition:
        rows = _rows(spans[number])
        return nodes.part(rows), context.part(rows), uses[number] if uses else None

    found = handed_out(partial(_judge_partition, judge), cut, range(len(spans)))
    tables, familiarity = zip(*found, strict=True)
    nodes.familiarity = np.concatenate(familiarity)
    return pd.concat(
        table.assign(name=table["name"] + span.start, into=table["into"] + span.start)
        for table, span in zip(tables, spans, strict=True)
    )
