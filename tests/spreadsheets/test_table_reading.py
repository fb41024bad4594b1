"""Ordinary files give the clean table, and unclear ones say what would settle them."""

import csv
import datetime
import io
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from nncourse import datasets, fit_table, read_table
from nncourse.spreadsheets import limits
from nncourse.spreadsheets.numerals import numerals, readings

PENGUINS = datasets.path("penguins").read_text(encoding="utf-8").replace("Adelie", "Adélie")
HEADER, *BODY = ROWS = list(csv.reader(PENGUINS.splitlines()))
EMPTY = [""] * len(HEADER)


def as_csv(rows, sep=",", end="\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=sep, lineterminator=end, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def restyled(change):
    return [HEADER, *([change(cell) for cell in row] for row in BODY)]


def grouped(thousands, decimal):
    marks = str.maketrans({",": thousands, ".": decimal})
    return restyled(lambda c: f"{float(c):,g}".translate(marks) if c[:1].isdigit() else c)


def with_gaps(marker):
    return restyled(lambda cell: cell or marker)


TYPED = restyled(lambda cell: float(cell) if cell[:1].isdigit() else cell or None)
FORMS = {
    "semicolons": as_csv(ROWS, ";"),
    "tabs": as_csv(ROWS, "\t"),
    "bars": as_csv(ROWS, "|"),
    "decimal commas": as_csv(grouped("", ","), ";"),
    "quoted decimal commas": as_csv(grouped("", ",")),
    "thousands commas": as_csv(grouped(",", ".")),
    "thousands points": as_csv(grouped(".", ","), ";"),
    "thousands spaces": as_csv(grouped("\u202f", ","), "\t"),
    "thousands apostrophes": as_csv(grouped("'", "."), ";"),
    "BOM": PENGUINS.encode("utf-8-sig"),
    "Latin-1": PENGUINS.encode("latin-1"),
    "UTF-16": as_csv(ROWS, "\t", "\r\n").encode("utf-16"),
    "detached accents": PENGUINS.replace("é", "e\u0301"),
    "CRLF": as_csv(ROWS, end="\r\n"),
    "CR": as_csv(ROWS, end="\r"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "separator hint": "sep=;\n" + as_csv(ROWS, ";"),
    "title": "Penguins, Palmer Station, 2007\n\n" + PENGUINS,
    "padded title": as_csv([["Penguins", *EMPTY[1:]], EMPTY, *ROWS]),
    "export details": "Exported;2024-01-31\nRows;344\n" + as_csv(ROWS, ";"),
    "group names": as_csv([["Who", "Who", *["Size"] * 4, "Who", "When"], *ROWS]),
    "units": as_csv([HEADER, ["", "", "mm", "mm", "mm", "g", "", ""], *BODY]),
    "second part": as_csv([*ROWS[:99], EMPTY, ["Part two", *EMPTY[1:]], HEADER, *ROWS[99:]]),
    "totals": as_csv([*ROWS, ["Total", "", "", "", "", "1437000", "", ""]]),
    "footnote": PENGUINS + "\nSource: Palmer Station\n",
    "empty rows and columns": as_csv([["", *r[:3], "", *r[3:], ""] for r in [EMPTY, *ROWS, EMPTY]]),
    "padding": as_csv([[f" {cell}\xa0 " for cell in row] for row in ROWS]),
    "question marks": as_csv(with_gaps("?")),
    "NA": as_csv(with_gaps("NA")),
    "xlsx": as_xlsx(data=TYPED),
    "xlsx of text": as_xlsx(data=grouped(".", ",")),
    "xlsx, dressed": as_xlsx(notes=[["Read me"]], data=[["Penguins"], [], *TYPED]),
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


@pytest.fixture(scope="module")
def clean():
    return pd.read_csv(io.StringIO(PENGUINS))


def notes(table):
    return " ".join(table.attrs["notes"])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(read, clean, form):
    pd.testing.assert_frame_equal(read(FORMS[form]), clean, check_exact=True)


def test_a_file_without_a_header_keeps_its_first_row_and_its_score(read, clean):
    table = read(as_csv(grouped(".", ",")[1:], ";"))
    assert "header=1" in notes(table)
    pd.testing.assert_frame_equal(table.set_axis(HEADER, axis=1), clean)
    assert fit_table(table, "column_6").score == fit_table(clean, "body_mass").score


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("land,2019,2020\nPeru,1.5,2\nChad,3,4\nMali,5,6", ["land", "2019", "2020"], 3),
        ("0,1,2,label\n5,3,9,a\n4,4,1,b\n7,1,1,a", ["0", "1", "2", "label"], 3),
        ("cap,smell\n" + "flat,none\nbell,foul\nflat,foul\n" * 3, ["cap", "smell"], 9),
        ("flat,none\nbell,foul\nflat,foul\n" * 3, ["column_1", "column_2"], 9),
        ("name,town\nAnn,Leeds\nBob,York", ["name", "town"], 2),
        ("name,age\nAnn,unknown\nBob,3\nCy,4\nDi,5", ["name", "age"], 4),
        ("name,age,size\nAnn,1,2\nBob,3,4\nCy,5,6\nZoe,,", ["name", "age", "size"], 4),
        ("firm,sales\nBP,10\nShell,20\nEni,35\nTotal,41", ["firm", "sales"], 4),
        ("1,,,\n2,3,4,5\n6,7,8,9\n1,2,3,4", [f"column_{n}" for n in (1, 2, 3, 4)], 4),
        (",a,a\n0,1,2\n1,3,4", ["column_1", "a", "a_3"], 2),
        ("a,b\n1,2", ["a", "b"], 1),
        (",0,1\n0,1.5,2.5\n1,3.5,4.5", ["column_1", "0", "1"], 2),
        ("grade,year\nGood,2019\nAverage,2020\nPoor,2021\nAverage,2022", ["grade", "year"], 4),
        ("a,b,c\n,,3\n,,4", ["a", "b", "c"], 2),
        ("a,b,c\nx,1,2\ny,3,4\nx,5,1\nx,1,1\ny,1,1\nx,2,2\nz,,\ny,7,8", ["a", "b", "c"], 8),
        ("a,b\n?,?\n1,2\n3,4", ["a", "b"], 3),
        ("name,kids\nAnn,nil\nBob,1\nCy,2\nDi,1\nEd,4", ["name", "kids"], 5),
        ("name,kids\nAnn,None\nBob,1\nCy,2\nDi,1\nEd,4", ["name", "kids"], 5),
        ("shop,2024-01-01\nUK,70\nFR,71\nDE,75\nIT,73", ["shop", "2024-01-01"], 4),
        ("sex,n\n" + "men,1\nwomen,2\nTotal,3\n" * 3, ["sex", "n"], 9),
        ("a,b,c\nAl,1,2\nBo,3,4\nCy,5,1\nEd Ng (starts in May),,", ["a", "b", "c"], 4),
        ("name,n\n" + "Al,1\nBo,90\nCy,80\n" * 9 + "Max,9\nTotal,1548", ["name", "n"], 28),
        ("a,b,c\nUp,96,0\nJaws,124,1\nTotal Recall,113,1\nRan,162,0", ["a", "b", "c"], 4),
        ("film,n\nUp,10\nJaws,20\nTotal Recall,17\nRan,5", ["film", "n"], 4),
        ("grade,year\nGood,2019\nFair,2020\nPoor,2021\nAverage,2022", ["grade", "year"], 4),
    ],
)
def test_no_row_is_mistaken_for_a_header_or_a_remark(read, text, names, rows):
    table = read(text)
    assert (list(table), len(table)) == (names, rows)


def test_a_late_row_with_only_its_label_is_data(read):
    rows = [f"{'early' if n < 250 else 'late'},{n},1" for n in range(300)]
    assert len(read("\n".join(["kind,a,b", *rows, "late,,"]))) == 301


def test_header_overrides_the_guess(read):
    assert list(read("10,20\n1,2\n3,4", header=1)) == ["10", "20"]
    assert len(read("a,b\nc,d\ne,f", header=False)) == 3


def test_whatever_is_skipped_or_changed_is_said_once(read, capsys):
    table = read("My shop\nprice,size,sold\n$5,1,NA\n$6,two,3\n$7,3,4\n$8,4\nprice,size,sold\n")
    assert table["price"].tolist() == [5, 6, 7, 8]
    printed, errors = capsys.readouterr()
    assert errors == ""
    for said in ("line 1", "line 7", "line 6", "unit '$'", "holds 'two'", "'NA'"):
        assert notes(table).count(said) == printed.count(said) == 1


def test_a_clean_file_is_read_without_a_word(read, capsys):
    assert read(PENGUINS).attrs["notes"] == []
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["−3", "(4.5)", "6-", "+1e3", ".5", "１２"], [-3, -4.5, -6, 1000, 0.5, 12]),
        (["$1,200.50", "-$3", "4"], [1200.5, -3, 4]),
        (["12 kg", "13kg", "14 kg", "15"], [12, 13, 14, 15]),
        ([" $1.50 ", " $(2.00)", " $-   ", "$  4.00"], [1.5, -2, 0, 4]),
        (["1,50 €", "-   €", "(2,00 €)"], [1.5, 0, -2]),
        (["R$ 1.201,50", "R$ 3,00"], [1201.5, 3]),
        (["0"] * 26 + ["$2.00", "$3.20"], [0] * 26 + [2, 3.2]),
        (["1 year", "2 years", "15 years"], [1, 2, 15]),
        (["1", "unknown", "n.d.", "2"], [1, np.nan, np.nan, 2]),
        (["1,5", "2.5", "1,23,456"], [1.5, 2.5, 123456]),
        (["1", "-", "-", "2"], [1, np.nan, np.nan, 2]),
        (["1", "2", "-inf"], [1, 2, -np.inf]),
    ],
)
def test_numbers_as_people_type_them(read, cells, expected):
    table = read(as_csv([["name", "n"], *enumerate(cells)], ";"))
    np.testing.assert_array_equal(table["n"], expected)


