"""Uses all of cardkit. `test_plain_python.py` runs it in a child that has only what a browser has."""

import json

import cardkit
from cardkit.app.dashboard import dashboard
from cardkit.boards.widget import Board
from cardkit.coach.players import play_out
from cardkit.lessons.labs import odds_form
from cardkit.notebook_files import notebooks_folder
from cardkit.registry import GAMES
from tests.boards.driver import Driver


def sound(page):
    """Nothing failed, and nothing was left for a background that is not there."""
    assert not [each for each in page.scene["messages"] if each["tone"] in ("bad", "busy")], page.said
    return page


def use_board(name):
    game = cardkit.new_game(name, deal=1)
    page = Driver(cardkit.board(game))
    while game.turn:
        sound(page.do(page.scene["auto"][0]))
    before = page.said
    assert sound(page.do("hint")).said != before
    played = len(game.moves)
    sound(page.do("demo", "step", "demo"))
    assert len(game.moves) == played + 1
    if game.rules.seats > 1:
        while not game.turn:
            page.do(f"play {game.legal_moves()[0]}")
        played = len(game.moves)
        sound(page.do(page.scene["auto"][0]))
        assert len(game.moves) == played + 1


def use_coach(name):
    alone = GAMES[name].rules.seats == 1
    options = {} if alone else {"hands": 1}
    assert cardkit.simulate(name, "tips", 2, progress=False, **options).games >= 2
    assert cardkit.review(play_out(cardkit.new_game(name, deal=1, **options), "greedy")).summary
    if alone:
        game = play_out(cardkit.new_game(name, deal=cardkit.winnable_deal(name, "tips", start=1)), "tips")
        assert game.status == "won"
        for _ in range(10):
            game.undo()
        for move in cardkit.solve(game).moves:
            game.play(move)
        assert game.status == "won"


def use_notebook(path):
    names = {"__name__": "__main__"}
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            source = "".join(cell["source"])
            try:
                code = compile(source, path.name, "eval")
            except SyntaxError:
                code = compile(source, path.name, "exec")
            show(eval(code, names))


def show(made):
    if isinstance(made, Board):
        page = sound(Driver(made))
        if hasattr(made.screen, "experiment"):
            assert sound(page.do("run", **made.screen.chosen)).scene["data"]["results"] == 1
        elif any(button["action"] == "hint" for button in page.scene["buttons"]):
            sound(page.do("hint"))
        made.close()
    else:
        getattr(made, "_repr_html_", made.__repr__)()


def use_slow_form():
    form = odds_form()
    chosen = form.screen.chosen | {"game": "Pyramid", "player": "coach"}
    assert "only 5 deals" in sound(Driver(form).do("run", **chosen)).scene["html"]


def use_dashboard():
    page = sound(Driver(dashboard()))
    assert all(entry.rules.title in page.scene["html"] for entry in GAMES.values())
    page.do("go game=betsy-ross&deal=2", "play N", "resign", "resign")
    assert "Betsy Ross" in sound(page.do("go page=history")).scene["html"]
    assert "The coach, on those deals" in sound(page.do("go page=statistics")).scene["html"]


def main():
    for name in GAMES:
        print(name, flush=True)
        use_board(name)
        use_coach(name)
    for path in sorted(notebooks_folder().glob("[0-9]*.ipynb")):
        print(path.name, flush=True)
        use_notebook(path)
    use_slow_form()
    use_dashboard()
