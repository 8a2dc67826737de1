"""Invent a patience: what its prose claims, checked by running its cells."""

import re
import sys
from base64 import b64decode
from concurrent.futures import Future

import pytest

import cardkit
from cardkit.app.in_browser.plain_runner import PlainRunner
from cardkit.boards import thinker
from cardkit.coach.players import play_out
from cardkit.errors import BadExercise, UnknownGame
from cardkit.lessons.lesson_steps import cells_of, read_notebook
from cardkit.lessons.own_exercises import load_exercise
from cardkit.notebook_files import notebooks_folder
from tests.boards.driver import Driver

LESSON = notebooks_folder() / "19-invent-a-patience.ipynb"
CODE = [cell for cell in cells_of(read_notebook(LESSON)) if cell.is_code]


def cell(words):
    return next(each for each in CODE if words in each.source)


@pytest.fixture
def run(unload):
    names = {"__name__": "__main__"}

    def run(words, old="", new=""):
        assert old in cell(words).source
        exec(cell(words).source.replace(old, new), names)
        return names

    for words in ("import cardkit", "register(Golf", "class MyGolf", "class MyGolf"):
        run(words)
    return run


def test_the_mistake_is_caught_and_the_mend_passes(run, capsys):
    run("class Hasty")
    assert "It has lost" in capsys.readouterr().out
    run("class Hasty", "[1:2]", "[:2]")
    assert capsys.readouterr().out == "No fault found.\n"


def test_the_new_rule_frees_the_ace_and_the_widgets_follow_a_win(run):
    run("dlink(")
    names = run("on_move(")
    board, counted = names["board"], names["counted"]
    assert "1" not in cardkit.new_game("plain-golf", deal=board.game.deal).legal_moves()
    Driver(counted).do("play 1", "play 2")
    assert names["label"].value == "Cards in this run: 2 ★★"
    assert play_out(board.game, lambda view, moves: moves[0]).status == "won" and names["bar"].value == 35


def test_the_stored_odds_bear_out_the_prose():
    """nbval holds the stored output to what the cell gives."""
    said = "".join(cell("def odds").stored["outputs"][0]["data"]["text/plain"])
    plain, _, plain_high, mine, mine_low, _ = map(float, re.findall(r"\d+\.\d", said))
    assert mine > 2 * plain and mine_low > plain_high


def test_the_exercise_travels_as_a_file_and_needs_its_rule(run):
    names = run("new_exercise(")
    sent = b64decode(re.search('base64,(.*?)"', names["exercise_file"](names["puzzle"])._repr_html_())[1])
    assert "".join(load_exercise(sent).solution().moves) == "34432211"
    run("class MyGolf", "(1, 12)", "(1,)")
    with pytest.raises(BadExercise):
        load_exercise(sent)


def test_a_hint_is_worked_out_here_if_the_workers_lack_the_game(run, monkeypatch):
    lacking = Future()
    lacking.set_exception(UnknownGame("There is no such game.", "my-golf"))
    monkeypatch.setattr(thinker, "submit", lambda *job, slow: lacking)
    game = cardkit.new_game("my-golf", position={"columns": ["A"], "waste": "... K", "stock": "5"})
    page = Driver(cardkit.board(game)).do("hint")
    page.until(lambda scene: all(message["tone"] != "busy" for message in scene["messages"]))
    assert [message["tone"] for message in page.scene["messages"]] == ["coach"]


def test_a_sites_page_sends_a_step_with_widgets_to_the_notebook(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    for each in CODE:
        if "ipywidgets" in each.source:
            assert f'path={LESSON.name}">Open the notebook' in PlainRunner(LESSON).run_whole(each)["html"]