@pytest.mark.parametrize(
    "cells",
    [
        ["02134", "10001", "94110"],
        ["12345678901234567890", "12345678901234567891"],
        ["None", "Na", "mild"],
        ["1st", "2nd", "3rd"],
        ["1-5", "6-10", "11-15"],
        ["1.2.3", "1.10.4"],
        ["08:30", "27:00:00"],
        ["1970 Q1", "1971 Q1"],
    ],
)
def test_codes_and_labels_stay_as_typed(read, cells):
    assert read(as_csv([["n", "code"], *enumerate(cells)]))["code"].tolist() == cells


def test_categories_keeps_what_would_be_a_gap_or_a_stray_word(read):
    table = read("land,rooms\nNA,1\nEU,2\nEU,5+\nNA,2", categories=["Land", "rooms"])
    assert table.to_numpy().tolist() == [["NA", "1"], ["EU", "2"], ["EU", "5+"], ["NA", "2"]]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=8),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_amounts_survive_every_convention(cents, marks):
    written = [f"{c / 100:,.2f}".translate(str.maketrans(",.", marks)) for c in cents]
    assert numerals(pd.Series(written)).values(None).tolist() == [c / 100 for c in cents]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text("0019.-+e", max_size=6) | st.floats().map(repr), min_size=1, max_size=3))
