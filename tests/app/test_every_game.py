"""Every game has its options in the lobby, links, Help and History, and every patience can be set."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlencode

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.dashboard import dashboard
from cardkit.app.lobby import choices
from cardkit.app.setups import in_words
from cardkit.boards.links import LENGTH_FIELD, game_from, query_of
from cardkit.classroom.tournament.referee import starter
from cardkit.cli import main
from cardkit.coach.players import play_out
from cardkit.registry import GAMES
from cardkit.store.database import default_store
from cardkit.store.stored_record import setup_of
from tests.boards.driver import Driver
from tests.support import PATIENCES


@pytest.fixture
def page():
    yield Driver(board := dashboard())
    board.close()
    default_store().close()


@pytest.mark.parametrize("name", GAMES)
def test_the_lobbys_form_offers_a_games_own_options_and_shuffle(page, name):
    rules = GAMES[name].rules
    form = re.search(f'<form data-action="go game={name}&.*?</form>', page.scene["html"], re.S)[0]
    fields = dict(re.findall(r'<select name="([\w-]+)">\s*<option value="(.*?)"', unescape(form)))
    assert rules.options.keys() <= fields.keys() | dict(parse_qsl(fields.get(LENGTH_FIELD, ""))).keys()
    game, usual = game_from({"game": name, **fields}), cardkit.new_game(name)
    assert (game.options, game.shuffle) == (usual.options, usual.shuffle)


@pytest.mark.parametrize("name", GAMES)
def test_every_value_on_offer_survives_a_form_a_link_and_a_save(name):
    for key, option in GAMES[name].rules.options.items():
        for value, (text, _) in zip(option.offered, choices(option)[1:], strict=True):
            game = game_from({"game": name, key: text})
            linked = game_from({part: str(each) for part, each in query_of(game).items()})
            assert game.options[key] == value
            assert linked.options == cardkit.loads(game.dumps()).options == game.options
            assert not re.search("_|None|True|False", in_words(name, setup_of(game)))


def test_a_choice_is_shown_in_a_players_words(page):
    assert "draw must be 1 or 3, not '2'" in page.do("go game=klondike&draw=2").said
    page.do("go " + urlencode({"game": "klondike", "draw": 3, "redeals": 1}), "play N", "help")
    assert "Cards turned at a time: 3" in page.scene["dialog"]["html"]
    page.do("close", "undo", "play N", "resign", "resign")
    for name in "history", "statistics":
        assert (
            "Cards turned at a time: 3 · 1 redeal · Random shuffle" in page.do(f"go page={name}").scene["html"]
        )


@pytest.mark.parametrize("name", PATIENCES)
def test_a_deal_can_be_set_won_and_given_out(store, name):
    work = classroom.set_work(classroom.make_class("7B", ["Ada"], store), "Deal", classroom.deal(name))
    exercise = work.tasks[0].exercise(0)
    assert exercise.judge(play_out(exercise.replay(), "tips").moves, "").right
    assert classroom.notebook(work)


@pytest.mark.parametrize("name", [name for name in GAMES if name != "betsy-ross"])
def test_a_starter_file_is_about_its_own_game(name):
    exec(starter(name), made := {"__name__": "player"})
    assert made["GAME"] == name and GAMES[name].rules.notation in " ".join(made["player"].__doc__.split())


def test_a_tournament_takes_options(tmp_path, capsys):
    player = "def player(view, moves):\n    return None if (view.draw, view.redeals) == (3, 0) else 'wrong'"
    (tmp_path / "ada.py").write_text(player)
    command = ["tournament", str(tmp_path), "--game", "klondike", "--deals", "1", "--option", "redeals=0"]
    assert main([*command, "--option", "draw=2"]) == 1 and "must be 1 or 3" in capsys.readouterr().err
    assert main([*command, "--option", "draw=3"]) == 0
    assert re.search(r"^ada .* 0$", capsys.readouterr().out, re.M)
