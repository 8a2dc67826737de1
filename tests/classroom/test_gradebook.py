import io

import pytest
from openpyxl import load_workbook

from cardkit import CardkitError, read_roster
from cardkit.classroom.gradebook import add_column, write_csv
from cardkit.classroom.roster import Person
from cardkit.classroom.tournament.referee import Leaderboard, Standing
from tests.classroom.lists import BLACKBOARD, CANVAS, GOOGLE, MOODLE, rows_of, saved, workbook
from tests.support import SHARED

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
    assert [row[5] for row in rows[3:5]] == ["7.50", "8.75"]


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


def reference(name, title="Week 1"):
    path = SHARED / "gradebooks" / name
    if not path.is_file():
        pytest.skip("the reference gradebooks are not here")
    return add_column(path, title, list(zip(read_roster(path), [86.7, 40.0, None], strict=False)))


def test_the_reference_columns_keep_their_points():
    book = reference("canvas-existing-10-points.csv")
    assert [row[-1] for row in rows_of(book.content)] == ["Week 1 (501)", "10.00", "8.67", "EX", "9.00"]
    assert "stays out of 10" in book.warning and "EX: 1" in book.warning
    book = reference("blackboard-existing-10-points.xls")
    assert [line.split("\t")[-1] for line in book.content.decode("utf-16").splitlines()[1:]] == [
        '"8.67"',
        '"4"',
    ]
    with pytest.raises(CardkitError, match=r"Canvas ignores.*another title"):
        reference("canvas-final-grade-title.csv", "Final Score")


def test_the_reference_moodle_and_brightspace_files():
    assert reference("moodle-semicolon.csv").content.splitlines()[1].endswith(b";50.00;86.7")
    book = reference("moodle-export.xlsx")
    assert (book.suffix, [row[-2:] for row in rows_of(book.content)]) == (
        ".csv",
        [["Course total (Real)", "Week 1"], ["-", "86.7"]],
    )
    assert rows_of(reference("moodle-german.csv").content)[0][-2:] == ["Kurs gesamt (Punkte)", "Week 1"]
    assert [row[5:] for row in rows_of(reference("brightspace.csv").content)][1:] == [
        ["86.7", "#"],
        ["40", "#"],
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'sep=;\n"Name";"ID";"Q"\n"Kim Lee";"0043";"1.50"',
            'sep=;\n"Name";"ID";"Q";"W"\n"Kim Lee";"0043";"1.50";"87.5"',
        ),
        ('Name,ID,Q\r\nKim Lee,="0043","1,5"\r\n\r\n', 'Name,ID,Q,W\r\nKim Lee,="0043","1,5","87,5"\r\n\r\n'),
        ('Name, "N"\rKim Lee, "a,""b""\nc"\r', 'Name, "N",W\rKim Lee, "a,""b""\nc",87.5\r'),
        ("Name,ID,,\nKim Lee,43,,\n=Bo,9", "Name,ID,W,\nKim Lee,43,87.5,\n'=Bo,9,"),
        ("Name,W,Sum\nKim Lee,3,=B2*2", "Name,W,Sum\nKim Lee,87.5,=B2*2"),
        ("Name,w\nKim Lee,", "Name,w\nKim Lee,87.5"),
        (
            "W (5),Section,ID,Student\n10,,,Points Possible\n,A,43,Kim Lee",
            "W (5),Section,ID,Student\n10,,,Points Possible\n8.75,A,43,Kim Lee",
        ),
        ("Name,W\nKim Lee,=1+1", "Name,W\nKim Lee,=1+1"),
        ("Name,W (2)\nKim Lee,3", "Name,W (2),W\nKim Lee,3,87.5"),
        (
            "Name,Last downloaded from this course,Q,Sum\nKim Lee,179,4,=C2\nBo,179,5,=C3",
            "Name,W,Q,Sum\nKim Lee,87.5,4,=C2\nBo,,5,=C3",
        ),
        (
            "OrgDefinedId,Name,End-of-Line Indicator\n#0043,Kim Lee,#",
            "OrgDefinedId,Name,W Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n#0043,Kim Lee,87.5,#",
        ),
        ("Name,SID,W,W - Max Points\nKim Lee,43,,8.0", "Name,SID,W,W - Max Points\nKim Lee,43,7,8.0"),
        ("Name,W\nDate,\nPoints,20\nKim Lee,", "Name,W\nDate,\nPoints,20\nKim Lee,17.5"),
        ('Name,W\nPoints,"1,000.00"\nKim Lee,', 'Name,W\nPoints,"1,000.00"\nKim Lee,875'),
    ],
)
def test_only_the_column_changes(before, after):
    assert add_column(before.encode(), "W", MARKS).content.decode() == after


