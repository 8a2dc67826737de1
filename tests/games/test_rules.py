import pytest

import cardkit
from cardkit.cards import read_cards
from cardkit.games.pinochle.melds import find_melds, served_after_playing
from cardkit.games.pinochle.tricks import PACK
from tests.support import PATIENCES, deck_starting, wander, won_trace


@pytest.mark.parametrize(
    ("name", "options", "top", "moves", "reason"),
    [
        ("betsy-ross", {}, "7H", "3", "Foundation 3 counts in 3s: it needs a 9, not a 7."),
        ("betsy-ross", {}, "7H", "W1", "The waste is empty."),
        ("betsy-ross", {}, "7H", "R", "only when the stock is empty, and it still holds 44"),
        ("corner-card", {}, "8H 2C 3C 4C 5C 6S 7D", "D1", "8♥ needs a black card, not 7♦"),
        ("corner-card", {}, "8H 2C 3C 4C 5C 6S 7D", "D2", "2♣ needs an ace, not a 7"),
        (
            "corner-card",
            {},
            "8H 2C 3C 4C 5C 6S 7D",
            "DF",
            "The diamonds corner builds up: it needs 6♦, not 7♦.",
        ),
        ("corner-card", {}, "7S 2C 3C 4C 5C 6S 7D", "1F 21", "2♣ is alone in its pile"),
        ("corner-card", {}, "7S 2C 3C 4C 5C 6S 7D", "2T", "Only the hand card can go on the talon."),
        ("corner-card", {}, "7S 2C 3C 4C 5C 6S 7D", "R", "These rules allow no redeal"),
        ("pyramid", {}, "AC", "AC+QD", "A♣ is not free: it is covered by 2♣ and 3♣."),
        ("pyramid", {}, "AC", "9D+TD", "9♦ and 10♦ make 19. 9♦ needs a 4."),
        ("pyramid", {}, "AC", "N N N N 6H+7H", "the hand card cannot pair with the waste"),
        ("sir-tommy", {}, "AC", "1 1", "Pile 1 has had its card this round."),
        ("sir-tommy", {}, "AC", "1 11", "Lay all of this round's cards first: 2♣ is next."),
        ("sir-tommy", {}, "AC", "1 2 3 4 21", "it needs an ace, not a 2"),
        ("sir-tommy", {"rules": "classic"}, "AC", "N", "These rules have no rounds"),
    ],
)
def test_a_refusal_names_its_rule(name, options, top, moves, reason):
    game = cardkit.new_game(name, deck=deck_starting(top), **options)
    *legal, refused = moves.split()
    for move in legal:
        game.play(move)
    with pytest.raises(cardkit.IllegalMove) as error:
        game.play(refused)
    assert reason in str(error.value)
    assert game.moves == legal


@pytest.mark.parametrize("text", ["", "ZZ", None, 3.5, ["N"], "N" * 10_000])
def test_unreadable_moves_are_told_apart(text):
    with pytest.raises(cardkit.UnreadableMove, match="Betsy Ross has 1 to 4") as error:
        cardkit.new_game("betsy-ross").play(text)
    assert len(str(error.value)) < 200


def test_moves_may_be_spelled_as_people_type_them():
    pyramid = cardkit.new_game("pyramid", deck=deck_starting("AC"))
    pyramid.play(" 10♦ + 3h ")
    tommy = cardkit.new_game("sir-tommy", rules="classic", deck=deck_starting("AC"))
    tommy.play(1)
    tommy.play("w12")
    assert (pyramid.moves, tommy.moves) == (["3H+TD"], ["1", "12"])


def test_a_redeal_brings_back_the_first_discard_and_reveals_the_stock():
    game = cardkit.new_game("betsy-ross", deal=1, redeals=1)
    stock = game.position.stock
    assert game.view().stock[1:] == (cardkit.UNSEEN,) * 43
    for move in "N" * 44 + "R":
        game.play(move)
    assert (game.view().stock, game.view().pass_number, game.view().redeals_left) == (stock, 2, 0)


