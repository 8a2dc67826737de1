"""What a board says is in a player's words."""

import re

import pytest

import cardkit
from cardkit.coach.players import play_out
from cardkit.drawing.layout import Seating
from cardkit.registry import layout_of
from tests.boards.driver import Driver
from tests.boards.test_shared_table import play_cards, sit  # noqa: F401
from tests.support import SETUPS, wander


@pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)
def test_no_option_name_or_python_value_is_shown_or_spoken(name, options):
    scene = Driver(cardkit.board(wander(cardkit.new_game(name, deal=7, **options), 2))).do("help").scene
    words = [scene["subtitle"], scene["prompt"], scene["dialog"]["html"], *scene["figures"].values()]
    words += [spot["description"] for spot in scene["felt"]["spots"]]
    words += [button["label"] for button in scene["buttons"] + scene["moves"] + scene["menu"]]
    assert re.findall(r"[a-z]_[a-z]|\b(?:True|False|None)\b|\bplace \d", " ".join(words)) == []


@pytest.mark.parametrize(("place", "words"), [(0, "1st"), (1, "2nd"), (2, "3rd"), (9, "10th")])
def test_where_the_other_card_came_from_is_shown_and_spoken(place, words):
    view = wander(cardkit.new_game("pinochle", deal=7), 1).view(1)
    layout = layout_of("pinochle")(view, Seating(played_from=place))
    assert [text for text, _, _ in layout.captions] == [f"was {words} from the left"]
    assert f"Trick, Computer, was {words} from the left: {view.led.spoken}" in [
        s.describe() for s in layout.spots
    ]


def test_the_score_sheet_gives_running_totals_that_include_this_hand(sit):  # noqa: F811
    ann, bo, _ = seats = sit(hands=3)
    for hand in (1, 2):
        play_cards(seats, 48)
        for seat, driver in enumerate((ann, bo)):
            sheet = driver.until(lambda scene: scene["dialog"]).scene["dialog"]
            score = driver.board.game.score
            assert sheet["title"] == f"Hand {hand}"
            assert re.findall(r"<td><b>(\d+)", sheet["html"]) == [str(score[1 - seat]), str(score[seat])]
        for driver in (ann, bo):
            driver.do("redraw", "ready")
        for driver in seats:
            driver.do("redraw")


def test_only_the_winner_of_a_match_is_congratulated():
    game = play_out(cardkit.new_game("pinochle", deal=1, hands=1), "tips", "random")
    tones = [Driver(cardkit.board(game, seat=seat)).scene["messages"] for seat in (0, 1)]
    assert game.score[0] != game.score[1]
    assert [any(each["tone"] == "good" for each in said) for said in tones] == [
        game.score[seat] > game.score[1 - seat] for seat in (0, 1)
    ]
