"""Each step of the embedding, and the constant that switches it off."""

from contextlib import AbstractContextManager
from typing import Any
from unittest.mock import patch

from miner.cluster import grouping
from miner.similarity import association, embedding, reduction, spaces, word_use

NEVER = 10**9
STEPS = {
    "wider window": (association, "WINDOW", 1),
    "rotation discount": (association, "PERIOD_MONTHS", NEVER),
    "programme discount": (association, "PROGRAMME_POWER", 0),
    "context smoothing": (association, "CONTEXT_POWER", 1),
    "sharpening": (association, "SHARPNESS", 1),
    "record labels": (spaces, "LABEL_SHARE", 0),
    "stations and hours": (spaces, "SLOT_SHARE", 0),
    "damping of dimensions": (reduction, "SINGULAR_POWER", 1),
    "company": (spaces, "COMPANY", 0),
    "era removal": (spaces, "ERA_SHARE", 0),
    "words": (word_use, "WORD_SHARE", 0),
    "titles' own company": (embedding, "HALF_TRUST_TITLE", NEVER),
    "mean shift": (grouping, "ANCHORS_A_VOICE", NEVER),
}


def without(step: str) -> AbstractContextManager[Any]:
    return patch.object(*STEPS[step])
