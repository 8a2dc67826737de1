from xml.etree import ElementTree

import pytest

import cardkit
from cardkit.drawing.art import HEIGHT, WIDTH, art_id
from cardkit.drawing.layout import Seating
from cardkit.registry import layout_of
from tests.support import SETUPS, wander

every_setup = pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)


def layouts(name, options):
    for deal in range(3):
        for position in wander(cardkit.new_game(name, deal=deal, **options), 120, deal).positions:
            yield position, layout_of(name)(position.view(position.turn), Seating())


@every_setup
def test_every_legal_move_has_a_gesture_and_keys(name, options):
    for position, layout in layouts(name, options):
        from_spot = {
            spot.id: {spot.tap}.union(*(moves.values() for moves in spot.lifts.values()))
            for spot in layout.spots
        }
        by_pointer = set(layout.buttons.values()).union(*from_spot.values())
        by_key = {position.spell(action.removeprefix("play ")) for action in layout.keys.values()}
        assert set(position.moves()) <= by_pointer
        assert set(position.moves()) <= by_key.union(*(from_spot[spot] for spot in layout.cursor))


@every_setup
def test_cards_stay_on_the_felt_and_fanning_out_shows_all_that_were_seen(name, options):
    for _, layout in layouts(name, options):
        layout.fan_out()
        placed = [each for spot in layout.spots for each in spot.placed()]
        assert all(0 <= x <= layout.width - WIDTH and 0 <= y <= layout.height - HEIGHT for _, x, y in placed)
        readable = {card for spot in layout.spots for card in spot.cards[len(spot.cards) - spot.spread :]}
        for spot in layout.spots:
            assert not spot.readable or cardkit.UNSEEN in spot.cards or set(spot.cards) <= readable


@every_setup
def test_a_picture_is_repeatable_described_svg_with_no_hidden_card(name, options):
    game, again = (wander(cardkit.new_game(name, deal=4, **options), 6) for _ in range(2))
    svg = game._repr_svg_()
    assert svg == again._repr_svg_()
    assert ElementTree.fromstring(svg).find("{*}desc").text.startswith(game.rules.title)
    assert ("Deal 4" in svg) == (game.rules.seats == 1)
    view = game.view()
    hidden = [card for card in view.unseen if view.unseen.count(card) == game.rules.pack.count(card)]
    assert hidden and not [card for card in hidden if f'"{art_id(card)}"' in svg or card.spoken in svg]
