from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from cardkit import ideas, new_game
from cardkit.cards import read_card, read_cards
from cardkit.coach.coach import coach_of
from cardkit.coach.compiled import new_rng
from cardkit.coach.hints import hint, hint_for
from cardkit.coach.odds import simulate
from cardkit.coach.players import play_out
from cardkit.coach.review import review
from cardkit.games.pinochle import bits, tips, trials
from cardkit.games.pinochle.endgame import exact_leads
from cardkit.games.pinochle.guessing import guesses
from cardkit.games.pinochle.melds import find_melds
from cardkit.games.pinochle.tricks import PACK, beats, playable
from cardkit.lessons.catalogue import find_exercise

COACH = coach_of("pinochle")


@cache
def positions(deal):
    """Every position of a hand but the last. The tips hold on to cards, and so make many melds."""
    return play_out(new_game("pinochle", deal=deal, hands=1), "tips", "random").positions[:-1]


def lead(position, seat):
    return position.score[seat] - position.score[1 - seat]


def cards_of(cards, trump):
    kinds = {bits.number(card, trump): card for card in PACK}
    return tuple(kinds[bit % bits.KINDS] for bit in range(2 * bits.KINDS) if cards >> bit & 1)


def view_with(hand, **fields):
    view = replace(new_game("pinochle", deal=1).view(), served=(), other_known=(), melds=(), other_served=())
    return replace(view, hand=read_cards(hand), trump="H", turned=read_card("JH"), **fields)


def test_meld_tips():
    view = view_with(
        "QS JD KC AS AD AC 9C 9S TD TS", served=tuple((c, "pinochle") for c in read_cards("QS JD"))
    )
    assert [finding.text for finding in tips.one_card_away(view)] == [
        "With A♣ A♦ A♠, you need only A♥ for hundred aces (100 points).",
        "With K♣, you need only Q♣ for a marriage (20 points).",
        "With Q♠, you need only K♠ for a marriage (20 points).",
    ]
    assert [finding.cards[0] for finding in tips.breaks_a_meld(view)] == ["QS", "KC", "AS", "AD", "AC"]
    assert len(tips.one_card_away(replace(view, other_known=read_cards("AH AH")))) == 2
    assert not tips.one_card_away(replace(view, draw_count=0))


def test_a_spare_twin_breaks_no_meld():
    assert not tips.breaks_a_meld(view_with("KC KC 9C 9C 9S 9S TD TD TS TS"))


def test_trick_tips():
    view = view_with("AS 9S KC 9C 9D 9D TD TD TH TC", led=read_card("TS"))
    assert [finding.text for finding in tips.takes_the_trick(view)] == ["A♠ takes 10♠, for 21 points."]
    assert "at least 11 points" in tips.takes_the_trick(replace(view, led=read_card("AS")))[0].text


def test_tips_are_true_of_the_hidden_hand():
    for position in (each for deal in range(20) for each in positions(deal)):
        view, other = position.view(position.turn), position.held[1 - position.turn]
        assert tips.other_hand(view) == (None if position.draw_pile else tips.in_order(other))
        for card in view.hand if not view.led else ():
            if tips.sure_to_win(card, view):
                assert not any(beats(reply, card, view.trump) for reply in playable(other, card))


def test_the_quick_player_and_its_score_agree_with_the_engine():
    weights, costs, melds_seen = np.array([trials.WEIGHTS] * 2), np.zeros(bits.KINDS), set()
    for deal in range(150):
        position = start = positions(deal)[deal % 28] if deal < 56 else new_game("pinochle", deal=deal).position
        trump, me = start.trump, start.turn
        melds, calls = bits.meld_table(trump), []
        while len(position.tricks) < 24:
            order = position.turn, 1 - position.turn
            seats = np.array([bits.seat_of(position.held[s], position.served[s], trump) for s in order])
            led, turned = (
                bits.number(c, trump) if c else bits.NO_CARD for c in (position.led, position.turned)
            )
            pile = np.array([bits.number(card, trump) for card in position.draw_pile], np.int64)
            face_down = bits.bits(position.draw_pile, trump)
            card = trials.choose(seats, 0, led, face_down, len(pile), melds, weights, costs)
            calls.append((seats, pile, turned, led, card, melds, weights, costs))
            assert cards_of(1 << card, trump)[0] in position.moves()
            position = position.after(cards_of(1 << card, trump)[0])
        pile = calls[0][1]
        for at, trick in zip(range(0, len(pile) - 1, 2), position.tricks[len(start.tricks) :], strict=False):
            if trick.winner != me:  # the kernel lists our card first, and the engine the winner's
                pile[[at, at + 1]] = pile[[at + 1, at]]
        assert trials.play_on(*calls[0]) == lead(position, me) - lead(start, me)
        melds_seen |= {melded.meld.name for melded in position.melds}
    assert len(melds_seen) == 10