def test_the_shortcut_agrees_with_the_full_reading(cells):
    for place, mark in enumerate(".,"):
        typed = [cell.replace(".", mark) for cell in [*cells, "0.5"]]
        found = numerals(pd.Series(typed, dtype=object))
        values = (found.point, found.comma)[place][found.codes]
        np.testing.assert_array_equal(values, [readings(cell)[place] for cell in typed])


def test_an_unclear_decimal_mark_is_refused_until_settled(read):
    text = "a;b\n1;1,234\n2;5,678"
    with pytest.raises(ValueError, match=r"'1,234' in column 'b' could be 1234 or 1.234.*decimal="):
        read(text)
    assert read(text, decimal=".")["b"].tolist() == [1234, 5678]
    assert read(text, decimal=",")["b"].tolist() == [1.234, 5.678]


def test_one_mistyped_number_does_not_rescale_its_column(read):
    table = read('a,b\n0.5,"12,000"\n1.5,"3,500"\n2.5,"4,50"')
    assert table["b"].tolist() == [12000, 3500, 4.5]
    assert "It was read as 12000" in notes(table)


def test_a_number_far_down_another_column_settles_the_decimal_mark(read):
    text = "a,b\n" + '"1,234",2\n' * 300 + '"1,234","0,5"'
    assert read(text)["a"][0] == 1.234


@pytest.mark.parametrize(
    "dates",
    ["01/12/2017;13/12/2017", "12/1/2017;12/13/2017", "2017-12-01;2017-12-13"]
    + ["01.12.2017;13.12.2017", "1 Dec 2017;December 13, 2017"],
)
def test_dates(read, dates):
    table = read(as_csv([["n", "day"], *enumerate(dates.split(";"))]))
    assert table["day"].tolist() == [pd.Timestamp(2017, 12, 1), pd.Timestamp(2017, 12, 13)]


def test_unclear_or_impossible_dates_stay_text(read):
    text = "n,day\n1,01/02/2024\n2,03/04/2024"
    assert read(text)["day"][0] == "01/02/2024"
    assert "dayfirst=" in notes(read(text))
    assert read(text, dayfirst=True)["day"][0] == pd.Timestamp(2024, 2, 1)
    assert read(text, dayfirst=False)["day"][0] == pd.Timestamp(2024, 1, 2)
    assert "do not exist" in notes(read(text + "\n3,01/13/2024", dayfirst=True))
    assert "count of days" in notes(read("n,date\n1,45306\n2,45310"))


