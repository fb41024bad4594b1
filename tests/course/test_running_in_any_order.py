"""A learner may skip the exercises, or go back and run any cell again."""

import pytest

pytestmark = pytest.mark.slow


def test_every_cell_gives_the_same_result_when_run_again(run):
    first = [run.execute(cell.source) for cell in run.cells]
    # Backward, so that each cell meets whatever all the later ones have left behind.
    again = [run.execute(cell.source) for cell in reversed(run.cells)]
    assert any(first) and again[::-1] == first


def test_lesson_runs_with_its_exercise_cells_unrun_and_its_folded_answers_hold(run):
    for cell in run.cells:
        if "exercise" not in cell.metadata.get("tags", []):
            run.execute(cell.source)
    assert len(run.worked) >= 2
    for code, saved in run.worked:
        assert run.execute(code) == saved, code
