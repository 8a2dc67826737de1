import io

import pytest
from openpyxl import load_workbook

from cardkit import CardkitError
from cardkit.classroom.gradebook import add_column, write_csv
from cardkit.classroom.roster import Person
from tests.classroom.lists import BLACKBOARD, CANVAS, GOOGLE, MOODLE, rows_of, saved, workbook

MARKS = [
    (Person("0043", "Kim Lee", "kl1@school.example"), 87.5),
    (Person("0042", "Renée Brontë", "rb@school.example"), 100.0),
]


def test_canvas_gains_a_column_and_loses_nothing():
    book = add_column(CANVAS, "Week 1", [*MARKS, (Person("5", "Ada King"), 3.0)])
    rows = rows_of(book.content)
    assert [row[:-1] for row in rows] == rows_of(CANVAS)
    assert [row[-1] for row in rows] == ["Week 1", "", "100", "100", "87.5", "", ""]
    assert book.unmatched == ["Ada King"]


def test_a_second_export_fills_the_same_column():
    rows = rows_of(add_column(CANVAS, "Quiz", [MARKS[0], (MARKS[1][0], None)]).content)
    assert len(rows[0]) == len(rows_of(CANVAS)[0])
    assert [row[5] for row in rows[3:5]] == ["7.50", "87.5"]


def test_moodle_leaves_out_its_stamp():
    rows = rows_of(add_column(MOODLE, "Week 1", MARKS).content)
    assert [row[-2:] for row in rows] == [["Quiz (Real)", "Week 1"], ["-", "100"], ["-", "87.5"]]


def test_blackboard_stays_tab_separated_utf_16():
    book = add_column(BLACKBOARD, "Week 1", MARKS)
    assert book.suffix == ".xls"
    assert [(row[2], row[-1]) for row in rows_of(book.content, "utf-16", "\t")] == [
        ("Username", "Week 1 [Total Pts: 100 Score]"),
        ("rb", "100"),
        ("kl1", "87.5"),
    ]


def test_google_is_matched_by_email():
    rows = rows_of(add_column(GOOGLE, "Week 1", MARKS).content)
    assert [row[-1] for row in rows] == ["Week 1", "", "100", "100", "87.5"]


def test_semicolons_go_with_a_decimal_comma():
    book = add_column(b"Name;ID\nKim Lee;0043\n", "Week 1", MARKS)
    assert rows_of(book.content, delimiter=";")[1] == ["Kim Lee", "0043", "87,5"]


def test_text_is_never_a_formula():
    assert rows_of(write_csv([["=1+1", "@x", "-2+3", " +A1", "-1.5", "-", 2.0]])) == [
        ["'=1+1", "'@x", "'-2+3", "' +A1", "-1.5", "-", "2"]
    ]
    book = workbook([["Name", "ID"], ["=Kim", "0043"]])
    book.active["A2"].data_type = "s"
    tab = load_workbook(io.BytesIO(add_column(saved(book), "=Week", MARKS).content)).active
    assert [(tab[at].value, tab[at].data_type) for at in ("A2", "C1", "C2")] == [
        ("=Kim", "s"),
        ("=Week", "s"),
        (87.5, "n"),
    ]


@pytest.mark.parametrize(
    ("content", "title", "cause"),
    [(b"Kim Lee", "W", "no header"), (b"Name\nAda King", "W", "None of these"), (CANVAS, "ID", "who is who")],
)
def test_a_gradebook_that_cannot_take_the_marks(content, title, cause):
    with pytest.raises(CardkitError, match=cause):
        add_column(content, title, MARKS)
