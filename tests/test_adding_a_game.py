import runpy

import pytest

import cardkit
from cardkit.registry import GAMES
from tests.boards.driver import Driver
from tests.support import blocks


@pytest.fixture
def golf(tmp_path):
    (tmp_path / "golf.py").write_text("\n".join(blocks("docs/adding-a-game.md", "python")), encoding="utf-8")
    yield runpy.run_path(str(tmp_path / "golf.py"), run_name="__main__")
    del GAMES["golf"]


def test_golf_gets_a_board_undo_saving_and_odds(golf):
    game, driver = golf["game"], Driver(golf["board"])
    assert len(driver.cards("c")) == 35 and set(driver.cards("stock")) == {None}
    barred = next(move for move in "1234567" if move not in game.legal_moves())
    assert "one above or below" in driver.do(f"drop c{barred} waste").said
    while game.status == "playing":
        move = game.legal_moves()[0]
        driver.do("tap stock" if move == "N" else f"drop c{move} waste")
    assert game.score == cardkit.simulate("golf", lambda view, moves: moves[0], [5]).scores[0] > 0

    driver.do("undo", "help")
    loaded = cardkit.loads(game.dumps())
    assert (loaded.position, loaded.status, len(loaded.undone)) == (game.position, "playing", 1)
    assert "Golf" in loaded._repr_svg_() and "Clear the columns" in driver.scene["dialog"]["html"]
    assert driver.do("new").board.game.name == "golf"


def test_golf_gets_hints_a_solver_and_an_exercise(golf):
    game, puzzle = golf["game"], golf["puzzle"]
    assert golf["hint"].move in game.legal_moves() and golf["hint"].reason.startswith(("Move", "Turn"))
    for move in golf["solution"].moves:
        game.play(move)
    assert game.status == "won"
    assert puzzle.judge(*puzzle.solution()).right and not puzzle.judge(*puzzle.blunder()).right
    assert cardkit.simulate("golf", "tips", 100).rate > cardkit.simulate("golf", "random", 100).rate
