"""What the reference traces leave out: the match, the options, twins, refusals, views and descriptions."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

import pytest

import cardkit
from cardkit.boards.links import game_from, query_of
from cardkit.cards import UNSEEN
from cardkit.errors import BadPosition, BadRules
from cardkit.games.classic_pinochle import ClassicPinochle
from cardkit.games.pinochle import Pinochle
from cardkit.games.pinochle.tricks import PACK
from cardkit.registry import layout_of
from cardkit.rules.hiding import cards_in
from cardkit.shuffle import Generator, Stacked
from tests.support import DATA, deck_starting, read_traces, wander


def classic(**setup):
    return cardkit.new_game("pinochle", rules="classic", **setup)


def declaring(hand, melded="", turned="JH", **options):
    """Seat 0 has just won trick 6, and hearts are trump."""
    parts = {"hand": hand, "melded": melded, "turned": turned, "tricks": 6, "declaring": True}
    return classic(position=parts, **options)


def paid(game, *moves):
    before = game.score[0]
    for move in moves:
        game.play(move)
    return game.score[0] - before


def face_up(game):
    return [(laid.card, *(meld.name for meld in laid.served)) for laid in game.view().spread]


def finish_hand(game):
    while len(game.view().tricks) < 24:
        wander(game, 1, len(game.moves))
    return game


@pytest.fixture(scope="module")
def hands():
    """Played at random, but with every meld and nine that comes up."""
    games = [classic(deal=deal, hands=1) for deal in range(5)]
    for game in games:
        while legal := game.legal_moves():
            game.play(legal[0] if game.view().declaring else Generator(len(game.moves)).choice(legal))
    return games


def test_the_deal_alternates_and_a_turned_nine_pays_the_dealer():
    deck = deck_starting([*[card for card in PACK if card.suit in "CS"], "9H"], PACK)
    game = classic(decks=[deck, deck], hands=2)
    first = game.position
    assert first.held == (tuple(deck[:24:2]), tuple(deck[1:24:2])) and first.draw_pile == tuple(deck[25:])
    assert (first.turned, game.turn, game.score) == ("9H", 0, (0, 10))
    totals = finish_hand(game).score
    assert game.legal_moves() == game.view(1).moves() == ["N"]
    game.play("N")
    assert (game.turn, game.score) == (1, (totals[0] + 10, totals[1]))


@pytest.mark.parametrize("counting", ["full", "simple"])
def test_tricks_total_250(counting):
    for deal in range(5):
        view = finish_hand(classic(deal=deal, hands=1, counting=counting)).view()
        assert sum(view.trick_points) == sum(trick.points for trick in view.tricks) == 250
        assert view.match_over


@pytest.mark.parametrize(
    ("led", "reply", "full", "simple"), [("TC", "AC", 21, 20), ("QC", "KC", 7, 10), ("9C", "JC", 2, 0)]
)
def test_what_a_trick_counts(led, reply, full, simple):
    for counting, points in ("full", full), ("simple", simple):
        for tricks, last in (3, 0), (23, 10):
            parts = {"hand": reply, "led": led, "trump": "H", "tricks": tricks}
            assert paid(classic(position=parts, counting=counting), reply) == points + last


@pytest.mark.parametrize(
    ("totals", "target", "status"),
    [
        ((999, 990), 1000, "playing"),
        ((1000, 999), 1000, "over"),
        ((400, 1600), 1000, "over"),
        ((1000, 1000), 1250, "playing"),
        ((1240, 1010), 1250, "playing"),
        ((1300, 1100), 1250, "over"),
        ((1300, 1250), 1500, "playing"),
        ((1520, 1750), 1750, "over"),
    ],
)
def test_the_target_rises_until_at_most_one_player_has_reached_it(totals, target, status):
    end = finish_hand(classic(deal=1)).position
    end = end.changed(earlier_points=tuple(a - b for a, b in zip(totals, end.score, strict=True)))
    assert (end.score, end.view().target, end.status) == (totals, target, status)
    assert end.moves() == end.view(1).moves() == ["N"] * (status == "playing")
    assert status == "over" or end.after("N").view().target == target


@pytest.mark.parametrize("target", [100, 500, 1000])
def test_a_match_ends_only_with_a_hand_and_at_once(target):
    game = wander(classic(deal=2, **{"target": target} if target != 1000 else {}), 2000)
    view = game.view()
    assert game.status == "over" and view.hand_over and game.moves[-1] != "N"
    assert min(game.score) < view.target <= max(game.score) and view.target >= target
    assert any(max(each.score) >= target for each in game.positions[:-1]) or target > 100


def test_so_many_hands_are_played_whatever_the_score_and_equal_totals_draw():
    game = wander(classic(deal=2, hands=3, target=100), 2000)
    assert (game.view().hand_number, game.view().target, game.status) == (3, None, "over")
    assert (
        game.position.changed(earlier_points=(0, 0), meld_points=(0, 0), trick_points=(125, 125)).status
        == "over"
    )


@pytest.mark.parametrize(
    ("hand", "melded", "move", "points"),
    [
        ("KS QS", "", "MS", 20),
        ("KH QH", "", "MH", 40),
        ("AH TH KH QH JH", "", "MR", 150),
        ("AH TH KH QH JH", "MH", "MR", 150),
        ("AH TH KH QH JH KH QH", "MR", "MH", 40),
        ("JC JD JH JS", "", "MJ", 40),
        ("QC QD QH QS KS", "MS", "MQ", 60),
        ("KC KD KH KS", "", "MK", 80),
        ("AC AD AH AS", "", "MA", 100),
        ("KS QS JD", "MS", "MP", 40),
        ("QS JD QS JD", "MP", "MP", 40),
    ],
)
def test_what_a_meld_pays(hand, melded, move, points):
    assert paid(declaring(hand, melded), move) == points


@pytest.mark.parametrize(("double", "alone", "after_a_single"), [(300, 300, 300), (80, 80, 40)])
def test_the_double_pinochle(double, alone, after_a_single):
    for melded, points in ("", alone), ("MP", after_a_single), ("MS", alone):
        assert paid(declaring("QS JD QS JD KS", melded, double_pinochle=double), "MPP") == points
    assert "MP" not in declaring("QS JD QS JD", "MPP", double_pinochle=double).legal_moves()


def test_the_twin_that_has_served_in_more_classes_serves_and_is_played_first():
    game = declaring("KS QS KS QS JD QC QD QH AC AD TC", "MS MS MP")
    assert [each for each in face_up(game) if each[0] == "QS"] == [
        ("QS", "marriage", "pinochle"),
        ("QS", "marriage"),
    ]
    paid(game, "MQ")
    assert ("QS", "marriage", "pinochle", "sixty queens") in face_up(game)
    paid(game, "N", "QS")
    assert [each for each in face_up(game) if each[0] == "QS"] == [("QS", "marriage")]
    assert game.view(1).led_from_table


def test_a_face_up_card_is_played_before_its_concealed_twin():
    game = declaring("KS QS QS", "MS")
    paid(game, "N", "QS")
    assert face_up(game) == [("KS", "marriage")] and "QS" in game.view().concealed
    assert game.view(1).other_known == ("KS",)


@pytest.mark.parametrize(("twins", "new"), [("KS QS", "KS"), ("QS AC", "QS")])
def test_a_meld_with_no_new_card_takes_the_first_unmelded_twin(twins, new):
    game = declaring(f"KC KD KH KS QC QD QH QS AD {twins}", "MK MQ")
    assert paid(game, "MS") == 20 and face_up(game)[8:] == [(new, "marriage")]


def test_the_nine_is_swapped_and_the_card_taken_may_be_melded_at_once():
    game = declaring("9H 9H QH", turned="KH")
    assert "MH" not in game.legal_moves()
    assert paid(game, "M9") == 10 and game.view().turned == "9H" and game.view(1).other_known == ("KH",)
    assert paid(game, "MH", "M9") == 50 and face_up(game)[-1] == ("9H", "nine of trump")
    assert game.legal_moves() == ["N"] and game.view(1).other_known == ("KH", "QH", "9H")


def test_the_last_draw_is_shown_and_the_melds_are_picked_up():
    parts = {"hand": "KS QS", "melded": "MS", "draw": "AC", "turned": "JH", "tricks": 12, "declaring": 1}
    game = classic(position=parts)
    assert not game.view().strict
    game.play("N")
    view = game.view(1)
    assert view.strict and view.spreads == ((), ()) and view.last_draws == ("AC", "JH") and "JH" in view.hand
    assert sorted(view.other_known) == ["AC", "KS", "QS"] and (view.turned, view.draw_count) == (None, 0)


ELEVEN = "AC AC TC TC 9C 9C TD TD 9D 9D TS"


def ending(hand, led):
    return {"hand": hand, "led": led, "trump": "H", "tricks": 21}


def turn(hand, melded="", turned="JH"):
    filled = " ".join([*hand.split(), *ELEVEN.split()][:11])
    return {"hand": filled, "melded": melded, "turned": turned, "tricks": 6, "declaring": 1}


@pytest.mark.parametrize(
    ("position", "moves", "rule"),
    [
        (
            ending("9H AH AS", "KH"),
            "9H",
            "The draw pile is gone, so you must beat a led trump if you can. You hold A♥",
        ),
        (ending("9H KH AS", "KH"), "AS", "you must follow suit: hearts were led"),
        (ending("9S AH AC", "KS"), "AH", "you must follow suit: spades were led, and you hold 9♠"),
        (ending("9H AD AC", "KS"), "AC", "with no spades you must play a trump if you can"),
        (ending("KH QH AC", "KS"), "MH", "no more melding"),
        (ending("KH QH AC", "KS"), "N", "no more drawing"),
        (ending("KH QH AC", "KS"), "2C", "2♣ is not in your hand"),
        ({"hand": "KH QH", "trump": "H"}, "MH", "only when you have just won a trick"),
        ({"hand": "9H", "trump": "H"}, "M9", "only when you have just won a trick"),
        ({"trump": "H"}, "N", "drawn after a trick"),
        (turn("KH QH"), "KH", "first make a meld or draw"),
        (turn("KH QH KS QS"), "MH MS", "only one meld for each trick"),
        (turn("KH"), "MH", "A trump marriage takes K♥.* Q♥, and you lack Q♥"),
        (turn("QS JD"), "MPP", "you lack Q♠.* J♦"),
        (turn("AH TH KH QH JH", "MR"), "MH", "K♥ has served in your run.*only in a meld that is worth more"),
        (turn("KS QS KS", "MS"), "MS", "Q♠ has served in your marriage"),
        (turn("QS JD QS JD", "MP MP"), "MPP", "at least one card that is not yet on the table"),
        (turn("KC KD KH KS QC QD QH QS", "MK MQ"), "MS", "at least one card that is not yet on the table"),
        (turn("KH"), "M9", "You hold no 9♥"),
        (turn("9H", turned="9H"), "M9 M9", "Your 9♥ has paid already"),
        (turn("KH"), "MT", "is not a move. Classic Pinochle has a card such as QS"),
    ],
)
def test_a_refusal_names_its_rule(position, moves, rule):
    game, (*earlier, last) = classic(position=position), moves.split()
    paid(game, *earlier)
    with pytest.raises(cardkit.IllegalMove, match=rule):
        game.play(last)


def test_any_card_may_be_played_until_the_draw_pile_is_gone_and_only_a_trump_must_be_beaten():
    early = classic(position={"hand": "9H AH AS", "led": "KH", "tricks": 11, "trump": "H"})
    assert set(early.legal_moves()) == set(early.view().hand)
    assert classic(position=ending("9S AS AH", "KS")).legal_moves() == ["9S", "AS"]
    with pytest.raises(cardkit.IllegalMove, match="This hand is over"):
        finish_hand(classic(deal=1)).play("AS")


def test_a_legal_move_has_no_refusal(hands):
    assert {each.why_not(move) for each in hands[0].positions for move in each.moves()} == {None}


def test_a_guess_agrees_with_the_view_so_the_view_holds_nothing_hidden(hands):
    """Among the guesses, the other player can meld in some and not in others, and the view is the same."""
    could_meld = Counter()
    for game in hands:
        for position in game.positions:
            for seat in 0, 1:
                view = position.view(seat)
                guess = view.guess(Generator(len(view.tricks)))
                assert guess.view(seat) == view and repr(guess.view(seat)) == repr(view)
                assert Counter(guess.all_cards()) == Counter(PACK)
                assert not Counter(view.other_known) - Counter(position.held[1 - seat])
                if seat == position.turn:
                    assert guess.moves() == view.moves() == position.moves()
                elif position.declaring:
                    assert view.moves() == []
                    could_meld[position.moves() == guess.moves()] += 1
                if view.strict:
                    assert sorted(guess.held[1 - seat]) == sorted(position.held[1 - seat])
    assert could_meld[True] and could_meld[False]


def test_a_view_does_not_carry_the_deal(hands):
    view = hands[0].positions[5].view()
    assert view.filled_in.__self__ is ClassicPinochle and view.guess(Generator(0)).dealer == Stacked(())


def test_an_onlooker_sees_only_what_both_players_have(hands):
    for position in (each for game in hands for each in game.positions):
        view, other = position.onlookers_view(), position.view(1)
        assert len(view.hand) == len(position.held[0])
        assert not Counter(card for card in view.hand if card is not UNSEEN) - Counter(other.other_known)
        assert set(cards_in(tuple(vars(view).values()))) - {UNSEEN} <= set(
            cards_in(tuple(vars(other).values()))
        )


def test_a_described_position_is_the_last_hand_with_its_melds_face_up():
    parts = {"hand": "KS QS", "other": "QS JD", "melded": "MS", "other_melded": "MP", "led": "AC"}
    game = classic(position=parts | {"trump": "H", "tricks": 4})
    view = game.view()
    assert (view.meld_points, view.other_known, game.turn) == ((20, 40), ("QS", "JD"), 0)
    assert (len(view.hand), view.other_count, view.draw_count, view.led) == (12, 11, 15, "AC")
    assert Counter(game.position.all_cards()) == Counter(PACK)
    assert cardkit.loads(game.dumps()).position == game.position
    assert finish_hand(game).status == "over" and sum(game.view().trick_points) == 250


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"declaring": 1}, "declaring follows tricks 1 to 12"),
        ({"declaring": 1, "tricks": 13}, "declaring follows tricks 1 to 12"),
        ({"declaring": "yes", "tricks": 3}, "declaring is 1 or 0"),
        ({"declaring": 1, "tricks": 3, "led": "AC"}, "no card is led"),
        ({"hand": "KS QS", "melded": "MS", "tricks": 12}, "picked up"),
        ({"hand": "KS QS", "melded": "KS", "tricks": 3}, "'KS' is not a meld"),
        ({"hand": "KS QS", "melded": "N", "tricks": 3}, "'N' is not a meld"),
        ({"hand": "KS QS", "other": "KS", "melded": "MS MS", "tricks": 3}, "MS cannot have been melded"),
        ({"hand": "9H", "turned": "AH", "melded": "M9", "tricks": 3}, "only if its twin is turned up"),
        ({"hand": f"{ELEVEN} AS", "declaring": 1, "tricks": 3}, "holds 11 cards, not 12"),
        ({"melds": "MS"}, "has no 'melds'"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(parts, reason):
    with pytest.raises(BadPosition, match=reason):
        classic(position={"trump": "H"} | parts)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"rules": "classic", "deck": PACK}, "Set hands=1"),
        ({"rules": "classic", "deck": PACK, "hands": 2}, "needs 2 decks, not 1. Set hands=1"),
        ({"rules": "classic", "double_pinochle": 400}, "must be 300 or 80"),
        ({"rules": "classic", "counting": "fives"}, "must be 'full' or 'simple'"),
        ({"rules": "classic", "target": 0}, "target must be a whole number"),
        ({"rules": "family"}, "It has: house, classic"),
        ({"hands": None}, "hands must be a whole number"),
        *(
            ({name: value}, f'{name} is an option of the classic rules only. Add rules="classic"')
            for name, value in (("target", 500), ("double_pinochle", 80), ("counting", "simple"))
        ),
    ],
)
def test_a_bad_setup_is_refused_with_the_reason(setup, reason):
    with pytest.raises(cardkit.CardkitError, match=reason):
        cardkit.new_game("pinochle", **setup)


@pytest.mark.parametrize("kept", read_traces(DATA / "saves-classic-pinochle-v1.jsonl"), ids=range(3))
def test_version_1_saves_open_whole(kept):
    game = cardkit.loads(kept["save"])
    assert (game.name, game.rules, list(game.score)) == ("pinochle", ClassicPinochle, kept["score"])
    assert json.loads(game.dumps()) == json.loads(kept["save"])


def test_checking_a_game_by_name_checks_its_variant_too(unload):
    cardkit.check_game("pinochle", deals=1, hands=None, target=100)

    @dataclass(frozen=True)
    class Silent(ClassicPinochle):
        def why_not(self, move):
            return None

    with pytest.warns(UserWarning, match="replaces the built-in Classic Pinochle"):
        cardkit.register(Silent, None)
    assert classic().rules is Silent and query_of(classic())["rules"] == "classic"
    with pytest.raises(BadRules, match=r"Silent.*why_not gives no reason"):
        cardkit.check_game("pinochle", deals=1)


def test_a_teachers_change_under_a_new_name_is_a_game_of_its_own(unload):
    class Short(ClassicPinochle):
        name, title = "short", "Short Pinochle"
        rule_sets: ClassVar = {"classic": {**ClassicPinochle.rule_sets["classic"], "target": 300}}

    class Mine(Pinochle):
        name, title = "mine", "My Pinochle"

    cardkit.register(Short, layout_of("classic-pinochle"))
    cardkit.register(Mine, layout_of("pinochle"))
    cardkit.check_game("short", deals=1)
    game = game_from({name: str(value) for name, value in query_of(cardkit.new_game("short")).items()})
    assert (game.name, game.view().target, next(iter(Short.lengths()))) == ("short", 300, "Match to 300")
    assert classic().rules is ClassicPinochle
    with pytest.raises(cardkit.BadOption, match="My Pinochle has no rule set 'classic'"):
        cardkit.new_game("mine", rules="classic")


def test_replacing_the_house_game_leaves_the_classic_one(unload):
    house = type("House", (Pinochle,), {})
    with pytest.warns(UserWarning, match="replaces the built-in Pinochle"):
        cardkit.register(house, layout_of("pinochle"))
    assert (cardkit.new_game("pinochle").rules, classic().rules) == (house, ClassicPinochle)