@pytest.mark.parametrize("name", PATIENCES)
def test_giving_up_loses_and_can_be_undone(name):
    game = wander(cardkit.new_game(name, deal=3), 5)
    legal = game.legal_moves()
    game.resign()
    assert (game.status, game.legal_moves(), game.stuck, game.perfect, len(game.moves)) == (
        "lost",
        [],
        False,
        False,
        5,
    )
    for refused in (game.resign, lambda: game.play(legal[0])):
        with pytest.raises(cardkit.IllegalMove, match="over"):
            refused()
    game.undo()
    assert (game.status, game.legal_moves(), game.assisted) == ("playing", legal, True)


def test_pyramid_is_stuck_once_no_unseen_card_could_pair():
    # The free cards are all aces and twos, and every queen and jack is under them.
    top = "QC QD QH QS JC JD JH JS KC KD KH KS 3C 3D 3H 3S 4C 4D 4H 4S 5C AC AD AH AS 2C 2D 2H"
    assert cardkit.new_game("pyramid", deck=deck_starting(top)).stuck
    assert not cardkit.new_game("pyramid", deck=deck_starting(top), hand_with_waste=True).stuck


def test_a_win_that_adds_nothing_to_the_score_is_not_stuck():
    position = cardkit.new_game("pyramid", deal=1).position.changed(
        pyramid=read_cards("6C") + (None,) * 27, stock=read_cards("7C 2C JC 2D JD 2H JH 2S"), pass_number=4
    )
    assert position.after("6C+7C").score == position.score and not position.stuck


def test_only_a_one_pass_clearance_of_all_52_is_a_perfect_pyramid():
    game, moves = won_trace("pyramid")
    for move in moves:
        game.play(move)
    assert (game.status, game.perfect) == ("won", True)
    last_pair = game.position.changed(
        pyramid=(None,) * 26 + read_cards("6C 7C"),
        stock=(),
        waste=(),
        pass_number=1,
        discarded=game.rules.pack[:50],
    )
    assert not last_pair.changed(pass_number=2).after("6C+7C").perfect
    assert (
        not last_pair.changed(discarded=game.rules.pack[:48], waste=read_cards("2S 3S")).after("6C+7C").perfect
    )
    assert (last_pair.after("6C+7C").perfect, last_pair.after("6C+7C").score) == (True, 102)


def test_a_match_alternates_the_deal_and_updates_grand_totals_between_hands():
    game = cardkit.new_game("pinochle", deal=5, hands=3)
    totals, hands = (0, 0), set()
    for number in (1, 2, 3):
        assert (game.turn, game.view().hand_number, game.view().grand_totals) == (
            (number - 1) % 2,
            number,
            totals,
        )
        hands.add(game.view().hand)
        view = wander(game, 48).view()
        assert game.score == tuple(map(sum, zip(totals, view.meld_points, view.trick_points, strict=True)))
        assert view.grand_totals == (game.score if number == 3 else totals)
        totals = game.score
        if number < 3:
            assert (game.legal_moves(), game.status) == (["N"], "playing")
            game.play("n")
    assert (game.status, game.legal_moves(), len(hands)) == ("over", [], 3)


def test_the_second_player_must_follow_suit():
    game = cardkit.new_game("pinochle", hands=1, deck=deck_starting("AS 9S AS AH", PACK))
    game.play("AS")
    with pytest.raises(cardkit.IllegalMove, match="follow suit: spades were led, and you hold 9♠"):
        game.play("AH")


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("AH TH KH QH JH", 190),
        ("QS QS JD JD", 400),
        ("KC QC KC QC", 40),
        ("KC QC QC", 20),
        ("AC AD AH AS 9H", 110),
    ],
)
def test_meld_values(hand, points):
    assert sum(meld.points for meld in find_melds(read_cards(hand), "H")[0]) == points


def test_the_twin_that_has_served_is_the_one_that_leaves():
    _, served = find_melds(read_cards("KC QC QC"), "H")
    served = served_after_playing("QC", served)
    assert find_melds(read_cards("KC QC"), "H", served)[0] == []
    assert [meld.name for meld in find_melds(read_cards("KC QC KC"), "H", served)[0]] == ["marriage"]
