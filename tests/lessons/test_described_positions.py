from collections import Counter

import pytest

import cardkit
from cardkit import new_game
from cardkit.coach.players import play_out
from cardkit.games.pinochle.tricks import beats

EXAMPLES = [
    ("betsy-ross", {"foundations": "7 K K K", "stock": "9 10 8", "pass": 3}, "house"),
    ("betsy-ross", {"stock": "3H", "waste": "... 6S"}, "house"),
    ("corner-card", {"base": "5", "foundations": "7H 5C", "cross": ["9S 8D", "KH"]}, "house"),
    ("corner-card", {"base": "Q", "foundations": "2H", "cross": ["AS KS"], "waste": "4 9"}, "classic"),
    ("pyramid", {"pyramid": ["5H", "8S 6D"], "stock": "7C", "discarded": "..."}, "house"),
    ("pyramid", {"pyramid": ["?", "K ?", "? ? -"], "waste": "4", "pass": 2}, "classic"),
    ("pyramid", {"pyramid": [" ".join("?" * size) for size in range(1, 8)]}, "house"),
    ("sir-tommy", {"foundations": "2 A", "piles": ["K 9", "5"], "stock": "4"}, "classic"),
    ("sir-tommy", {"piles": ["K 9", "5", "4", "3"], "open_piles": "2 3 4"}, "house"),
    ("pinochle", {"hand": "AS 9H", "other": "KH", "led": "10S", "trump": "H", "tricks": 22}, "house"),
    ("pinochle", {"hand": "KS QS 9D", "turned": "AD", "draw": "JD", "tricks": 5}, "house"),
]


def cards_in(value):
    if isinstance(value, tuple):
        return [card for part in value for card in cards_in(part)]
    return [value] if isinstance(value, cardkit.Card) else []


@pytest.mark.parametrize(("name", "position", "rules"), EXAMPLES)
def test_a_position_holds_the_whole_pack_plays_to_its_end_and_is_saved(name, position, rules):
    game = new_game(name, position=position, rules=rules)
    start = game.position
    piles = tuple(value for field, value in vars(start).items() if field not in ("served", "shown", "melds"))
    assert Counter(cards_in(piles)) == Counter(start.pack)
    loaded = cardkit.loads(play_out(game, "tips").dumps())
    assert game.moves and loaded.positions == game.positions


def test_named_cards_lie_where_they_were_put():
    view = new_game(
        "betsy-ross", position={"foundations": "7H K K K", "stock": "K ... 8S", "waste": "9 10D"}
    ).position
    assert view.needs == [8, None, None, None] and view.foundations[0][-1] == "7H"
    assert (view.stock[0].rank, view.stock[-1], view.waste[0].rank, view.waste[1]) == (13, "8S", 9, "TD")


def test_the_cards_left_out_are_the_same_on_every_machine():
    assert new_game("betsy-ross", position=EXAMPLES[0][1]).position.stock == (
        "9C",
        "TS",
        "8S",
        "QD",
        "JC",
        "KH",
    )


def test_pinochles_earlier_tricks_lead_up_to_the_position():
    position = new_game("pinochle", position=EXAMPLES[9][1]).position
    leaders = [trick.leader for trick in position.tricks[1:]] + [position.leader]
    assert [trick.winner for trick in position.tricks] == leaders
    assert all((each.winner != each.leader) == beats(each.reply, each.led, "H") for each in position.tricks)
    assert position.moves() == ["AS"]


@pytest.mark.parametrize(
    ("name", "position", "reason"),
    [
        ("betsy-ross", "9 10 8", "is a dict"),
        ("betsy-ross", {"stock": None}, "must be text"),
        ("betsy-ross", {"piles": "9"}, "has no 'piles'"),
        ("betsy-ross", {"stock": "9H 9H"}, "9♥ is named more often"),
        ("betsy-ross", {"stock": "ZZ"}, "not a card"),
        ("betsy-ross", {"stock": "...", "waste": "..."}, "only one pile"),
        ("betsy-ross", {"foundations": "K K K K", "stock": "5"}, "more 5s"),
        ("betsy-ross", {"foundations": "2 2 6 8"}, "never takes a 2"),
        ("betsy-ross", {"foundations": "2 4"}, "all four"),
        ("betsy-ross", {"pass": 4}, "from 1 to 3"),
        ("corner-card", {}, "needs a base rank"),
        ("corner-card", {"base": "5", "foundations": "7H 8H"}, "only one foundation"),
        ("corner-card", {"base": "5", "foundations": "7H", "stock": "6H"}, "6♥ must be under 7♥"),
        ("corner-card", {"base": "5", "foundations": "5H", "cross": ["9S 8C"]}, "8♣ cannot lie on 9♠"),
        ("corner-card", {"base": "5", "foundations": "5H", "waste": "5S 9D"}, "gone to its corner"),
        ("pyramid", {"pyramid": ["5H", "8S"]}, "row 2 has 2 places"),
        ("pyramid", {"pyramid": ["-", "8S 5D"]}, "gone from under"),
        ("pyramid", {"pyramid": ["KH"]}, "gone by itself"),
        ("pyramid", {"pyramid": ["5H"], "discarded": "..."}, "go in pairs"),
        ("sir-tommy", {"piles": ["K", "Q", "J", "9", "8"]}, "only 4"),
        ("sir-tommy", {"piles": ["K"]}, "rounds of four"),
        ("sir-tommy", {"piles": ["K Q J 9"]}, "pile 1 has had only 1"),
        ("sir-tommy", {"open_piles": "1 1"}, "each once"),
        ("pinochle", {"hand": "AS"}, "needs a trump"),
        ("pinochle", {"hand": "2S", "trump": "H"}, "not in this pack"),
        ("pinochle", {"turned": "AS", "trump": "H"}, "suits must agree"),
        ("pinochle", {"hand": "AS AS", "trump": "H", "tricks": 23}, "holds 1 cards, not 2"),
        ("pinochle", {"turned": "AS", "tricks": 14}, "has been drawn"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(name, position, reason):
    with pytest.raises(cardkit.CardkitError, match=reason):
        new_game(name, position=position)


def test_a_save_cannot_hold_an_impossible_position():
    saved = new_game("betsy-ross", position={"stock": "9H 8H"}).dumps()
    with pytest.raises(cardkit.BadSave, match="named more often"):
        cardkit.loads(saved.replace("8H", "9H"))
