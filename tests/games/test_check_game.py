"""Every registered game passes, and games with one fault each do not."""

from dataclasses import dataclass

import pytest

from cardkit import BadOption, check_game, new_game, register
from cardkit.cards import UNSEEN, face_down, face_up
from cardkit.drawing.layout import Layout, Spot
from cardkit.errors import BadPosition, BadRules
from cardkit.games.klondike import Klondike
from cardkit.games.pinochle.rules import Pinochle
from cardkit.registry import GAMES
from cardkit.rules.description import Described
from cardkit.rules.options import Switch
from cardkit.rules.position import Patience


@pytest.mark.parametrize("name", GAMES)
def test_every_registered_game_passes(name):
    assert check_game(GAMES[name].rules) is None


@dataclass(frozen=True)
class Careless(Patience):
    """Its reserve is drawn face down, but the rules never say so."""

    reserve: tuple
    waste: tuple

    name = title = notation = "careless"
    all_moves = "N"
    won, score, stock_seen = False, 0, 0

    @classmethod
    def deal(cls, dealer):
        deck = dealer.deck(cls.pack)
        return cls(deck[5:], deck[:5], ())

    def why_not(self, move):
        return None if self.stock else "The stock is empty."

    def after(self, move):
        return self.changed(stock=self.stock[1:], waste=self.waste + self.stock[:1])


def careless_layout(reserve):
    def layout(view, seating):
        piles = {"stock": view.stock, "waste": view.waste, "reserve": reserve(view)}
        return Layout(400, 200, [Spot(name, name, 0, 0, cards, tap="N") for name, cards in piles.items()])

    return layout


@pytest.mark.parametrize(
    "reserve",
    [lambda view: (UNSEEN,) * 5, lambda view: view.reserve, lambda view: face_down(view.reserve)],
    ids=["backs", "stack", "turned down by the layout"],
)
def test_a_pile_that_the_table_never_shows_is_a_leak(reserve):
    with pytest.raises(BadRules, match="leaks a card through reserve"):
        check_game(Careless, careless_layout(reserve))


def test_a_move_to_a_spot_that_is_not_there_is_found():
    def layout(view, seating):
        return Layout(400, 200, [Spot("stock", "Stock", 0, 0, view.stock, moves={"wast": "N"})])

    with pytest.raises(BadRules, match="move N goes to an id that no spot has"):
        check_game(Careless, layout)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"all_moves": ["1-10"]}, "it is read as '1-T'"),
        ({"all_moves": "X"}, "it means giving up"),
        ({"instructions": "Turn the cards."}, "tuple of paragraphs"),
        ({"rule_sets": {"classic": {}}}, "needs one called house"),
    ],
    ids=str,
)
def test_a_slip_in_the_class_is_named(slip, said):
    with pytest.raises(BadRules, match=said):
        check_game(type("Slip", (Careless,), slip))


@pytest.mark.parametrize(("house", "said"), [({}, "give the option draw a value"), ({"draw": 2}, "be 1 or 3")])
def test_a_rule_set_must_give_each_option_one_of_its_values(house, said):
    with pytest.raises(BadRules, match=said):
        check_game(type("Slip", (Klondike,), {"rule_sets": {"house": {"redeals": 0, **house}}}))


def test_options_in_a_list_are_refused():
    with pytest.raises(BadOption, match="options must be a dict"):
        register(type("Slip", (Careless,), {"options": [Switch("Wrap")]}), None)


def test_cards_left_out_of_a_description_do_not_vanish_into_a_stock_that_is_never_dealt():
    class Stockless(Careless):
        @classmethod
        def deal(cls, dealer):
            return cls((), dealer.deck(cls.pack), ())

    with pytest.raises(BadPosition, match="leaves out 50 of the cards"):
        Stockless.described(Described({"reserve": "K Q"}))
    assert len(Stockless.described(Described({"reserve": "K Q", "waste": "..."})).waste) == 50


class ShowsAll(Klondike):
    def view(self, seat=0):
        return self


class ShowsOneColumn(Klondike):
    def view(self, seat=0):
        view = super().view()
        return view.changed(columns=(*view.columns[:6], face_up(self.columns[6])))


class CountsAhead(Klondike):
    def view(self, seat=0):
        return super().view().changed(redeals=1000 + sum(card.rank for card in self.stock[:1]))


class Blurts(Klondike):
    def why_not(self, move):
        return f"No, and {self.stock[-1]} is last." if self.stock else super().why_not(move)


class LosesACard(Klondike):
    def after(self, move):
        reached = super().after(move)
        return reached.changed(waste=reached.waste[1:]) if len(reached.waste) > 6 else reached


class Silent(Klondike):
    def why_not(self, move):
        return None


class GivesUpEarly(Klondike):
    stuck = True


class Crashes(Klondike):
    def why_not(self, move):
        return move[1] and super().why_not(move)


class Peeks(Pinochle):
    def view(self, seat=0):
        view = super().view(seat)
        return type(view)(**{**vars(view), "other_served": tuple((card, "x") for card in self.held[1 - seat])})


FAULTS = {
    ShowsAll: "leaks",
    ShowsOneColumn: "leaks",
    CountsAhead: "another view|leaks",
    Blurts: "refusal of .* leaks",
    LosesACard: "has lost",
    Silent: "gives no reason",
    GivesUpEarly: "stuck",
    Crashes: "IndexError",
    Peeks: "leaks a card through other_served",
}


@pytest.mark.parametrize("rules", FAULTS)
def test_a_fault_is_found(rules):
    with pytest.raises(BadRules, match=FAULTS[rules]):
        check_game(rules)


def test_the_deal_and_moves_repeat_the_fault():
    with pytest.raises(BadRules) as caught:
        check_game(LosesACard)
    game = new_game("klondike", deal=caught.value.deal)
    for move in caught.value.moves:
        game.play(move)
    assert len(game.position.waste) == 7 and str(caught.value.moves) in str(caught.value)


def test_a_game_in_progress_is_refused():
    with pytest.raises(BadOption, match="rules class"):
        check_game(new_game("pyramid"))