def test_the_endgame_agrees_with_brute_force():
    @cache
    def best(hands, leader, led, trump):
        position = replace(template, held=hands, leader=leader, led=led, trump=trump)
        return max(values(position).values()) if any(hands) else 0

    def values(position):
        found, seat = {}, position.turn
        for move in position.moves():
            after = position.after(move)
            rest = best(after.held, after.leader, after.led, after.trump)
            found[move] = lead(after, seat) - lead(position, seat) + (rest if after.turn == seat else -rest)
        return found

    template = positions(0)[28]
    for deal in range(30):
        position = positions(deal)[36 + deal % 4]
        held = position.held[position.turn], position.held[1 - position.turn]
        assert exact_leads(*held, position.led, position.trump) == values(position)


def test_every_guess_fits_what_is_known():
    for position in (each for deal in range(25) for each in positions(deal)[deal % 3 : 28 : 3]):
        view = position.view(position.turn)
        hands, piles = guesses(view, 10, new_rng(1))
        assert len(hands) == 10
        # Each trick since a suit was last not followed has brought one new card.
        most = {
            trick.led.suit: len(view.tricks) - number
            for number, trick in enumerate(view.tricks)
            if trick.leader == view.seat and trick.led.suit != trick.reply.suit
        }
        for guess, pile in zip(hands, piles, strict=True):
            hand = cards_of(guess, view.trump)
            face_down = [cards_of(1 << card, view.trump)[0] for card in pile]
            assert Counter([*hand, *face_down]) == Counter(view.unseen + view.other_known)
            assert len(hand) == view.other_count and Counter(view.other_known) <= Counter(hand)
            assert not find_melds(hand, view.trump, view.other_served)[0]
            assert all(sum(card.suit == suit for card in hand) <= limit for suit, limit in most.items())


def test_guesses_are_as_likely_as_the_truth():
    """Cards that the guesses often put in the other hand are there that often."""
    expected, actual = np.zeros(4), np.zeros(4)
    for deal in range(100):
        position = positions(deal)[14 + deal % 12]
        view = position.view(position.turn)
        hands, _ = guesses(view, 200, new_rng(deal))
        for card in set(view.unseen) - set(view.other_known):
            chance = (hands >> bits.number(card, view.trump) & 1).mean()
            expected[int(chance * 3.999)] += chance
            actual[int(chance * 3.999)] += card in position.held[1 - view.seat]
    assert np.all(abs(expected - actual) < 3 * np.sqrt(expected) + 2)


def test_a_position_with_no_history_still_gets_a_hint():
    view = positions(3)[10].view(positions(3)[10].turn)
    assert hint_for("pinochle", replace(view, melds=(), other_known=view.unseen[:3], other_served=())).move


def test_hints_name_the_card_and_keep_their_exact_promises():
    game = new_game("pinochle", deal=5, hands=1)
    while game.status == "playing":
        advice, view = hint(game), game.view(game.turn)
        assert advice.move == COACH.play(view, game.legal_moves())
        assert read_card(advice.move).label in advice.reason and advice.move in advice.cards
        assert advice.nudge and not advice.nudge.startswith(advice.reason[:8])
        assert not advice.values or advice.exact == (not view.draw_count)
        if advice.exact:
            promised = advice.values[advice.move], game.turn
        game.play(advice.move)
    assert lead(game.position, promised[1]) == promised[0]


def test_the_three_strengths_are_in_order():
    assert simulate("pinochle", "tips", 60, hands=1, opponent="greedy").lead > 0
    with ThreadPoolExecutor(1) as here:
        assert simulate("pinochle", "coach", 6, here, hands=1, opponent="greedy").lead > 0


@pytest.mark.parametrize("seat", [0, 1])
def test_a_review_finds_bad_plays_and_none_by_the_coach(seat):
    game = play_out(new_game("pinochle", deal=2, hands=1), *["coach", "random"][:: 1 - 2 * seat])
    assert not review(game, seat).turning_points
    points = review(game, 1 - seat).turning_points
    assert points and not game.assisted
    for point in points:
        position = game.positions[point.index]
        assert position.turn == 1 - seat and game.moves[point.index] == point.played
        assert point.better in position.moves() and point.better != point.played


def test_the_expert_wins_the_lessons_hand_and_tips_loses_it():
    start = find_exercise("pinochle-expert/whole-hand").start
    ends = [play_out(start.restarted(), player, "tips").score for player in ("expert", "tips")]
    assert [ours > theirs for ours, theirs in ends] == [True, False]


@pytest.mark.parametrize("idea", ideas("pinochle"), ids=lambda idea: idea.id)
def test_the_coach_agrees_that_a_lessons_idea_beats_the_tips(idea):
    exercise = find_exercise(idea.step)
    view = exercise.start.view()
    values, usual = COACH.weigh(view, view.moves()).values, COACH.by_tips(view, view.moves())
    assert all(values[move] > values[usual] for move in exercise.right_moves)
