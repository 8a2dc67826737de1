import pytest

from cardkit import CardkitError, drill, exercise
from cardkit.boards.screen import Action, Visitor
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.store.attempts import find_attempts
from cardkit.store.database import Store


def opened(store, name, player="ada", **options):
    table = ExerciseTable(find_exercise(name), **options)
    table.greet(Visitor(player, store=store))
    return table


def send(table, *actions, **fields):
    for action in actions:
        verb, _, argument = action.partition(" ")
        table.handle(Action(verb, argument, fields, table.revision))
    return table.scene()


def test_a_wrong_move_is_played_out_and_then_tried_again(store):
    table = opened(store, "betsy-ross/hold-back")
    scene = send(table, "play 4")
    assert scene.data["verdict"] == "wrong" and "Q♦" in scene.messages[0].text
    while scene.auto:
        scene = send(table, scene.auto[0])
    assert scene.data["status"] == "lost" and scene.marks
    assert "try is over" in send(table, "rewatch", "play R").messages[-1].text
    assert send(table, "again", "play N", "skip").data["status"] == "won"
    assert [(each.moves, each.result) for each in find_attempts(store)] == [
        (("4",), "wrong"),
        (("N",), "right"),
    ]


def test_stored_attempts_are_judged_again_by_replay(store):
    table = opened(store, "betsy-ross/count-on", assignment="week 1")
    send(table, "play 1", "again", "play N", "again", "play 4")
    verdicts = [
        table.exercise.judge(each.moves, each.answer) for each in find_attempts(store, assignment="week 1")
    ]
    assert [verdict.mistake for verdict in verdicts] == ["against the rules", "missed a card", ""]


def test_labels_and_legal_places_are_hidden_until_the_answer_is_right(store):
    table = opened(store, "betsy-ross/count-on")
    for scene in (table.scene(), send(table, "play 1"), send(table, "again")):
        assert "needs Q" not in scene.json()
        assert not any(spot["legal"] for spot in scene.felt["spots"])
    assert "needs Q" in send(table, "play 3").json()


def test_help_comes_in_three_steps_and_is_remembered_after_a_reload(store):
    table = opened(store, "sir-tommy/low-on-high")
    nudge, cards, move = (send(table, "hint") for _ in range(3))
    assert not nudge.marks and list(cards.marks) == ["JH"] and not cards.glow
    assert move.glow == ["stock", "p3"] and move.messages[-1].text == "Move J♥ to pile 3."
    send(opened(store, "sir-tommy/low-on-high"), "play 3")
    assert [(each.help, each.result) for each in find_attempts(store)][-1] == (3, "right")


def test_hints_and_undo_can_be_turned_off(store):
    table = opened(store, "betsy-ross/first-win", hints=False)
    for action in ("hint", "undo"):
        scene = send(table, "play N", action)
        assert [message.text for message in scene.messages] == ["Hints and undo are off for this exercise."]
        assert action not in [button.action for button in scene.buttons + scene.moves]


def test_a_losing_move_can_be_taken_back(store):
    table = opened(store, "betsy-ross/out-of-order")
    assert send(table, "play N", "play N").data["verdict"] == "wrong"
    assert send(table, "undo").data["verdict"] is None and table.moves == ("N",)


def test_a_typing_slip_is_not_a_wrong_answer(store):
    table = opened(store, "betsy-ross/past-the-king")
    assert "whole number" in send(table, "number", number="<b>ace").messages[-1].text
    assert not find_attempts(store)
    assert "Take 13 away" in send(table, "number", number=" 14").messages[0].text


@pytest.mark.parametrize("action", ["check", "predict 0", "reply", "step", "skip", "undo", "onward", "play 2"])
def test_an_action_of_another_kind_changes_nothing(store, action):
    table = opened(store, "betsy-ross/past-the-king")
    assert send(table, action).data["verdict"] is None and not table.game.moves and not find_attempts(store)


def test_progress_belongs_to_one_player(store):
    table = opened(store, "start-here/first-move")
    send(table, "play F2")
    assert opened(store, "start-here/first-move").scene().data["solved"]
    table.greet(Visitor("bob", store=store))
    assert not table.scene().data["solved"] and not table.game.moves


def test_an_exercise_works_without_a_store_and_says_so(tmp_path):
    (tmp_path / "file").touch()
    scene = send(opened(Store(tmp_path / "file"), "start-here/first-move"), "play F1")
    assert scene.data["verdict"] == "right" and "not saved" in scene.messages[-1].text


def test_a_drill_goes_on_once_solved(store):
    table = drill("betsy-ross/counting", 5).screen
    table.greet(Visitor(store=store))
    assert send(table, "onward").data["number"] == 5
    scene = send(table, "number", "onward", number=table.exercise.solution().text)
    assert (scene.data["number"], scene.data["solved"]) == (6, False)


def test_an_unknown_id_lists_the_known_ones():
    with pytest.raises(CardkitError, match="betsy-ross/first-card"):
        exercise("betsy-ross/nothing")
    with pytest.raises(CardkitError, match="no drill"):
        drill("betsy-ross/first-card")


def test_a_late_action_from_a_second_view_is_dropped_without_complaint(store):
    table = opened(store, "betsy-ross/hold-back")
    send(table, "play 4")
    late = Action("step", revision=table.revision)
    send(table, "again")
    table.handle(late)
    assert table.notes == [] and not table.game.moves