def test_a_workbook_keeps_its_formulas():
    content = saved(workbook([["Name", "W", "Sum"], ["Kim Lee", 1, "=B2*2"], ["Renée Brontë", "=B2", "=B3*2"]]))
    tab = load_workbook(io.BytesIO(add_column(content, "W", MARKS).content)).active
    assert list(tab.values)[1:] == [("Kim Lee", 87.5, "=B2*2"), ("Renée Brontë", "=B2", "=B3*2")]


def test_a_moodle_workbook_with_formulas_loses_only_its_stamp():
    rows = [
        ["Name", "Last downloaded from this course", "Q", "Sum"],
        ["Kim Lee", 179, 4, "=C2"],
        ["Bo", 179, 5],
    ]
    book = add_column(saved(workbook(rows)), "W", MARKS)
    assert "Save it as CSV" in repr(book)
    assert list(load_workbook(io.BytesIO(book.content)).active.values) == [
        ("Name", "W", "Q", "Sum"),
        ("Kim Lee", 87.5, 4, "=C2"),
        ("Bo", None, 5, None),
    ]


def test_the_teacher_is_told_what_changes():
    book = add_column(CANVAS, "Quiz", MARKS)
    assert book.changes == [
        ("Renée Brontë (0042)", "7.50", "10", "replaced"),
        ("Kim Lee (0043)", "", "8.75", ""),
    ]
    assert "will be replaced: 1" in book.warning and add_column(CANVAS, "New", MARKS).warning == ""
    assert add_column(CANVAS, "Quiz", MARKS, points=50).content == book.content
    assert "does not say what it is out of" in add_column(MOODLE, "Quiz", MARKS).warning
    assert [row[-1] for row in rows_of(add_column(MOODLE, "Quiz", MARKS, "2,5").content)[1:]] == ["2.5", "2.19"]
    assert "no way to import marks into Google Classroom" in repr(add_column(GOOGLE, "Quiz", MARKS))


@pytest.mark.parametrize("points", [0, -1, "ten", float("nan"), True, 1e9])
def test_points_must_be_a_sensible_number(points):
    with pytest.raises(CardkitError, match="points must be"):
        add_column(MOODLE, "Quiz", MARKS, points)


def test_canvas_is_not_given_a_title_that_it_reads_as_an_id():
    book = add_column(CANVAS, "Test (12)", MARKS)
    assert book.heading == "Test [12]" and not add_column(book.content, "Test (12)", MARKS).is_new


@pytest.mark.parametrize(
    ("content", "title"),
    [
        (CANVAS, "My Final Grade"),
        (CANVAS.replace(b"Current Score", b"Sum"), "Sum"),
        (CANVAS.replace(b"Current Score", b"Quiz (13)"), "Quiz"),
        (MOODLE.replace(b"Quiz", b"Course total"), "Course total"),
        (
            b"Last Name,First Name,Username,Availability,Total [Total Pts: up to 30 Score] |1\nLee,Kim,43,,",
            "Total",
        ),
        (b"OrgDefinedId,Name,W Grade Symbol\n#43,Kim Lee,", "W"),
    ],
)
def test_totals_and_doubled_titles_are_refused(content, title):
    with pytest.raises(CardkitError, match="another title"):
        add_column(content, title, MARKS)


def test_a_renumbered_gradebook_is_matched_by_name_and_says_so():
    book = add_column("ID,Name\n42,Ada King\n43,Renée Brontë\n44,Kim Lee".encode(), "W", MARKS)
    assert [row[-1] for row in rows_of(book.content)] == ["W", "", "100", "87.5"]
    assert "row of Kim Lee (44), though their ids differ" in book.warning
    book = add_column("ID,Name\n42,Renée Brontë\n43,Ada King".encode(), "W", MARKS)
    assert (rows_of(book.content)[2][-1], book.unmatched) == ("", ["Kim Lee"])


def test_a_code_page_is_known_by_the_names_in_the_class():
    book = add_column("Name\nJiří Čech\n".encode("cp1250"), "Týden č. 1", [(Person("", "Jiří Čech"), 5.0)])
    assert book.content.decode("cp1250") == "Name,Týden č. 1\nJiří Čech,5\n"


def test_a_players_file_whose_number_is_anothers_id_is_not_guessed_at():
    board = Leaderboard([Standing("ada-king-2", 9, 9), Standing("kim-lee-3", 9, 9)], Standing("tips", 9, 9))
    book = board.gradebook(b"ID,Name\n1,Ada King\n2,Bo Diaz\n3,Kim Lee\n4,Kim Lee", points=5)
    assert ([row[-1] for row in rows_of(book.content)[1:]], book.unmatched) == (
        ["", "", "5", ""],
        ["ada-king-2"],
    )
