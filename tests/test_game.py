import copy
import pickle
import subprocess
import sys

import pytest

import cardkit
from cardkit.cards import DECK
from cardkit.games.pinochle.tricks import PACK


@pytest.mark.parametrize(
    ("name", "house", "classic"),
    [
        ("Quadruple Alliance", {"redeals": 2}, {"redeals": 2}),
        ("four_seasons", {"redeals": 0, "any_suit": False}, {"redeals": 0, "any_suit": True}),
        (" PYRAMID ", {"redeals": None, "hand_with_waste": False}, {"redeals": 2, "hand_with_waste": True}),
        ("Try Again", {"one_per_pile": True}, {"one_per_pile": False}),
    ],
)
def test_rule_sets_by_name(name, house, classic):
    assert cardkit.new_game(name).options == house
    assert cardkit.new_game(name, rules="classic").options == classic


def test_a_named_option_overrides_the_rule_set():
    game = cardkit.new_game("pyramid", rules="classic", redeals=1)
    assert (game.options, game.rule_set) == ({"redeals": 1, "hand_with_waste": True}, "custom")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("snap", {}, "betsy-ross, corner-card, pyramid, sir-tommy, calculation, klondike, pinochle"),
        ("pyramid", {"colour": 1}, "no option 'colour'. It has: redeals, hand_with_waste"),
        ("pyramid", {"rules": "mine"}, "house, classic"),
        ("pyramid", {"shuffle": "wash"}, "riffle, random"),
        ("pyramid", {"redeals": -1}, "from 0 to 1,000, or None"),
        ("pyramid", {"redeals": True}, "whole number"),
        ("pyramid", {"hand_with_waste": "no"}, "True or False"),
        ("pyramid", {"deal": "7"}, "deal must be a whole number"),
        ("pyramid", {"deal": 10**5000}, "a huge number"),
        ("pyramid", {"deal": 1, "deck": DECK}, "only one of"),
        ("pyramid", {"deck": ["2C", *DECK[1:]]}, r"Missing: A♣ \(AC\). Repeated: 2♣ \(2C\)"),
        ("pyramid", {"deck": "AS 1X"}, "'1X' is not a card"),
        ("pyramid", {"deck": 5}, "string or a list"),
        ("pinochle", {"rules": "family"}, "It has: house, classic"),
        ("pinochle", {"deck": PACK}, "hands=1"),
        ("pinochle", {"deck": DECK, "hands": 1}, "Not used in this game: 2♣"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_name_the_cause(name, arguments, message):
    with pytest.raises(cardkit.CardkitError, match=message):
        cardkit.new_game(name, **arguments)


def test_a_deck_may_be_typed_in_any_usual_way():
    typed = "\ufeff" + ",\r\n".join(card.label.lower() + "\ufe0f" for card in DECK)
    assert cardkit.new_game("sir-tommy", deck=typed).position.stock == DECK


def test_undo_and_redo_say_when_there_is_nothing_to_do():
    game = cardkit.new_game("pyramid", deal=1)
    game.play("N")
    game.undo()
    with pytest.raises(cardkit.CardkitError, match="no move to undo"):
        game.undo()
    game.play("N")
    with pytest.raises(cardkit.CardkitError, match="no move to redo"):
        game.redo()


def test_views_and_games_survive_copying():
    game = cardkit.new_game("pyramid", deal=1)
    game.watchers.append(lambda: pytest.fail("a copy moved the original's board"))
    copy.deepcopy(game).play("N")
    assert pickle.loads(pickle.dumps(game.view())).stock[-1] is cardkit.UNSEEN


def test_the_engine_loads_no_widgets_or_numpy():
    code = "import cardkit, sys; cardkit.new_game('pyramid')._repr_svg_(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "cardkit.game" in loaded
    assert not loaded & {"ipywidgets", "anywidget", "IPython", "numpy", "numba", "sqlite3"}
