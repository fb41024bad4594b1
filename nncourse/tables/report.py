"""A model's account of itself: the same sections as text for a terminal and HTML for a notebook."""

from functools import partial
from html import escape
from textwrap import fill, indent
from typing import Any

import numpy as np

from nncourse.guards.wording import aligned, counted, number_text, quoted
from nncourse.tables.codings import BinaryTarget, ClassTarget, NumberTarget
from nncourse.tables.record import Record
lazy from nncourse.plots import table_html  # fitting and predicting never load matplotlib
lazy from nncourse.tables.figures import figures_html

Table = list[list[str]]  # its header comes first
_wrapped = partial(fill, width=96, break_on_hyphens=False)


def sections(model: Record) -> dict[str, list[str | Table]]:
    """Paragraphs and tables under their titles."""
    task = model.coding.task + " classification" * isinstance(model.coding, ClassTarget)
    columns = [[str(name), done] for name, done in model.columns.items()]
    found: dict[str, list[Any]] = {
        f"Predicting {model.target}: {task}": _head(model),
        "Score": _scores(model),
        "Thresholds": _thresholds(model),
        "Rows": _rows(model),
        "Columns": [[["column", "what was done"], *columns]],
        "Notes": model.notes,
    }
    return {title: blocks for title, blocks in found.items() if blocks}


def _head(model: Record) -> list[Any]:
    coding, network, said = model.coding, model.network, list[Any]()
    named = BinaryTarget if coding.task == "binary" and not model.contest else coding  # from 0.1.0
    head = f"the {named.name} (lesson {named.lesson})"
    if isinstance(coding, ClassTarget) and coding.task == "binary":
        head += f", whose output is the probability of '{coding.classes[1]}'"
    if len(model.contest) > 1:
        said.append(f"{coding.why} These heads competed. A simpler one wins unless clearly beaten.")
        said.append([["head", "validation loss"], *([n, number_text(e)] for n, e in model.contest)])
    said.append(f"{'The winner is' if said else coding.why + ' It gets'} {head}.")
    members = len(network.generators)
    return said + [
        f"The layers are {'-'.join(map(str, network.sizes))}, with ReLU between them. A small "
        "penalty on the first weights mutes inputs that do not help."
        + f" {members} such networks from different seeds are averaged."
        * (members > 1)
    ]


def _scores(model: Record) -> list[Any]:
    always = "the mean" if model.coding.task == "regression" else f"'{model.coding.trivial}'"
    table = [
        ["model", f"test {model.coding.metric}"],
        ["network", number_text(model.score)],
        ["linear model", number_text(model.linear_score)],
        [f"trivial baseline: always {always}", number_text(model.baseline)],
    ]
    if model.losses:
        for row, loss in zip(table, ["test loss", *map(number_text, model.losses)], strict=True):
            row.append(loss)
    said = list(model.verdicts)
    if model.coding.task == "regression" and type(model.coding) is not NumberTarget:
        said.append("For the linear model, least squares was tried too: the better figures count.")
    leaks = [
        f"Column '{name}' gives the target away: alone, it predicts the held-out rows almost "
        "perfectly. If you would not know it before the target, it is a leak: drop it."
        for name in model.giveaways
    ]
    rough = [f"With only {len(model.test_rows)} test rows, these scores are rough."]
    return [table, *said, *leaks, *rough * (len(model.test_rows) < 50)]


def _thresholds(model: Record) -> list[Any]:
    if model.chances is None or not isinstance(model.coding, BinaryTarget):
        return []
    label, usual = model.coding.classes[model.coding.yes], model.coding.shares[model.coding.yes]
    yes, table = model.actual == label, [["threshold", f"'{label}' caught", "false alarms"]]
    odds = usual / (1 - usual) * np.array([1 / 3, 1, 3])
    for threshold in sorted({0.5, *(float(f"{p:.2g}") for p in odds / (1 + odds))}):
        said = model.chances > threshold
        counts = [f"{said[rows].sum():,} of {rows.sum():,}" for rows in (yes, ~yes)]
        table.append([f"{threshold:g}", *counts])
    return [table, "Choose by what a miss and a false alarm cost: predict(rows, threshold=...)."]


def _rows(model: Record) -> list[str]:
    said = [
        f"{len(model.training_rows):,} training rows set the encodings and the weights, "
        f"{counted(len(model.validation_rows), 'validation row')} chose when to stop, and "
        f"{len(model.test_rows):,} test rows gave the score. {model.how_split} To choose "
        'yourself, pass split= a column of dates or of groups, or "random".'
    ]
    if len(model.dropped_rows):
        said.append(f"Dropped {counted(len(model.dropped_rows), 'row')} for a missing target.")
    if unseen := model.unseen_classes:
        said.append(f"No training row has the class {quoted(unseen)}, so it is never predicted.")
    return said


def report_text(model: Record) -> str:
    lines = []
    for title, blocks in sections(model).items():
        lines += ["", title]
        for block in blocks:
            text = _wrapped(block) if isinstance(block, str) else aligned(block, 40)
            lines.append(indent(text, "  "))
    return "\n".join(lines[1:])


def report_html(model: Record) -> str:
    parts = []
    for title, blocks in sections(model).items():
        parts.append(f'<p style="font-size:1.1em;margin:1em 0 .4em"><b>{escape(title)}</b></p>')
        for block in blocks:
            if isinstance(block, str):
                parts.append(f'<p style="margin:.4em 0">{escape(block)}</p>')
            else:
                parts.append(table_html(block[0], block[1:]))
        if title == "Score":
            parts.append(figures_html(model))
    # The two ignore classes keep MathJax from reading "$5 to $10" as a formula.
    return (
        '<div class="nn-report tex2jax_ignore mathjax_ignore" '
        f'style="max-width:56em;overflow-wrap:anywhere">{"".join(parts)}</div>'
    )
