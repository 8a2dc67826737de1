import io
import json
import shutil
import zipfile
from base64 import b64decode, b64encode

import nbformat
import pytest

import cardkit
from cardkit import classroom
from cardkit.cli import main
from tests.boards.driver import Driver
from tests.classroom.doing import DRILL, WIN, give, last_four, number, play
from tests.classroom.lists import CANVAS, rows_of


@pytest.fixture
def work(group):
    parts = number(7), last_four(), classroom.drill(DRILL, 2)
    return classroom.set_work(group, "Week <1> 'a' \\ \"b\"", *parts, due="2001-01-01")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path / "in")
    return tmp_path / "in"


def open_notebook(work, who):
    """Runs the notebook's own set-up cell."""
    book = nbformat.reads(classroom.notebook(work).decode(), 4)
    nbformat.validate(book)
    assert [cell.source for cell in book.cells[3:]] == [f"work.task({at + 1})" for at in range(len(work.tasks))]
    names = {"ME": who}
    exec(book.cells[2].source, names)
    return names["work"]


def test_work_at_home_is_marked_by_replay(store, work, folder):
    home = open_notebook(work, "42")
    Driver(home.task(1)).do("hint")
    home = open_notebook(work, "42")  # another day, with only the file to go on
    Driver(home.task(1)).do("number", number="7")
    play(Driver(home.task(2)), WIN)
    drilled = home.assignment.tasks[2].exercise(home.variant)
    give(give(Driver(home.task(3)), drilled.blunder()).do("again"), drilled.solution())
    assert Driver(open_notebook(work, "42").task(2)).scene["data"]["solved"]
    graded = classroom.grade(folder, data=store)
    assert [each.mark for each in graded.progress] == [50, None, None]
    assert graded.missing == ["Kim Lee (0043)", "Kim Lee (73)"]
    assert b"Bront" not in classroom.notebook(work) and b"student:" not in classroom.notebook(work)


def test_two_runs_of_a_notebook_lose_none_of_each_others_tries(store, work, folder):
    earlier, later = open_notebook(work, "42"), open_notebook(work, "42")
    Driver(earlier.task(1)).do("number", number="7")
    play(Driver(later.task(2)), WIN)
    assert classroom.grade(folder, data=store).progress[0].mark == 50
    later.path.unlink()
    Driver(later.task(3)).do("hint")
    assert classroom.grade(folder, data=store).progress[0].mark == 50


def test_missing_duplicated_and_damaged_files_are_named(store, group, work, folder):
    home = open_notebook(work, "renee bronte")
    Driver(home.task(1)).do("number", number="7")
    shutil.copy(home.path, "early.json")
    play(Driver(home.task(2)), WIN)
    good = json.loads(home.path.read_text(encoding="utf-8"))
    wrong = good["tries"][0] | {"answer": "8", "right": True, "made": 5}
    files = {
        "copied": good | {"student": "0043"},
        "boastful": good | {"student": "73", "mark": 100, "tries": [wrong], "start": {"deal": 1}},
        "namesake": good | {"student": "Kim Lee"},
        "stranger": good | {"student": "Ada"},
        "other": good | {"assignment": "x"},
        "newer": good | {"version": 2},
        "task": good | {"tries": [wrong | {"task": -1}]},
        "types": good | {"tries": [wrong | {"moves": None}]},
    }
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content), encoding="utf-16")
    (folder / "cut.json").write_text(json.dumps(good)[:50], encoding="utf-8")
    (folder / "book.ipynb").write_bytes(classroom.notebook(work))
    (folder / "run.py").write_text("open('ran', 'w')", encoding="utf-8")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path in folder.iterdir():
            archive.write(path, path.name)
        archive.writestr("__MACOSX/._cut.json", "")
    graded = classroom.grade(folder, data=store)
    assert repr(graded) == repr(classroom.grade(packed.getvalue(), work, store))
    assert [each.mark for each in graded.progress] == [50, 50, 0] and not (folder / "ran").exists()
    assert "early.json" in graded.duplicated[0] and "copy of Renée" in graded.duplicated[1]
    causes = [
        "the notebook",
        "damaged",
        "needs an id",
        "newer",
        "other work",
        "not a cardkit hand-in",
        "not in the class",
    ]
    for line, cause in zip(graded.damaged, [*causes, "not set", "try 1"], strict=True):
        assert cause in line


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_a_zipped_hand_in_inside_a_download_is_marked(store, work, folder):
    home = open_notebook(work, "42")
    Driver(home.task(1)).do("number", number="7")
    files = {
        "renee.ZIP": zipped({"work/a.json": home.path.read_bytes()}),
        "cut.zip": b"PK\x03\x04",
        "big.zip": zipped({"zeros": bytes(50_000_001)}),
        "deep.zip": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}),
    }
    home.path.unlink()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    for source in folder, zipped(files):
        graded = classroom.grade(source, work, store)
        assert [each.mark for each in graded.progress] == [25, None, None]
        for line, cause in zip(graded.damaged, ["over 50 MB", "damaged", "3 deep"], strict=True):
            assert cause in line


