"""A likely slip in a call to the public API works, or raises CardkitError."""

import inspect
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

import cardkit
from cardkit import classroom
from cardkit.boards.widget import Board
from cardkit.store.database import default_store
from cardkit.store.match import Match
from tests.classroom.doing import DRILL, LAST_FOUR

EXERCISE = "betsy-ross/first-win"


@pytest.fixture
def given(tmp_path, monkeypatch, golf_file):
    monkeypatch.chdir(tmp_path)
    Path("list.csv").write_text("Name,ID\nAda King,1\nKim Lee,2\n", encoding="utf-8")
    group = classroom.make_class("7B", cardkit.read_roster("list.csv"))
    work = classroom.set_work(group, "Week 1", classroom.exercise(EXERCISE))
    home = classroom.Homework("1", work.dumps())
    Path("in").mkdir()
    Path("in/ada.handin.json").write_text(home.hand_in.dumps(), encoding="utf-8")
    Path("player.py").write_text("def player(view, moves):\n    return moves[0]\n", encoding="utf-8")
    yield SimpleNamespace(
        group=group,
        work=work,
        game=cardkit.new_game("pyramid", deal=1),
        written=cardkit.new_exercise("Last four", "betsy-ross", "Win.", position=LAST_FOUR),
        data=default_store().path.parent,
    )
    default_store().close()


def call(function, *arguments, **named):
    return function, inspect.signature(function).bind(*arguments, **named).arguments


# fmt: off
SOUND_CALLS = {
    "board": lambda g: call(cardkit.board, cardkit.new_game("pinochle"), seat=0, opponent="tips"),
    "open_table": lambda g: call(cardkit.open_table, "Ann", hands=1, practice=True),
    "join_table": lambda g: call(cardkit.join_table, Match.arrange(default_store(), "ann", 1).id, "Bo"),
    "Card": lambda g: call(lambda name: cardkit.Card(name), "AS"),
    "drill": lambda g: call(cardkit.drill, DRILL, 1),
    "exercise": lambda g: call(cardkit.exercise, EXERCISE),
    "new_game": lambda g: call(cardkit.new_game, "pyramid", deal=1, deck=None, decks=None, position=None, rules="house", shuffle=None),
    "new_exercise": lambda g: call(
        cardkit.new_exercise, "Mine", "betsy-ross", "Win.", position=LAST_FOUR, deal=None, kind="number", goal="win",
        within=None, answer=1, watch="", nudge="Look.", why="Yes.", hide=(), rules="house", shuffle=None, options=None),
    "dump_exercise": lambda g: call(cardkit.dump_exercise, g.written),
    "load_exercise": lambda g: call(cardkit.load_exercise, cardkit.dump_exercise(g.written)),
    "new_drill": lambda g: call(cardkit.new_drill, "Mine", lambda generator: g.written),
    "register": lambda g: call(cardkit.register, g.game.rules, "cardkit.games.pyramid.layout:layout", None),
    "check_game": lambda g: call(cardkit.check_game, "calculation", None, deals=1),
    "load_games": lambda g: call(cardkit.load_games, "golf.py"),
    "loads": lambda g: call(cardkit.loads, g.game.dumps()),
    "read_roster": lambda g: call(cardkit.read_roster, "list.csv", "utf-8"),
    "classroom.Person": lambda g: call(lambda id, name, email: classroom.make_class("8A", [classroom.Person(id, name, email)]), "1", "Ada", ""),
    "classroom.backup": lambda g: call(classroom.backup, g.data),
    "classroom.restore": lambda g: call(classroom.restore, classroom.backup(), g.data),
    "classroom.classes": lambda g: call(classroom.classes, g.data),
    "classroom.kept_exercises": lambda g: call(classroom.kept_exercises, g.data),
    "classroom.find_class": lambda g: call(classroom.find_class, "7B", g.data),
    "classroom.make_class": lambda g: call(classroom.make_class, "8A", ["Ada King"], g.data),
    "classroom.new_key": lambda g: call(classroom.new_key, g.data),
    "classroom.grade": lambda g: call(classroom.grade, "in", g.work, g.data),
    "classroom.collect": lambda g: call(classroom.collect, "in", g.work, g.data, "1"),
    "classroom.homework_link": lambda g: call(classroom.homework_link, g.work, "example.org", g.data),
    "classroom.homework_file": lambda g: call(classroom.homework_file, g.work),
    "classroom.Homework": lambda g: call(classroom.Homework, "1", g.work.dumps()),
    "classroom.notebook": lambda g: call(classroom.notebook, g.work),
    "classroom.worksheet": lambda g: call(classroom.worksheet, g.group, g.work, False, title="", batch=1),
    "classroom.mark": lambda g: call(classroom.mark, g.group, g.work),
    "classroom.plan": lambda g: call(classroom.plan, "stacks"),
    "classroom.deal": lambda g: call(classroom.deal, "pyramid", "classic", 1),
    "classroom.drill": lambda g: call(classroom.drill, DRILL, 2),
    "classroom.exercise": lambda g: call(classroom.exercise, EXERCISE),
    "classroom.lesson": lambda g: call(classroom.lesson, "start-here"),
    "classroom.own": lambda g: call(classroom.own, g.written),
    "classroom.assignments": lambda g: call(classroom.assignments, g.group),
    "classroom.find_assignment": lambda g: call(classroom.find_assignment, g.group, "Week 1"),
    "classroom.change_due": lambda g: call(classroom.change_due, g.group, g.work, "2099-01-02"),
    "classroom.delete_assignment": lambda g: call(classroom.delete_assignment, g.group, g.work),
    "classroom.set_work": lambda g: call(
        lambda group, title, part, due, hints: classroom.set_work(group, title, part, due=due, hints=hints),
        g.group, "Week 2", classroom.table(), "2099-01-02", False),
    "classroom.run_tournament": lambda g: call(
        classroom.run_tournament, "player.py", "pyramid", 1, rules="house", shuffle=None, seconds=10, megabytes=512),
    "Class.student": lambda g: call(g.group.student, "Ada King"),
    "Class.update": lambda g: call(g.group.update, ["Ada King"]),
    "Class.replace_code": lambda g: call(g.group.replace_code, "Ada King"),
    "Class.delete_student": lambda g: call(g.group.delete_student, "Ada King"),
    "Report.gradebook": lambda g: call(classroom.mark(g.group, g.work).gradebook, "list.csv"),
    "Homework.task": lambda g: call(classroom.Homework("1", g.work.dumps()).task, 1),
    "hint": lambda g: call(cardkit.hint, g.game),
    "explain": lambda g: call(cardkit.explain, g.game, "N"),
    "ideas": lambda g: call(cardkit.ideas, "pyramid"),
    "review": lambda g: call(cardkit.review, g.game, 0),
    "solve": lambda g: call(cardkit.solve, g.game, 0.1),
    "simulate": lambda g: call(cardkit.simulate, "pyramid", "random", 1, None, rules="house", shuffle=None, opponent=None, progress=False, move_seconds=1),
    "winnable_deal": lambda g: call(cardkit.winnable_deal, "pyramid", "tips", rules="house", shuffle=None, start=1),
    "Game.play": lambda g: call(g.game.play, "N"),
    "Game.view": lambda g: call(g.game.view, 0),
}
# fmt: on
NOTHING_TO_GET_WRONG = {"classroom.table", "practice", "errors", "UNSEEN"}
SAME_FUNCTION = {"classroom.read_roster"}
MADE_BY_NEW_GAME = {"Game"}


