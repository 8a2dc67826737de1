"""A hand of Pinochle as set work."""

from datetime import datetime

import pytest

from cardkit import classroom
from cardkit.store.match import Match
from tests.classroom.doing import outcomes, task


def match_at(page):
    """A copy, since the page's own is followed by its thread."""
    match = page.board.screen.current.record
    return Match.find(match.store, match.player, match.id)


def play_out(*pages, cards=48):
    """A stand-in's cards are played by whoever is at the table."""
    matches = [match_at(page) for page in pages]
    for _ in range(cards):
        for match in matches:
            match.catch_up()
        match = next((each for each in matches if each.seat == each.game.turn), matches[0])
        match.commit("play", move=match.game.legal_moves()[0])
    for page in pages:
        page.do("redraw")


def test_the_class_is_paired_off_and_the_odd_one_plays_the_computer(group, pupil):
    work = classroom.set_work(group, "Pinochle", classroom.table())
    pages = [task(pupil(at), work, 1) for at in range(3)]
    matches = [match_at(page) for page in pages]
    assert matches[0].id == matches[1].id != matches[2].id
    assert "Waiting for a partner" in pages[2].scene["html"]
    assert "Chat is off" in pages[1].do("say", text="hello").said
    for match in matches[:2] * 48:
        match.catch_up()
        if match.game.status == "playing" and match.game.turn == match.seat:
            match.commit("play", move=match.game.legal_moves()[0])
    pages[2].do("computer")
    pages[2].do(f"play {matches[2].game.legal_moves()[0]}").auto()
    assert len(match_at(pages[2]).game.moves) == 2
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 100, 0]


def test_a_hand_that_the_computer_played_for_you_earns_nothing(group, pupil):
    work = classroom.set_work(group, "Pinochle", classroom.table(), chat=True)
    leaver, stayer = (task(pupil(at), work, 1) for at in range(2))
    leaver.do("go page=work")
    match = match_at(stayer.do("stand_in"))
    assert match.chat_allowed
    while match.game.status == "playing":
        match.commit("play", move=match.game.legal_moves()[0])
    assert [each.mark for each in classroom.mark(group, work).progress] == [0, 100, None]
    assert "Waiting for a partner" in task(leaver, work, 1).scene["html"]


@pytest.mark.parametrize("reload", [False, True])
def test_someone_who_dropped_out_is_told_why_and_a_rematch_counts(group, pupil, teacher, reload):
    work = classroom.set_work(group, "Pinochle", classroom.table())
    leaver, stayer = (task(pupil(at), work, 1) for at in range(2))
    leaver.do("go page=work")
    play_out(stayer.do("stand_in"), cards=40)
    play_out(task(leaver, work, 1), stayer, cards=8)
    why = "the computer played most of your cards"
    assert why in leaver.said and why in pupil(0).scene["html"] and "earned the mark" in stayer.said
    leaver.do("rematch")
    if reload:
        leaver = task(pupil(0), work, 1)
    play_out(leaver, stayer.do("rematch"))
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 100, None]
    assert "earned the mark" in leaver.said and why not in pupil(0).scene["html"]
    query = f"class={group.id}&work={work.id}&student={group.students()[0].player}"
    tries = teacher.do(f"go page=tries&{query}").scene["html"]
    assert tries.index("Played out") < tries.index("No mark: the computer")
    assert "Move 0 of 48" in teacher.do(f"go page=replay&{query}&try=now0-1").scene["prompt"]


@pytest.mark.parametrize("way", ["waiting", "reload", "history"])
def test_a_rematch_counts_for_someone_who_had_begun_to_wait_for_a_new_partner(group, pupil, teacher, way):
    work = classroom.set_work(group, "Pinochle", classroom.table())
    leaver, stayer = (task(pupil(at), work, 1) for at in range(2))
    first = match_at(leaver).id
    leaver.do("go page=work")
    play_out(stayer.do("stand_in"))
    for _ in range(2):
        assert "earned no mark" in task(leaver, work, 1).said and "earned no mark" in leaver.auto().said
    assert "Waiting for a partner" in leaver.scene["html"]
    stayer.do("rematch")
    if way == "waiting":
        leaver.auto()
    elif way == "reload":
        task(leaver, work, 1)
    else:
        leaver.do(f"go table={first}", "rematch")
    assert match_at(leaver).id == match_at(stayer).id
    play_out(leaver, stayer)
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 100, None]
    assert "earned the mark" in task(leaver, work, 1).said
    query = f"class={group.id}&work={work.id}&student={group.students()[0].player}"
    tries = teacher.do(f"go page=tries&{query}").scene["html"]
    assert tries.index("Played out") < tries.index("No mark: the computer")
    group.delete_student(group.students()[1].player)
    assert outcomes(group, work) == ["first try"]


def test_two_who_wait_at_different_tables_are_brought_together(group, pupil):
    work = classroom.set_work(group, "Pinochle", classroom.table())
    early = task(pupil(0), work, 1)
    early.board.screen.current.close()  # as if its device slept
    late = task(pupil(1), work, 1)
    assert match_at(early).id != match_at(late).id
    assert match_at(early.auto()).id == match_at(late).id


@pytest.mark.parametrize("end_recorded", [True, False])
@pytest.mark.parametrize(("cards_in_time", "outcome"), [(47, "late"), (48, "first try")])
def test_a_hand_is_judged_by_when_it_ended(store, group, pupil, cards_in_time, outcome, end_recorded):
    work = classroom.set_work(group, "Pinochle", classroom.table(), chat=True)
    pages = [task(pupil(at), work, 1) for at in range(2)]
    play_out(*pages, cards=cards_in_time)
    classroom.change_due(group, work, datetime.now())
    play_out(*pages, cards=48 - cards_in_time)
    if not end_recorded:
        store.query("DELETE FROM commands WHERE json_extract(command, '$.do') = 'end'")
    if end_recorded or outcome != "late":  # what follows the last card does not move the end
        match_at(pages[0]).say("Good game")
    assert outcomes(group, work, 0) == outcomes(group, work, 1) == [outcome]
    assert ("after the due date" in task(pupil(1), work, 1).said) == (outcome == "late")


def test_the_computer_leads_in_a_rematch(group, pupil):
    page = task(pupil(0), classroom.set_work(group, "Pinochle", classroom.table()), 1)
    play_out(page.do("computer"))
    page.do("rematch")
    assert "away" not in page.board.scene
    assert page.auto().scene["data"]["moves"] == 1


def test_a_hand_against_the_computer_goes_with_its_student(store, group, pupil):
    task(pupil(0), classroom.set_work(group, "Pinochle", classroom.table()), 1).do("computer", "go page=work")
    group.delete_student("0042")
    assert store.query("SELECT id FROM games") == []