def test_a_workbook_keeps_its_own_numbers_and_dates_and_names_other_sheets(read):
    day = datetime.datetime(2024, 2, 1)
    book = as_xlsx(big=[["n", "day"], [1.234, day], [5.678, day]], small=[["a", "b"], [1, 2]])
    assert read(book).to_numpy().tolist() == [[1.234, day], [5.678, day]]
    assert "'small', pass sheet=" in notes(read(book))
    assert list(read(book, sheet="small")) == ["a", "b"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("cells", [["€", "€€", "€€€"], ["“x”", "‘y’", "…"], ["é", "çà", "Ééèêë"]])
def test_text_that_is_full_of_accents_or_symbols(read, cells, encoding):
    text = as_csv([["n", "price €"], *enumerate(cells)])
    assert read(text.encode(encoding))["price €"].tolist() == cells


def test_one_column_of_decimal_commas_is_not_cut_in_two(read):
    assert read("height\n1,5\n2,25\n3").to_dict("list") == {"height": [1.5, 2.25, 3]}


def test_na_is_a_label_only_among_other_codes(read):
    table = read("region,paid,sex\nNA,YES,M\nEU,NA,F\nAPAC,NO,NA")
    assert table.isna().sum().tolist() == [0, 1, 1]


def test_another_encoding_can_be_named(read):
    assert read("n,town\n1,Москва".encode("cp1251"), encoding="cp1251")["town"][0] == "Москва"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        ("a,b\n", {}, "no rows of data"),
        ("a,b\n1,2\n3,4\n1,234,5\n6,7", {}, "Line 4 has more cells"),
        ("a,b\n" + "1,2\n" * 300 + "1,2,3,4,5,6,7", {}, "Line 302 has more cells"),
        ("a,b,\n1,2,\n3,4,\n1,234,5,6\n6,7,", {}, "Line 4 has more cells"),
        ("name,price\nAnn,1,50\nBob,2,75\nCy,3,10", {}, "Line 2 has more cells"),
        ('a,b\n"two\nlines",2\n3,4\n1,234,5\n6,7', {}, "Line 5 has more cells"),
        ('a,b\n1,"open\n2,x\n3,"y, z"\n4,w', {}, "Line 2 opens a quotation mark"),
        ('a,b\n1,2\n3,"four\n5,6\n7,8', {}, "Line 3 opens a quotation mark"),
        (bytes(range(256)) * 4, {}, "encoding="),
        (b"PK\x03\x04 and no more", {}, "save it as xlsx or CSV"),
        (as_xlsx(data=[["a"], [1]]), {"sheet": "date"}, "Choose from 'data'"),
        ("a,b\n1,2", {"encoding": "klingon"}, "cannot be read as 'klingon'"),
        ("a,b\n1,2", {"header": 7}, "counting from 1"),
        ("a,b\n1,2", {"header": 0}, "counting from 1"),
        ("a,b\n1,2", {"sep": "tab"}, "one character"),
        ("a,b\n1,2", {"decimal": "comma"}, "decimal is"),
        ("1," * 1500 + "1", {}, "limit of 1,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_bad_files_name_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere.csv.*Check the spelling"):
        read_table(tmp_path / "nowhere.csv")


@pytest.mark.parametrize(("counted", "most"), [("rows", 1500), ("cells", 3000), ("megabytes", 0)])
def test_a_file_past_a_limit_is_refused(read, monkeypatch, counted, most):
    monkeypatch.setitem(limits.LIMITS, counted, (most, ""))
    with pytest.raises(ValueError, match=f"limit of {most:,} {counted}"):
        read("a,b\n" + "1,2\n" * 1600)


def test_choices_in_a_comma_separated_file_are_text_and_settle_no_decimal_mark(read):
    text = 'choices,weight\n"1,2",1.250\n"2,3",2.500\n1,3.125'
    table = read(text)
    assert table.to_dict("list") == {"choices": ["1,2", "2,3", "1"], "weight": [1.25, 2.5, 3.125]}
    assert 'decimal=","' in notes(table)
    assert read(text, decimal=",")["choices"].tolist() == [1.2, 2.3, 1]


@pytest.mark.parametrize("names", ["400,410,420,label", "400,410,425,label", "900,850,800,750"])
def test_numbers_can_name_columns(read, names):
    random = np.random.default_rng(0)
    last = ["a", "b"] if "label" in names else [0.5, 0.25]
    rows = [[*random.random(3).round(2), last[n % 2]] for n in range(20)]
    table = read(names + "\n" + as_csv(rows))
    assert (list(table), len(table)) == (names.split(","), 20)


@pytest.mark.parametrize("first", ["unknown,refused,?", "declined,withheld,absent"])
def test_a_first_record_of_words_is_no_row_of_units(read, first):
    assert len(read(f"age,income,size\n{first}\n" + "31,2000,4\n45,1500,2\n" * 5)) == 11


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "3", "4", "5+"],
        ["<0.7", "1.2", "3.4"],
        ["1", "two", "3"],
        ["12 kg", "13 kg", "300 g"],
        ["0.5", "0.25", "10%"],
        ["2M", "5M", "8M"],
        ["100+", "1,000+"],
        ["1h 5m", "2h 35m"],
    ],
)
def test_amounts_in_doubt_stay_as_typed_with_a_note(read, cells):
    table = read(as_csv([["n", "size"], *enumerate(cells)]))
    assert table["size"].tolist() == cells
    assert "'size' looks like amounts" in notes(table)


