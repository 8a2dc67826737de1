"""Importing a list again, and the previews on the way in and out."""

from base64 import b64decode, b64encode
from html import unescape

import pytest

import cardkit
from cardkit import classroom
from cardkit.classroom.roster import Person
from cardkit.cli import main
from tests.classroom.doing import give, number, task
from tests.classroom.lists import CANVAS, rows_of
from tests.support import SHARED


def numbered(*names):
    return [Person(str(at), name) for at, name in enumerate(names, 1)]


def codes(group):
    return {each.name: each.code for each in group.students()}


def text_of(page):
    return unescape(page.scene["html"])


@pytest.mark.skipif(not (SHARED / "gradebooks").is_dir(), reason="the reference gradebooks are not here")
def test_the_reference_list_renumbered(store, caplog):
    before, after = (
        cardkit.read_roster(SHARED / "gradebooks" / f"renumbered-{each}.csv") for each in ("before", "after")
    )
    ada, bo = classroom.make_class("7B", before, store).students()
    now = classroom.make_class("7B", after, store).students()
    assert [(each.id, each.name) for each in now] == [("2", "Ada Okoro"), ("3", "Bo Vance"), ("1", "Abe Aldo")]
    assert [(each.player, each.code) for each in now[:2]] == [(ada.player, ada.code), (bo.player, bo.code)]
    assert "Ada Okoro (2) is taken to be Ada Okoro (1)" in caplog.text


@pytest.mark.parametrize(
    "after",
    [
        ("Abe Lee", "Ada Lee", "Bo Lee"),
        ("Bo Lee",),
        ("Bo Lee", "Ada Lee"),
        ("Bo Lee", "Cy Lee"),
        ("Jo Wu", "Bo Lee"),
    ],
)
def test_a_code_follows_the_name_when_numbers_move(store, after):
    group = classroom.make_class("7B", numbered("Ada Lee", "Bo Lee"), store)
    before = codes(group)
    assert group.update(numbered(*after)).doubts
    assert before.items() <= codes(group).items()
    assert {each.id: each.name for each in group.students() if each.id} == {
        each.id: each.name for each in numbered(*after)
    }
    assert sum(bool(each.id) for each in group.students()) == len(after)


def test_an_id_is_doubted_when_the_name_or_email_disagrees(group):
    for person, paired in [
        (Person("42", "Renée Bell"), True),
        (Person("42", "Renée Brontë", "new@school.example"), True),
        (Person("42", "Ada King", "rb@school.example"), True),
        (Person("42", "Renée Bell", "new@school.example"), False),
        (Person("42", "Ada King"), False),
    ]:
        changes = group.changes([person])
        assert (bool(changes.known), "Renée Brontë (0042)" in changes.doubts[0].text) == (paired, True)
    assert not group.changes(cardkit.read_roster(CANVAS)).doubts


def test_namesakes_matched_by_order_are_flagged_and_can_be_swapped(store):
    group = classroom.make_class("7B", ["Kim Lee", "Ada King", "Kim Lee"], store)
    first, _, second = group.students()
    listed = numbered("Kim Lee", "Ada King", "Kim Lee")
    assert {at: "order" in each.text for at, each in group.changes(listed).doubts.items()} == {0: True, 2: True}
    with pytest.raises(cardkit.CardkitError, match="cannot both be"):
        group.update(listed, {0: first.player, 2: first.player})
    group.update(listed, {0: second.player, 2: first.player})
    assert [each.id for each in group.students()] == ["3", "2", "1"]


def test_renumbered_namesakes_keep_their_order_not_their_numbers(store):
    group = classroom.make_class("7B", numbered("Kim Lee", "Kim Lee"), store)
    changes = group.update(numbered("Ada King", "Kim Lee", "Kim Lee"))
    assert [each.id for each in group.students()] == ["2", "3", "1"]
    assert ["order" in each for each in changes.warnings] == [True, True]


