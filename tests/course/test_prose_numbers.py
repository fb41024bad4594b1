"""Every number in a lesson's prose is one that a nearby cell prints or visibly uses.

Nearby means the same ## section or the one before. Constants and mental arithmetic are listed in
the cell's metadata instead, as "given": ["0.5", "1,000"].
"""

import re
from collections import defaultdict

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

OPENING = ""
SEE_THE_WHOLE_LESSON = {OPENING, "summary", "check your understanding", "review"}
UNCHECKED_SECTIONS = {"homework", "further reading"}

NUMBER = re.compile(
    r"(?:(?<![\w)\]}%-])-)?"  # a sign, but not a hyphen or a subtraction
    r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:_\d{3})*)(?:\.\d+)?(?:e[-+]?\d+)?"
)
CODE_BLOCK = re.compile(r"```.*?```", re.DOTALL)
NOT_MEASUREMENTS = [
    r"(?m)^\*About \d+ minutes.*",
    r"(?<=\[)\d\d\b(?=[^\]]*\]\([^)]*\.ipynb)",  # a lesson's number in a link to it
    r"\]\([^)]*\)|https?://\S+",
    r"(?m)^# \d+|^\s*\d+\.(?= )",  # the lesson's number, and a list's
    r"(?i)\b(?:lesson|question|case)\s+\d+(?:\s+to\s+\d\d\b)?",
    r"(?i)\b(?:lessons|questions|cases)\s+\d+(?:(?:, | and | or | to |–)\d+)*",
    r"(?<![\w.,])0\d(?:(?:, | and | to )[01]\d)*(?!\d|\.\d)",  # only lessons are numbered 00 to 09
    r"\b\d+(?:-\d+){2,}\b|`\(\d+,(?: \d+,?)*\)`",  # shapes
    r"\b\d{3}0s\b",  # decades
    r"(?:\b10(?=\^))?[_^](?:\{[^{}]*\}|\d(?!\d\d))",
    r"\\[a-zA-Z]+",
]


def numbers(text):
    """The numbers in a text, spelt without thousands separators and with a plain minus."""
    found = NUMBER.findall(text.replace("−", "-").replace("{,}", ","))
    return [re.sub("[,_]", "", number) for number in found]


def prose_numbers(text):
    text = re.sub(r"\\[td]?frac(\d)(\d?)", r" \1 \2 ", text)
    for pattern in NOT_MEASUREMENTS:
        text = re.sub(pattern, " ", text)
    return [number for number in numbers(text) if number.lstrip("-") not in ("0", "1", "2")]


def evidence(cell):
    """The numbers that a reader sees a code cell print or use."""
    found = set()
    if "hide-input" not in cell.metadata.get("tags", []):
        found.update(numbers(cell.source))
        found.update([number.removesuffix(".0") for number in found])
    for output in cell.outputs:
        if "figure" not in output.get("metadata", {}):
            found.update(
                numbers(output.get("text") or output.get("data", {}).get("text/plain", ""))
            )
    return found


def claims(cell):
    """The numbers on a cell's slide, and those with decimals in its figures' words."""
    slide = cell.metadata.get("slide", {})
    found = prose_numbers(slide.get("title", "")) + prose_numbers(slide.get("text", ""))
    for output in cell.get("outputs", []):
        figure = output.get("metadata", {}).get("figure", {})
        words = f"{figure.get('caption', '')}\n{figure.get('alt', '')}"
        found += [number for number in prose_numbers(words) if "." in number]
    return found