def test_missing_names_what_stands_for_no_value(read):
    table = read("a,b\n1,-999\nlost,4\n3,5", missing=["lost", -999])
    np.testing.assert_array_equal(table, [[1, np.nan], [np.nan, 4], [3, 5]])


@pytest.mark.parametrize("sep", [None, " ", r"\s+"])
def test_columns_aligned_with_spaces(read, sep):
    rows = [[10 + 1.5 * n, n * 7 % 11, 2 + n / 4] for n in range(24)]
    text = "speed   load   wear \n" + "".join(f"{a:6}{b:5}    {c:<7}\n" for a, b, c in rows)
    table = read(text, sep=sep)
    assert (list(table), table.to_numpy().tolist()) == (["speed", "load", "wear"], rows)


@pytest.mark.parametrize(
    "text",
    [
        "; a remark\n\nw,h\n\n" + "elm,1.5,9\noak,2.5,8\n" * 12,
        '"w" "h"\n' + "".join(f'"{n}" 1.5 9\n' for n in range(1, 25)),
        '"w","h"\n' + "".join(f'"{n}",1.5,9\n' for n in range(1, 25)),
    ],
    ids=["by hand", "R", "R with commas"],
)
def test_a_header_one_name_short_leaves_the_first_column_unnamed(read, text):
    table = read(text)
    assert (list(table), len(table), table["w"][0]) == (["column_1", "w", "h"], 24, 1.5)


def test_a_stray_quotation_mark_swallows_no_rows(read):
    remarks = {5: '"Best ever', 20: '12"'}
    with pytest.raises(ValueError, match="Line 7 opens a quotation mark"):
        read("n\tremark\tstars\n" + "".join(f"{n}\t{remarks.get(n, 'ok')}\t3\n" for n in range(30)))
    assert read('n,remark\n1,"two\nlines"\n2,ok')["remark"].tolist() == ["two\nlines", "ok"]


@pytest.mark.parametrize("label", ["Total sales", "Gesamt", ""])
@pytest.mark.parametrize("labelled", [True, False])
def test_a_last_row_of_sums_is_skipped_whatever_its_label(read, label, labelled):
    numbers = np.random.default_rng(0).integers(1, 99, (30, 2))
    rows = [["shop", "a", "b"], *([f"s{n}", *row] for n, row in enumerate(numbers))]
    table = read(as_csv(row[not labelled :] for row in [*rows, [label, *numbers.sum(axis=0)]]))
    assert len(table) == 30
    assert "line 32 (totals)" in notes(table)


def test_sums_of_three_rows_take_two_columns_to_prove(read):
    assert len(read("shop,a,b\nx,12,7\ny,31,40\nz,8,22\n,51,69\n")) == 3
    assert len(read("shop,a\nx,1\ny,2\nz,3\nw,6\n")) == 4


def test_every_line_that_describes_the_columns_is_skipped(read):
    head = [
        ["Q1", "Q2", "Q3"],
        ["What is your age?", "How likely are you to return?", "Where do you live?"],
        [f'{{"ImportId":"QID{n}"}}' for n in (1, 2, 3)],
    ]
    body = [[20 + n, n % 5, "town" if n % 3 else "city"] for n in range(12)]
    table = read(as_csv([*head, *body]))
    assert list(table) == head[0] and table.to_numpy().tolist() == body
    assert "lines 2" in notes(table)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 10_000), st.integers(3, 30), st.sampled_from(",;\t"))