def test_the_page_shows_a_contradiction_and_takes_the_teachers_word(group, teacher):
    code = group.student("0042").code
    teacher.do(f"go page=list&class={group.id}").do("read", names="ID,Name\n0042,Ada King")
    assert "taken as new, not as Renée Brontë (0042)" in text_of(teacher)
    assert "Bront" not in text_of(teacher.do("hide"))
    teacher.do("unhide").do("save", **{"same 0": group.student("0042").player})
    assert (group.student("Ada King").code, len(group.students())) == (code, 3)


def test_the_page_does_not_save_over_a_class_that_changed_meanwhile(group, teacher):
    teacher.do(f"go page=list&class={group.id}").do("read", names="ID,Name\n7,Ada King")
    group.update([Person("7", "Bo Diaz")])
    assert "has changed" in teacher.do("save").said and "Ada King" not in codes(group)


def test_the_page_asks_for_the_encoding_and_the_columns(store, teacher):
    content = b64encode("Kdo;Rod;Č.\nJiří;Čech;7\n".encode("cp1250")).decode()
    teacher.do("go page=list").do("read", name="7B", list=content).do("save")
    assert "Jiří" in text_of(teacher) and "Save class" not in text_of(teacher) and not classroom.classes(store)
    assert "not clear which part" in text_of(teacher.do("reread", encoding="cp1250"))
    columns = {f"column {at}": kind for at, kind in enumerate(["first", "last", "id"])}
    teacher.do("reread", encoding="cp1250", header="1", **columns).do("save")
    assert [each.label for each in classroom.find_class("7B", store).students()] == ["Jiří Čech (7)"]


def test_a_gradebook_is_shown_before_it_is_downloaded(group, teacher, pupil):
    work = classroom.set_work(group, "Final Score", number(7))
    solution = work.tasks[0].exercise(0).solution()
    give(task(pupil(0), work, 1), solution)
    teacher.do(f"go page=watch&class={group.id}&work={work.id}").do(
        "gradebook", gradebook=b64encode(CANVAS).decode()
    )
    assert "Canvas ignores" in text_of(teacher) and "Download the gradebook" not in text_of(teacher)
    assert "stays out of 10" in text_of(teacher.do("column", title="Quiz")) and not teacher.scene["download"]
    assert "Bront" not in text_of(teacher.do("hide")) and "1 mark goes" in text_of(teacher)
    give(task(pupil(1), work, 1), solution)
    assert "have changed" in text_of(teacher.do("column", title="Quiz", download="yes"))
    assert not teacher.scene["download"]
    rows = rows_of(b64decode(teacher.do("column", title="Quiz", download="yes").scene["download"][1]))
    assert [row[5] for row in rows[2:6]] == ["10.00", "10", "10", "-1.5"]


def test_the_commands_preview_and_take_choices(store, tmp_path, capsys):
    def run(*words, status=0):
        assert main([*map(str, words)]) == status
        return "".join(capsys.readouterr())

    path = tmp_path / "list.csv"
    path.write_bytes("Kdo;Rod;Č.\nJiří;Čech;42\n".encode("cp1250"))
    assert "cp1250 gives" in run("class", "7B", path, status=1)
    words = "class", "7B", path, "--encoding", "cp1250", "--columns", "first,last,id", "--header", 1
    assert "Jiří Čech (42): new" in run(*words, "--preview") and "No classes" in run("class")
    group = classroom.make_class("7B", cardkit.read_roster(CANVAS))
    assert "not as Renée" in run(*words, "--preview")
    assert "N from 1 to 1" in run(*words, "--same", "2=new", status=1)
    run(*words, "--same", "1=0042")
    assert [each.name for each in group.students()] == ["Jiří Čech", "Kim Lee", "Kim Lee"]
    path.write_bytes(CANVAS)
    classroom.set_work(group, "Final Score", number(7))
    assert "--column" in run("marks", "7B", "Final Score", "--gradebook", path, status=1)
    assert "“W”, out of 5" in run(
        "marks", "7B", "Final Score", "--gradebook", path, "--column", "W", "--points", 5
    )
    assert rows_of(path.with_name("list-marked.csv").read_bytes())[2][-1] == "5"