def test_every_public_name_is_tried():
    names = {name for name in cardkit.__all__ if not hasattr(cardkit.errors, name)}
    names |= {f"classroom.{name}" for name in classroom.__all__}
    assert names - set(SOUND_CALLS) == NOTHING_TO_GET_WRONG | SAME_FUNCTION | MADE_BY_NEW_GAME


def slips(given):
    things = given.group, given.work, given.game, given.written, given.group.students()[:1]
    return [None, 2, 1.5, "", "2", "Week 1", "pyramid", "list.csv", Path("list.csv"), ["pyramid"], {}, *things]


@pytest.mark.parametrize("name", SOUND_CALLS)
@pytest.mark.filterwarnings("ignore:Pyramid replaces")
def test_a_wrong_or_swapped_argument_works_or_is_explained(given, name):
    function, sound = SOUND_CALLS[name](given)
    changes = [{part: slip} for part in sound for slip in slips(given)]
    changes += [{one: sound[other], other: sound[one]} for one, other in combinations(list(sound)[:3], 2)]
    crashes = []
    for change in [{}, *changes]:
        try:
            made = function(**sound | change)
            made.close() if isinstance(made, Board) else repr(made)
        except Exception as error:
            if not (change and isinstance(error, cardkit.CardkitError)):
                crashes.append((change, error))
    assert crashes == []


def test_a_name_stands_for_a_class_or_its_work(given):
    work = classroom.set_work("7B", 2, classroom.table())
    assert classroom.assignments("7B") == [work, given.work]
    assert classroom.mark(given.group, "Week 1").assignment == given.work
    assert classroom.change_due("7B", "2", "2099-01-02") == classroom.mark("7B", work).assignment != work
    classroom.delete_assignment("7B", "2")
    given.group.delete_student(given.group.students()[0])
    assert [each.student.name for each in classroom.mark("7B", "Week 1").progress] == ["Kim Lee"]
    assert classroom.assignments("7B") == [given.work]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda g: classroom.mark(g.work, g.group), "class comes first"),
        (lambda g: classroom.mark(g.group, "Week 9"), "It has: Week 1"),
        (lambda g: classroom.set_work(g.group, classroom.table(), classroom.table()), "title is text"),
        (lambda g: classroom.delete_assignment(g.group, g.group), "no work called"),
        (lambda g: classroom.notebook("Week 1"), "find_assignment"),
        (lambda g: classroom.grade("in", "Week 1"), "find_assignment"),
        (lambda g: classroom.make_class(None, ["Ada King"]), "class name is text"),
        (lambda g: classroom.make_class(g.group, ["Ada King"]), "class name is text"),
        (lambda g: classroom.make_class("8A", "list.csv"), "read_roster"),
        (lambda g: classroom.make_class("8A", [["1", "Ada King"]]), "name is text"),
        (lambda g: cardkit.Card("10D"), 'such as "TD"'),
        (lambda g: cardkit.open_table(None), "name is text"),
        (lambda g: cardkit.register(g.game, "layout"), "subclass of Position"),
    ],
)
def test_a_slip_that_could_pass_unnoticed_is_refused(given, slip, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        slip(given)
    assert [each.name for each in classroom.classes()] == ["7B"] and classroom.assignments("7B") == [given.work]