def test_no_row_of_a_plain_table_is_lost(tmp_path_factory, seed, rows, sep):
    table = pd.DataFrame(np.random.default_rng(seed).integers(0, 50, (rows, 3)), columns=[*"abc"])
    path = tmp_path_factory.mktemp("plain") / "table.csv"
    table.to_csv(path, sep=sep, index=False)
    pd.testing.assert_frame_equal(read_table(path), table)


def test_a_hidden_sheet_is_passed_over(read):
    book, file = load_workbook(io.BytesIO(as_xlsx(old=TYPED, new=TYPED[:9]))), io.BytesIO()
    book["old"].sheet_state = "hidden"
    book.save(file)
    assert (len(read(file.getvalue())), len(read(file.getvalue(), sheet="old"))) == (8, len(BODY))


def test_a_merged_cell_belongs_to_every_row_that_it_spans(read):
    rows = [["shop", "sold"], [None, "kg"], ["Leeds", 1], [None, 2], [None, 7], ["York", 4]]
    book, file = load_workbook(io.BytesIO(as_xlsx(data=[*rows, [None, 5]]))), io.BytesIO()
    book["data"].merge_cells("A1:A2")
    book["data"].merge_cells("A3:A5")
    book.save(file)
    table = read(file.getvalue()).fillna("a gap")
    assert table["shop"].tolist() == ["Leeds", "Leeds", "Leeds", "York", "a gap"]
    assert table["sold"].tolist() == [1, 2, 7, 4, 5]


def test_a_workbooks_errors_are_gaps_and_its_truth_values_are_labels(read):
    table = read(as_xlsx(data=[["a", "b"], [1, True], ["#DIV/0!", False], [3, True]]))
    assert table["a"].isna().tolist() == [False, True, False] and "#DIV/0!" in notes(table)
    assert table["b"].tolist() == ["TRUE", "FALSE", "TRUE"]


def test_formulas_without_a_saved_value_are_refused(read):
    with pytest.raises(ValueError, match="formula in cell B2 has no saved value"):
        read(as_xlsx(data=[["a", "b"], [1, "=A2*2"], [2, "=A3*2"]]))


@pytest.mark.parametrize("part", ["sheet1.xml", "workbook.xml", "styles.xml"])
def test_a_damaged_workbook_is_called_so(read, part):
    whole, file = zipfile.ZipFile(io.BytesIO(FORMS["xlsx"])), io.BytesIO()
    with zipfile.ZipFile(file, "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name)[: -200 if name.endswith(part) else None])
    with pytest.raises(ValueError, match="damaged"):
        read(file.getvalue())


def test_too_many_rows_are_refused_before_any_is_parsed(read):
    content = b"a,b\n" + b"1.5,2.5\n" * 2_000_000
    tracemalloc.start()
    with pytest.raises(ValueError, match="limit of 1,000,000 rows"):
        read(content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * len(content)


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n-,-\n1,2\n3,4\n5,7\n",
        "a,b\nmbar,degC\n1,2\n3,4\n5,7\n",
        "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n| 5 | 7 |\n",
        "a,b\n1,2\n3,4\n5,7\n\nSource: a survey\n",
        "a,b\n1,2\n3,4,,,,,,\n5,7\n",
        "a,b\n1,2\n3,4\n5,7\n" + ",\n" * 1_048_572,
    ],
    ids=["dashes", "units", "Markdown", "footnote", "spare commas", "a whole sheet's empty rows"],
)
def test_what_surrounds_two_columns_is_no_data(read, text):
    assert read(text).to_dict("list") == {"a": [1, 3, 5], "b": [2, 4, 7]}


SHOPS = [[f"Shop {n}", n * 7 % 19 + 1, n * 13 % 31 + 20] for n in range(30)]
_, STAFF, SALES = zip(*SHOPS, strict=True)
TOTAL, MEAN = ["Total", sum(STAFF), sum(SALES)], ["Mean", np.mean(STAFF), np.mean(SALES)]


