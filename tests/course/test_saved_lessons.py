"""The lessons are saved in a state that nbval really checks, and follow the cell conventions."""

import json
import re
from collections import Counter

import nbformat

from nncourse.commands.resources import notebooks_folder


def code_cells(lesson):
    return [cell for cell in lesson.cells if cell.cell_type == "code"]


def outputs(lesson):
    return [output for cell in code_cells(lesson) for output in cell.outputs]


def figures(lesson):
    return [o.metadata.figure for o in outputs(lesson) if "figure" in o.get("metadata", {})]


def test_lessons_are_numbered_without_a_gap():
    numbers = [path.name[:3] for path in sorted(notebooks_folder().glob("*.ipynb"))]
    assert len(numbers) >= 18
    assert numbers == [f"{number:02}_" for number in range(len(numbers))]


def test_every_cell_was_run_once_in_order(lesson):
    # nbval does not compare a cell that has no execution count.
    counts = [cell.execution_count for cell in code_cells(lesson)]
    assert counts and counts == list(range(1, len(counts) + 1))


def test_no_error_warning_or_progress_bar_is_saved(lesson):
    for output in outputs(lesson):
        assert output.output_type != "error", output.evalue
        assert output.get("name") != "stderr", output.text
        assert not re.search(r"\d%\|", output.get("text") or output.data.get("text/plain", ""))


def test_no_cell_escapes_nbval(lesson):
    for cell in code_cells(lesson):
        marks = " ".join([cell.source, *cell.metadata.get("tags", [])])
        assert not re.search(r"(?i)nbval|pytest.validate|raises.exception|skip.execution", marks)


def test_cells_have_stable_ids(lesson_path):
    saved = json.loads(lesson_path.read_bytes())  # nbformat would invent the missing ids
    ids = [cell.get("id") for cell in saved["cells"]]
    assert all(ids) and len(set(ids)) == len(ids)
    nbformat.validate(saved)


def test_nothing_records_when_or_where_it_ran(lesson):
    assert set(lesson.metadata) == {"kernelspec", "language_info"}
    assert lesson.metadata.kernelspec.name == "python3"
    assert "version" not in lesson.metadata.language_info
    assert not re.search(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d| at 0x[0-9a-f]{6}", json.dumps(lesson))


def test_size_is_under_about_a_megabyte(lesson_path):
    assert lesson_path.stat().st_size < 1_100_000


def test_drawing_code_is_folded_and_no_other(lesson):
    for cell in code_cells(lesson):
        folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        assert folded == ("hide-input" in cell.metadata.get("tags", [])), cell.source


def test_every_figure_has_a_name_and_alt_text_of_its_own(lesson):
    for output in outputs(lesson):
        if "image/png" in output.get("data", {}):
            assert "figure" in output.metadata, "Display figures with show() or slider()."
    assert figures(lesson)
    for figure in figures(lesson):
        assert re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", figure.name), figure
        assert len(figure.alt.split()) >= 8, figure
        assert figure.alt != figure.caption  # which is what show() falls back on
        assert not re.match(r"(?i)(an? )?(plot|figure|image|chart|graph) (of|show)", figure.alt)


def test_no_two_figures_share_a_name():
    lessons = [nbformat.read(path, as_version=4) for path in notebooks_folder().glob("*.ipynb")]
    names = Counter(figure.name for lesson in lessons for figure in figures(lesson))
    assert [name for name, count in names.items() if count > 1] == []


def test_one_slider(lesson):
    pages = [output.get("data", {}).get("text/html", "") for output in outputs(lesson)]
    assert sum(page.count('type="range"') for page in pages) == 1


def test_concept_questions_each_with_one_right_choice(lesson):
    questions = [c.source for c in lesson.cells if "question" in c.metadata.get("tags", [])]
    has_review = any(cell.source.startswith("## Review") for cell in lesson.cells)
    assert len(questions) == (6 if has_review else 3)
    for question in questions:
        verdicts = re.findall(r"</summary>\n\n\*\*(Right|Not quite)\.\*\* \S", question)
        assert len(verdicts) == question.count("<details>") >= 2, question
        assert verdicts.count("Right") == question.count("**Right.**") == 1, question


def is_one_fold(cell):
    return re.fullmatch(r"(?s)<details><summary>[^<]+</summary>\n\n.+\n\n</details>", cell.source)


def test_each_prediction_has_an_experiment_and_then_a_folded_answer(lesson):
    def letter(cell):
        tags = cell.metadata.get("tags", [])
        return "P" if "predict" in tags else "A" if "answer" in tags else cell.cell_type[0]

    order = "".join(map(letter, lesson.cells))
    assert re.fullmatch("[mc]*(Pc+A[mc]*)+", order)
    for kind, cell in zip(order, lesson.cells, strict=True):
        assert kind != "A" or is_one_fold(cell), cell.source
        assert kind != "P" or "text" not in cell.metadata.slide, cell.source


def test_two_homework_answers_are_folded_and_worked(lesson):
    answers = [c for c in lesson.cells if "homework-answer" in c.metadata.get("tags", [])]
    assert len(answers) == 2
    assert all(
        is_one_fold(cell) and re.search(r"prints:\n\n```text\n[^`]", cell.source)
        for cell in answers
    )