@pytest.mark.parametrize(("moves", "reported"), [("N 1 W?# N", True), ("W4", False)])
def test_corrupted_moves_are_reported_but_illegal_ones_are_only_wrong(store, work, folder, moves, reported):
    home = open_notebook(work, "42")
    play(Driver(home.task(2)), WIN)
    saved = json.loads(home.path.read_text(encoding="utf-8"))
    saved["tries"][0]["moves"] = moves
    graded = classroom.grade(json.dumps(saved).encode(), work, store)
    assert graded.progress[0].mark == 0
    assert ["Try 1 is corrupted" in line and "W?#" in line for line in graded.damaged] == [True] * reported


def test_hand_ins_in_the_dashboard(group, work, folder, teacher):
    teacher.do(f"go page=watch&class={group.id}&work={work.id}", "notebook")
    assert b64decode(teacher.scene["download"][1]) == classroom.notebook(work)
    home = open_notebook(work, "0043")
    Driver(home.task(1)).do("number", number="7")
    assert "Missing" in teacher.do("hand_ins", files=b64encode(home.path.read_bytes()).decode()).scene["html"]
    assert "Missing" not in teacher.do("live").scene["html"] and "proves nothing" in teacher.scene["html"]
    for actions, mark, note in (
        ([], "0", "1 task late, by their clock"),
        (["no_due", "confirmed"], "25", "handed in"),
    ):
        row = rows_of(b64decode(teacher.do(*actions, "csv").scene["download"][1]))[2]
        assert (row[3], row[-1]) == (mark, note)
    teacher.do(f"go page=tries&class={group.id}&work={work.id}&student={group.students()[1].player}")
    address = teacher.scene["address"]
    assert "in a hand-in" in teacher.scene["html"] and "try=handed1" in teacher.scene["html"]
    assert "answered: 7" in teacher.do(f"go {address.replace('tries', 'replay')}&try=handed1").said
    assert "No tries yet" in teacher.do(f"go {address}", "drop", "confirmed").scene["html"]


def test_a_notebook_needs_a_name_and_cannot_hold_a_table(group, work, folder):
    with pytest.raises(cardkit.CardkitError, match="Put your id"):
        open_notebook(work, "")
    with pytest.raises(cardkit.CardkitError, match="needs the server"):
        classroom.notebook(classroom.set_work(group, "Pairs", classroom.table()))


def test_the_command_line(store, folder, capsys):
    def run(*words, status=0):
        assert main([*words]) == status
        return "".join(capsys.readouterr())

    book, notebook = folder.parent / "canvas.csv", folder.parent / "week.ipynb"
    book.write_bytes(CANVAS)
    assert "key is" in run("key")
    shown = run("class", "7B", str(book), "--slips", "../slips.csv")
    codes = [row[2] for row in rows_of((folder.parent / "slips.csv").read_bytes())[1:]]
    assert "Renée Brontë (0042)" in shown and len(codes) == 3 and not any(code in shown for code in codes)
    assert "2 tasks" in run(
        "set", "7B", "Week 1", "--drill", DRILL, "--count", "2", "--notebook", str(notebook)
    )
    assert "No file here" in run("grade", ".", status=1)
    home = open_notebook(classroom.find_assignment(classroom.find_class("7B"), "Week 1"), "0042")
    give(Driver(home.task(1)), home.assignment.tasks[0].exercise(home.variant).solution())
    assert "relies on honesty" in run("grade", ".", "--gradebook", str(book))
    assert [row[-1] for row in rows_of(book.with_name("canvas-marked.csv").read_bytes())][3:5] == ["50", ""]
    assert "Mark = " in run("marks", "7B", "Week 1", "--out", "../marks.csv")
    run("backup", "../all.backup")
    assert "--yes" in run("class", "7B", "--delete", status=1)
    run("class", "7B", "--delete", "--yes")
    assert "No classes" in run("class")
    run("restore", "../all.backup", "--yes")
    assert "7B: 3 students" in run("class")
    run("tournament", "../players", "--starter")
    (folder.parent / "players" / "starter.py").rename(folder.parent / "players" / "0043.py")
    assert "not a sandbox" in run("tournament", "../players", "--deals", "3", "--gradebook", str(book))
    rows = rows_of(book.with_name("canvas-marked.csv").read_bytes())
    assert (rows[0][-1], rows[3][-1], bool(rows[4][-1])) == ("Tournament", "", True)