@pytest.mark.parametrize("save", [as_csv, lambda rows: as_xlsx(data=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize(
    "tail",
    [
        [TOTAL, ["", "", ""], ["Checked", "", ""]],
        [TOTAL, MEAN],
        [["Max", max(STAFF), max(SALES)], MEAN, ["SD", np.std(STAFF), np.std(SALES)]],
        [["Source: till", "", ""]],
        [["Overall average", *MEAN[1:]]],
        [["(30 rows)"]],
    ],
    ids=["total and footnote", "total and mean", "statistics", "footnote", "mean", "count"],
)
def test_whatever_sums_up_the_table_is_no_data(read, save, tail):
    assert read(save([["shop", "staff", "sales"], *SHOPS, *tail])).to_numpy().tolist() == SHOPS


@pytest.mark.parametrize("label", ["{} Total", "Subtotal"])
def test_subtotals_are_no_data(read, label):
    rows = [["shop", "staff", "sales"]]
    for region, shops in {"North": SHOPS[:9], "East": SHOPS[9:10], "South": SHOPS[10:]}.items():
        rows += [*shops, [label.format(region), *np.sum([shop[1:] for shop in shops], axis=0)]]
    assert read(as_csv([*rows, ["Grand Total", *TOTAL[1:]]])).to_numpy().tolist() == SHOPS


def test_names_that_recur_are_joined_to_their_groups(read):
    head = [["Name", "Before", "", "After", ""], ["", "weight", "bp", "weight", "bp"]]
    table = read(as_csv([*head, *([f"P{n}", 70 + n, 120, 68 + n, 118] for n in range(6))]))
    assert list(table) == ["Name", "Before weight", "Before bp", "After weight", "After bp"]
    assert len(table) == 6


@pytest.mark.parametrize(
    ("above", "names", "below"),
    [
        ("TOA5,Hill,CR1,12,v3,met,56\nsite,volts,rain\nID,V,mm\n", ["site", "volts", "rain"], ""),
        (
            "Table 7\nRain\nBy site\nsite,volts,rain\n",
            ["site", "volts", "rain"],
            "___\n© Us\nMay\n",
        ),
        ("site,volts,rain\n", ["site", "volts", "rain"], "Total: all sites,51,69\n"),
        ("site,n,cost\n", ["site", "n", "cost"], "Subtotal,,69\nVAT,,13.8\nTotal,,82.8\n"),
    ],
    ids=["a wider title", "more remarks than rows", "a total with a colon", "tax among totals"],
)
def test_what_surrounds_a_short_table_is_no_part_of_it(read, above, names, below):
    table = read(f"{above}x,12,7\ny,31,40\nz,8,22\n{below}")
    assert list(table) == names
    assert table.to_numpy().tolist() == [["x", 12, 7], ["y", 31, 40], ["z", 8, 22]]


def test_sparse_records_between_two_totals_of_their_own_are_kept(read):
    north = "a,1,x,10\nb,2,y,20\nc,4,z,35\nTotal north,,,65\n"
    table = read(f"shop,staff,kind,sales\n{north}d,,,40\ne,,,50\nTotal south,,,90\n")
    assert list(table["shop"]) == list("abcde")


FARM = "date,flock,eggs,feed\n" + "".join(
    f"2024-03-{day},{'AB'[day % 2]},{10 * day},{day**2}\n" for day in range(11, 20)
)


@pytest.mark.parametrize(
    ("ending", "rows"),
    [
        ("Promedio,,150,231.7\n", 9),
        ("\nApproved,J. Smith,,\n", 9),
        (",,Netto,2085\n,,MwSt,417\n,,Brutto,2502\n", 9),
        ("\nBalance,,,3480\n", 9),
        ("Later,A,260,14\n", 10),
        ("\n2024-03-20,A,,\n", 10),
    ],
)
def test_a_last_row_is_skipped_only_if_it_shows_that_it_is_no_record(read, ending, rows):
    assert len(read(FARM + ending)) == rows


def test_headings_of_sections_are_skipped_but_a_lone_name_is_a_record(read):
    red, white = "Rioja,17,21.8\nMerlot,49,28.6\n", "Soave,52,7.7\nChablis,31,32.4\n"
    assert len(read(f"wine,bottles,cost\nRED,,\n{red}\nWHITE,,\n{white}")) == 4
    assert len(read(f"wine,bottles,cost\nBarolo,,\n{red}Gavi,,\n{white}")) == 6


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name,town,gift\nAdams\nBaker,York,5\nChen,Leeds,9\nJones\nDiaz,York,7\n", 5),
        ("month,power,gas\nJuly,300,20\nAugust,310,25\nMay,280,40\n\nOctober,,\nJune,,\n", 5),
        ("test,result\nUrea,27.3\nSodium,9.9\nALT,76.4\nHDL,88.4\nTotal cholesterol,50.9\n", 5),
    ],
    ids=["names alone", "months to come", "near the mean by chance"],
)
def test_a_row_that_is_written_like_the_records_is_one(read, text, rows):
    assert len(read(text)) == rows


def test_figures_that_follow_a_mean_are_skipped_under_any_name(read):
    pupils = "name,first,second\nAl,50,60\nBo,70,90\nCy,90,75\nClass average,70,75\n"
    assert len(read(pupils + "Highest,90,90\nLowest,50,60\nn,3,3\n")) == 3
    assert "Di" in list(read(pupils + "Di,62,81\n")["name"])


def test_names_may_be_amounts_with_a_unit_that_their_columns_lack(read):
    table = read("cube,7 day,28 day,slump\nB1,21.5,33.1,80\nB2,24.2,35.0,95\nB3,22.0,38.4,70\n")
    assert list(table) == ["cube", "7 day", "28 day", "slump"] and len(table) == 3


GUESTS = "guest,reply,party\nAnn Lee,Yes,2\nBob Marsh,Yes,3\n{}Carla Diaz,No,1\nDan Roe,No,4\n{}"


@pytest.mark.parametrize(
    ("middle", "end"),
    [
        ("", "\nIan Cole,,\nMr and Mrs Thompson,,\n"),
        ("Ian Cole\nMr and Mrs Thompson\n", ""),
        ("\nIan Cole,,\n", "\nMr and Mrs Thompson,,\nEve Fox,Yes,2\n"),
    ],
    ids=["below the table", "without commas", "after empty lines"],
)
def test_a_bare_row_that_is_placed_like_a_bare_record_is_one(read, middle, end):
    assert {"Ian Cole", "Mr and Mrs Thompson"} <= set(read(GUESTS.format(middle, end))["guest"])


def test_a_skipped_remark_comes_with_a_cure_that_works(read):
    skipped = read(GUESTS.format("", "\nMr and Mrs Thompson,,\n"))
    assert len(skipped) == 4 and "put ? in its empty cells" in skipped.attrs["notes"][0]
    assert len(read(GUESTS.format("", "\nMr and Mrs Thompson,?,?\n"))) == 5


def test_a_title_as_wide_as_the_header_loses_if_it_holds_a_number(read):
    head = "TOA5,Station1,CR1000,4471\nTIMESTAMP,RECORD,AirT,RH\nTS,RN,Deg C,%\n,,Avg,Smp\n"
    table = read(head + "".join(f"2024-03-10 0{n}:00:00,{n},7.{n},40.{n}\n" for n in range(6)))
    assert list(table) == ["TIMESTAMP", "RECORD", "AirT", "RH"] and len(table) == 6


def test_a_heading_that_is_kept_in_doubt_is_named(read):
    table = read("item,count,cost\nDairy,,\nMilk,3,1.2\nButter,4,2.5\nFlour,6,1.1\n")
    assert len(table) == 4 and "Kept line 2" in table.attrs["notes"][0]


def test_the_comment_mark_before_spaced_names_is_no_name(read):
    assert list(read("# time volts\n0.0 1.02\n0.5 1.98\n1.0 3.05\n")) == ["time", "volts"]
    assert list(read("# time volts\n1 0.0 1.02\n2 0.5 1.98\n")) == ["#", "time", "volts"]


def test_a_second_row_of_names_may_repeat_the_answers_below_it(read):
    head = "id,Age,Travel,,\n,Years,Bus,Train,Bike\n"
    table = read(head + "11,34,Bus,,Bike\n14,27,,Train,\n19,52,Bus,Train,\n")
    assert list(table) == ["id", "Years", "Bus", "Train", "Bike"] and len(table) == 3


FIRST_CELLS = {
    "name": lambda n: "BCDFGHKLMNPRSTVW"[n % 16] + "aeiou"[n % 5] + "rton",
    "code": "S-{}".format,
    "number": lambda n: str(n + 101),
    "date": lambda n: f"2024-{n // 28 + 1:02}-{n % 28 + 1:02}",
}


@pytest.mark.parametrize("first", FIRST_CELLS)
@pytest.mark.parametrize("seed", range(15))
def test_no_record_is_lost_to_gaps_and_empty_lines(read, first, seed):
    rng = np.random.default_rng(seed)
    count, lines = rng.integers(10, 40), [f"{first},town,gift,visits"]
    for n in range(count):
        rest = [rng.choice(["York", "Leeds"]), f"{rng.uniform(1, 99):.1f}", str(rng.integers(30))]
        rest = [cell * (rng.random() > 0.2) for cell in rest] if rng.random() > 0.15 else [""] * 3
        line = ",".join([FIRST_CELLS[first](n), *rest])
        lines += [""] * (rng.random() < 0.15) + [line.rstrip(",") if seed % 2 else line]
    assert read("\n".join(lines)).shape == (count, 4)