def faults(lesson):
    headings, shown, stated = [OPENING], defaultdict(set), []
    for cell in lesson.cells:
        in_cell = []
        if cell.cell_type == "code":
            shown[len(headings) - 1] |= evidence(cell)
        elif worked := CODE_BLOCK.findall(cell.source):
            printed = set(numbers(" ".join(worked)))
            said = prose_numbers(CODE_BLOCK.sub(" ", cell.source))
            in_cell = [(0, number) for number in said if number not in printed]
        else:
            for part in re.split(r"(?m)^(?=## )", cell.source):
                if part.startswith("## "):
                    headings.append(part.splitlines()[0][3:].strip().lower())
                in_cell += [(len(headings) - 1, number) for number in prose_numbers(part)]
        stated.append(in_cell + [(len(headings) - 1, number) for number in claims(cell)])

    everywhere, found = set().union(*shown.values()), []
    for cell, in_cell in zip(lesson.cells, stated, strict=True):
        given = {n for entry in cell.metadata.get("given", []) for n in numbers(str(entry))}
        missing = []
        for section, number in in_cell:
            heading = headings[section]
            free = heading in SEE_THE_WHOLE_LESSON or "question" in cell.metadata.get("tags", [])
            near = everywhere if free else shown[section] | shown[section - 1]
            if heading not in UNCHECKED_SECTIONS and number not in near | given:
                missing.append(number)
        start = " ".join(cell.source.split()[:8])
        if missing:
            found.append(f'{", ".join(dict.fromkeys(missing))} not shown nearby: "{start}"')
        if unused := sorted(given - {number for _, number in in_cell}):
            found.append(f'{", ".join(unused)} given but not used: "{start}"')
    return found


def test_numbers_in_prose_are_shown_by_a_cell(lesson):
    if found := faults(lesson):
        pytest.fail("\n".join(found), pytrace=False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from 135.7 to −16.9.", ["135.7", "-16.9"]),
        ("3,000 lb, 95% and $10{,}000$", ["3000", "95", "10000"]),
        (r"$y - 0.5$, $3\times4$, $\tfrac14$", ["0.5", "3", "4", "4"]),
        ("rows 3-5 of 1.0, and 0.05", ["3", "5", "1.0", "0.05"]),
        ("Lessons 09, 10 and 11, lesson 10 and **Question 3.** Case 4", []),
        ("| 09, 10, 11 | 12 |", ["12"]),
        ("in lesson 10, 37 rows", ["37"]),
        (r"$x_3^4 e^{-30} 10^{-6}$ in 1-12-1, `(3, 4)` and float64", []),
        ("[11 · Your data](11_your_own_data.ipynb), 0, −1 and 2", []),
    ],
)
def test_which_numbers_count(text, expected):
    assert prose_numbers(text) == expected


def printing(text):
    return new_code_cell("report()", outputs=[new_output("stream", text=text)])


def drawing(alt):
    figure = new_output("display_data", {"text/plain": alt}, metadata={"figure": {"alt": alt}})
    return new_code_cell("draw()", outputs=[figure])


def saying(text, **metadata):
    return new_markdown_cell(text, metadata=metadata)


@pytest.mark.parametrize(
    ("cells", "wrong"),
    [
        ([printing("9.4"), saying("It is 9.4.")], []),
        ([printing("9.45 19.4 -9.4"), saying("It is 9.4.")], ["9.4"]),
        ([printing("9.4"), saying("## B\nIt is 9.4.")], []),
        ([printing("9.4"), saying("## B"), saying("## C\nIt is 9.4.")], ["9.4"]),
        ([saying("It is 9.4.\n## B"), printing("9.4")], ["9.4"]),
        ([printing("9.4"), saying("## B"), saying("## Summary\nIt is 9.4.")], []),
        ([new_code_cell("n = 10_000"), saying("10,000 rows")], []),
        ([new_code_cell("n = 30", metadata={"tags": ["hide-input"]}), saying("30 rows")], ["30"]),
        ([drawing("30 rows"), saying("30 rows")], ["30"]),
        ([drawing("It ends at 0.25")], ["0.25"]),
        ([saying("Guess.", slide={"title": "Why?", "text": "It is 7."})], ["7"]),
        ([saying("3 and 4 make 7", given=["3", "4", "8"])], ["7", "8"]),
        ([saying("## Homework\nTry 500.")], []),
        ([saying("```text\n0.3\n```\n0.3 and 0.4")], ["0.4"]),
    ],
)
def test_which_numbers_are_faults(cells, wrong):
    lesson = new_notebook(cells=[saying("# Title"), saying("## A"), *cells])
    assert [fault.split()[0] for fault in faults(lesson)] == wrong
