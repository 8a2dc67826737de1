"""Every page that is open during a restore notices it."""

from base64 import b64decode, b64encode

import pytest

import cardkit
from cardkit import classroom
from cardkit.store.match import Match
from cardkit.store.record import Overtaken
from cardkit.store.stored_record import StoredRecord
from tests.boards.driver import Driver
from tests.classroom.doing import WIN, last_four, play, task

FIVE = ["play N"] * 5


def revisions(store):
    return [row[0] for row in store.query("SELECT revision FROM commands ORDER BY revision")]


def test_an_open_game_goes_back_to_the_backup(store, browse):
    page = browse("ann", "game=pyramid&deal=7").do(*FIVE)
    kept = classroom.backup(store)
    page.do(*FIVE)
    classroom.restore(kept, store)
    assert "has been restored" in page.do("play N").said and page.scene["data"]["moves"] == 5
    page.do(*FIVE)
    assert browse("ann", page.scene["address"]).scene["data"]["moves"] == 10
    assert revisions(store) == list(range(10))


def test_an_idle_page_notices_and_stays_where_it_is(store, group, browse):
    kept = classroom.backup(store)
    page = browse("ann", "game=pyramid&deal=7").do("resign", "go page=history")
    assert "Lost" in page.scene["html"]
    classroom.restore(kept, store)
    assert "will be listed here" in page.post({"ping": True}).scene["html"]


@pytest.mark.parametrize(("in_backup", "steps"), [(True, ["N"]), (False, [])])
def test_a_stale_record_never_writes(store, group, in_backup, steps):
    early = classroom.backup(store)
    record = StoredRecord.create(store, "me", cardkit.new_game("pyramid", deal=7))
    record.commit("play", move="N")
    kept = classroom.backup(store) if in_backup else early
    record.commit("play", move="N")
    classroom.restore(kept, store)
    assert record.behind()
    for _ in range(1 if in_backup else 2):
        with pytest.raises(Overtaken, match="restored"):
            record.commit("resign")
    assert not record.behind() and record.game.steps == steps and len(revisions(store)) == len(steps)


def test_a_match_that_is_not_in_the_backup_closes(store, group, browse):
    kept = classroom.backup(store)
    host = browse("ann").do("open_table", name="Ann", hands="1")
    browse("bo", host.scene["address"]).do("sit", name="Bo")
    classroom.restore(kept, store)
    host.until(lambda scene: "Pick a game" in scene["html"])
    assert "restored" in host.said and "no such table" in host.said
    assert store.query("SELECT * FROM games") == []


def test_a_notebooks_table_goes_back_to_the_backup(store):
    boards = [cardkit.open_table("Ann", hands=1)]
    table = boards[0].screen.record.id
    boards.append(cardkit.join_table(table, "Bo"))
    kept, ann = classroom.backup(store), Driver(boards[0])
    first, *_, last = boards[0].game.legal_moves()
    ann.do(f"play {first}")
    classroom.restore(kept, store)
    ann.until(lambda scene: scene["data"]["moves"] == 0).do(f"play {last}")
    for board in boards:
        board.close()
    assert Match.find(store, "", table).game.moves == [last]


def test_watch_exports_the_restored_marks_and_names_stay_hidden(store, group, teacher, pupil):
    work = classroom.set_work(group, "Week 1", last_four())
    kept = classroom.backup(store)
    before = classroom.mark(group, work).csv()
    student = play(task(pupil(0), work, 1), WIN)
    teacher.do(f"go page=watch&class={group.id}&work={work.id}")
    assert b64decode(teacher.do("csv").scene["download"][1]) != before
    teacher.do("hide")
    classroom.restore(kept, store)
    assert not teacher.do("csv").scene["download"] and "Bront" not in teacher.scene["html"]
    assert b64decode(teacher.do("csv").scene["download"][1]) == before
    assert student.post({"ping": True}).scene["address"] == "page=work"


def test_the_teacher_who_restores_is_told_what_follows(store, group, teacher):
    teacher.do("restore", backup=b64encode(classroom.backup(store)).decode()).do("confirmed")
    assert teacher.said == "The backup is restored. Students must type their codes again."
