"""report.html."""

from __future__ import annotations

from typing import TYPE_CHECKING

from miner.report.summary import summarise_html

if TYPE_CHECKING:
    from miner.model import Model


def render(model: Model) -> str:
    return f'<!doctype html><meta charset="utf-8"><title>Report</title>{summarise_html(model)}'
