import pytest

from cardkit.errors import BadOption, CardkitError
from cardkit.lessons import labs
from cardkit.lessons.labs import player_replay


def notebook(*cells):
    """The names that these cells leave, as IPython keeps them."""
    names = {"__name__": "__main__", "In": ["", "not Python (", *cells]}
    for cell in cells:
        exec(cell, names)
    return names


def test_the_file_holds_the_latest_of_all_that_the_player_uses_and_nothing_else():
    names = notebook(
        "import random, json\nfrom functools import cache\nmove = 'unused'\nLAST = 0",
        "def mine(view, moves):\n    # my idea\n    return min(moves, key=lambda move: cost(move) + random.random())",
        "LAST = 5\nprint('unused')",
        "@cache\ndef cost(move, last=LAST):\n    return last * (move in 'NR')",
    )
    file = labs.player_file(names["mine"], '<b>"Ann')
    assert "# my idea" in file.source and "@cache" in file.source and "LAST = 5" in file.source
    assert "unused" not in file.source and "LAST = 0" not in file.source
    assert notebook(file.source)["player"](None, ["N", "2"]) == "2"
    assert 'download="&lt;b&gt;&quot;Ann.py"' in file._repr_html_()


@pytest.mark.parametrize(
    ("cell", "fault"),
    [("place = [-1]\nplace[0] = 0", "other moves"), ("for place in [[0]]: pass", "'place' is not defined")],
)
def test_a_file_that_would_play_differently_is_refused(cell, fault):
    names = notebook(cell, "def player(view, moves):\n    return moves[place[0]]")
    with pytest.raises(CardkitError, match=f"Alone in a file.*{fault}"):
        labs.player_file(names["player"], "00417")


def test_it_needs_a_notebooks_function_and_a_name():
    mine = notebook("def mine(view, moves): return moves[0]")["mine"]
    for arguments in ("tips", "1"), (len, "1"), (None, "1"), (mine, 417), (mine, " "), (mine, "x" * 101):
        with pytest.raises(BadOption):
            labs.player_file(*arguments)


def test_watching_an_endless_player_ends_with_the_reason(monkeypatch):
    monkeypatch.setattr(player_replay, "MOVE_SECONDS", 0.2)
    spin = notebook("def spin(view, moves):\n    while True: moves[:]")["spin"]
    assert "never finished" in labs.watch("betsy-ross", spin).scene
