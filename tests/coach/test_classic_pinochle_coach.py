import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from cardkit import explain, hint, ideas, new_game
from cardkit.cards import read_cards
from cardkit.coach.coach import coach_of
from cardkit.coach.hints import costly, findings, hint_for
from cardkit.coach.players import play_out
from cardkit.games.classic_pinochle import bits, quick, tips
from cardkit.games.classic_pinochle.endgame import exact_leads
from cardkit.games.classic_pinochle.estimate import ENDING, estimate
from cardkit.games.classic_pinochle.trials import ClassicSearch
from cardkit.games.pinochle.bits import KINDS
from cardkit.games.pinochle.bits import bits as as_bits
from cardkit.rules.position import lead_of
from cardkit.shuffle import Generator
from tests.support import ROOT

NAME = "classic-pinochle"
COACH = coach_of(NAME)
OPTIONS = [{}, {"counting": "simple", "double_pinochle": 80}]
RUN = "AH TH KH QH JH 9C 9C JC 9S JS 9D"


@cache
def positions(deal, **options):
    return play_out(new_game(NAME, deal=deal, hands=1, **options), "tips").positions[:-1]


def table(hand, **parts):
    options = {name: parts.pop(name) for name in ("counting", "double_pinochle") if name in parts}
    return new_game(NAME, position={"hand": hand, "turned": "JH"} | parts, **options)


def expert_move(game):
    return COACH.expert(game.view(0), game.legal_moves())


def in_engine_order(game, seat):
    """The part that moves change, with the given seat first."""
    seats = game[: 2 * bits.SEAT].reshape(2, -1)[:: -1 if seat else 1]
    return [*seats.flat, *game[[bits.LED, bits.TURNED, bits.STAGE, bits.TO_DRAW]]]


def check_move(position, move):
    game, seat, after = bits.encoded(position), position.turn, position.after(move)
    bits.make_move(game, bits.move_number(move, position.trump))
    assert game[bits.LEAD] == lead_of(after, seat) - lead_of(position, seat)
    assert bool(game[bits.TURN]) == (after.turn != seat)
    assert game[bits.FACE_DOWN] == as_bits(after.draw_pile, after.trump)
    if after.turned:
        assert in_engine_order(game, game[bits.TURN]) == in_engine_order(bits.encoded(after), 0)
    else:
        assert game[bits.HAND] == as_bits(after.held[seat], after.trump)


@pytest.mark.parametrize("options", OPTIONS)
def test_the_kernels_make_each_move_as_the_engine_does(options):
    rich = ("QS QS JD JD QC QD QH KS AH AH TH", "AH TH KH KH QH QH JH JC JD JS", "AC AD AH AS KC KD KH KS")
    starts = [table(hand, declaring=1, tricks=1, **options) for hand in rich]
    starts += [table(rich[0], declaring=1, tricks=1, melded="MP", **options)]
    starts += [new_game(NAME, deal=deal, hands=1, **options) for deal in range(1, 7)]
    checked = set()
    for position in (start.position for start in starts):
        while position.turned:
            game = bits.encoded(position)
            legal = {bits.move_number(move, position.trump): move for move in position.moves()}
            if position.declaring and not position.has_melded:
                for meld in range(bits.MELDS, bits.DOUBLE + 1, bits.ROW):
                    sets = game[[meld + bits.CARDS, bits.HAND, bits.LAID, game[meld + bits.SPENDS]]]
                    assert bits.can_meld(*sets) == (meld in legal)
            if position.declaring:
                chosen, tried = legal[quick.choose_declaration(game)], position.moves()
            else:
                tried = [chosen := legal[quick.choose_card(game, quick.WEIGHTS, np.zeros(KINDS))]]
            for move in tried:
                check_move(position, move)
            checked.update(tried)
            position = position.after(chosen)
    assert checked == set(position.all_moves)


def brute_force(position, seat):
    leads = [brute_force(position.after(move), seat) for move in position.moves()]
    return (max if position.turn == seat else min)(leads, default=lead_of(position, seat))


@pytest.mark.parametrize("options", OPTIONS)
def test_the_last_tricks_agree_with_brute_force(options):
    for deal in range(1, 9):
        position = positions(deal, **options)[-8 + deal % 2]
        seat, moves = position.turn, position.moves()
        advice, truth = (
            hint_for(NAME, position.view(seat)),
            {move: brute_force(position.after(move), seat) for move in moves},
        )
        assert truth[advice.move] == max(truth.values())
        assert not moves[1:] or (advice.exact and advice.values == truth)


def test_all_twelve_are_solved_and_the_estimate_is_near():
    errors = []
    for deal in range(1, 9):
        position = next(each for each in positions(deal) if not each.turned)
        view, seat = position.view(position.turn), position.turn
        leads = exact_leads(view, view.moves(), 10**8)
        hands = (as_bits(position.held[each], position.trump) for each in (seat, 1 - seat))
        errors.append(abs(estimate(*hands, ENDING) - max(leads.values())))
        assert exact_leads(view, view.moves(), 20_000).items() <= leads.items()
        if deal < 3:
            gained = -lead_of(position, seat)
            while moves := position.moves():
                position = position.after(COACH.play(position.view(position.turn), moves))
            assert gained + lead_of(position, seat) == max(leads.values())
    assert np.mean(errors) < 20


def test_a_search_that_runs_out_gives_the_experts_move(monkeypatch):
    monkeypatch.setattr(ClassicSearch, "hint_budget", 5)
    position = next(each for each in positions(1) if not each.turned)
    outlook = ClassicSearch(None, 0).weigh(position.view(position.turn), position.moves())
    assert (outlook.move, outlook.values, outlook.exact) == (position.moves()[0], {}, False)


def test_a_hint_does_not_depend_on_the_hidden_cards():
    for position in positions(5)[:36:7]:
        view = position.view(position.turn)
        other = view.guess(Generator(7))
        assert hint_for(NAME, other.view(position.turn)) == hint_for(NAME, view)


PLAIN = """
import json, sys
sys.modules.update(numpy=None, numba=None)
from cardkit import new_game
from cardkit.cards import read_cards
from cardkit.coach.coach import coach_of
from cardkit.coach.players import play_out
found = play_out(new_game("classic-pinochle", deal=1, hands=1), "tips").positions
search = coach_of("classic-pinochle").search
print(json.dumps([search.weigh(found[at].view(found[at].turn), found[at].moves()).values for at in (19, -16)]))
"""


def test_the_kernels_give_the_same_without_numba():
    ran = subprocess.run([sys.executable, "-c", PLAIN], cwd=ROOT, capture_output=True, check=True)
    for values, position in zip(json.loads(ran.stdout), (positions(1)[19], positions(1)[-15]), strict=True):
        compiled = ClassicSearch(None, 0).weigh(position.view(position.turn), position.moves())
        assert values and values == pytest.approx(compiled.values)


def test_the_tips_player_has_not_changed():
    game = play_out(new_game(NAME, deal=1, hands=1), "tips")
    assert (" ".join(game.moves[:24]), game.score) == (
        "AS 9H MS N AD JH M9 MH N TS 9C N 9D JS N JD TD MQ N KS QH MK N 9S",
        (272, 338),
    )


@pytest.mark.parametrize(("tricks", "move", "said"), [(2, "MH", "rule out"), (11, "MR", "certain now")])
def test_the_marriage_comes_before_the_run_while_there_is_time(tricks, move, said):
    game = table(RUN, declaring=1, turned="AH", tricks=tricks)
    assert expert_move(game) == hint(game).move == move
    why = explain(game, "MR" if move == "MH" else "MH")
    assert why.idea == "melds-in-order" and said in why.text


def test_the_tutor_stops_a_player_who_passes_up_the_last_meld():
    warning = costly(hint(table(RUN, declaring=1, turned="AH", tricks=12)), "N")
    assert "passes up a run (150 points) for good" in warning and "that move costs you about 150" in warning


def test_the_nine_goes_first_when_it_brings_a_better_meld():
    game = table("AH TH KH QH 9H 9C 9C JC 9S JS 9D", declaring=1, tricks=12)
    assert expert_move(game) == hint(game).move == "M9"
    assert "brings you J♥, which makes a better meld" in hint(game).reason


def test_the_nine_and_a_meld_are_never_offered_as_a_choice():
    game = table("KH QH 9H 9C 9C JC 9S JS 9D TD TD", declaring=1, turned="AH", tricks=2)
    assert "rather than drawing" in hint(game).reason and "either" not in hint(game).reason
    (other,) = {"M9", "MH"} - {hint(game).move}
    assert "in the same turn, before or after" in explain(game, other).text
    assert COACH.words(game.view(0), "M9").verb == "Swap"


def test_the_coach_never_draws_while_it_could_score():
    played = play_out(new_game(NAME, deal=28, hands=1), "expert").positions
    turns = [each for each in played if each.declaring and len(each.tricks) == 11 and each.moves()[1:]]
    advice = [hint_for(NAME, each.view(each.turn)) for each in turns]
    assert any(max(each.values, key=each.values.get) == "N" for each in advice)
    assert "N" not in [each.move for each in advice]


def test_a_hint_says_when_the_trick_is_won_for_the_sake_of_a_meld():
    game = table("KC KD KH KS TH 9C 9C JC 9D 9D JS JS", led="JD", tricks=10)
    assert hint(game).idea == "wins-to-meld" and "Then you can make eighty kings" in hint(game).reason


def test_reasons_tell_marriages_and_twins_apart():
    two = table("KC QC KS QS 9C 9C JC 9S JS 9D TD", declaring=1, tricks=2)
    assert "marriage in clubs" in hint(two).reason and "marriage in spades" in hint(two).reason
    view = table("KS QS QS 9C 9C JC 9S JS 9D TD TD TC", melded="MS", draw="KS", tricks=2).view(0)
    assert tips.wanted(read_cards("KS AD"), view) == "another K♠ and A♦"


def test_the_reason_for_a_move_does_not_argue_against_it():
    view = table("QS QS JD JD 9C 9C JC 9S JS 9D TD", declaring=1, melded="MP", tricks=3).view(0)
    assert "is worth giving up a pinochle" in idea_of("melds-in-order")(view, "MPP").text
    assert "keep" not in idea_of("saves-winners")(table(f"{RUN} TD", tricks=2).view(0), "TD").text


def test_a_trick_is_worth_more_as_the_chances_to_meld_run_out():
    hand, wins = "KC KD KH KS TH 9C 9C JC 9D 9D JS JS", idea_of("wins-to-meld")
    early, late = (table(hand, led="AS", tricks=count).view(0) for count in (2, 10))
    assert (wins(early, "TH").amount, wins(late, "TH").amount) == (8, 40)
    assert wins(late, "KH") is None and wins(late, "9C") is None


def test_the_last_trick_is_won_to_shut_out_a_meld_that_they_have_half_shown():
    game = table(
        "AH AC TC KC 9C 9C TD KD 9D TS KS 9S", other_melded="MP", other="QS JD JD", draw="QS", tricks=11
    )
    assert expert_move(game) == hint(game).move == "AH"
    assert "double pinochle" in explain(game, "9C").text


def test_a_melded_card_is_free_to_go_and_a_spare_twin_too():
    hand, keeps = "KC QC KS KS QS 9C 9C TD TD 9D TS TS", idea_of("keeps-meld-cards")
    before, after = (table(hand, tricks=10, **melded).view(0) for melded in ({}, {"melded": "MC"}))
    assert keeps(before, "KC").amount == -20 and keeps(after, "KC") is keeps(before, "KS") is None


def test_the_ideas_count_by_the_options():
    hand = "QS JD QS JD KC 9C 9C TD TD 9D TS TS"
    for options, trick, melds in zip(OPTIONS, (6, 5), (300, 80), strict=True):
        view = table(hand, led="JC", tricks=10, **options).view(0)
        assert idea_of("counts-the-trick")(view, "KC").amount == trick
        assert idea_of("keeps-meld-cards")(view, "JD").amount == -melds


def test_tips_are_true_of_the_hidden_hand():
    for position in (each for deal in (1, 2) for each in positions(deal)):
        view, other = position.view(position.turn), position.held[1 - position.turn]
        assert tips.other_hand(view) == (None if position.turned else tips.in_order(other))
        assert all(found.text.endswith(".") for found in findings(NAME, view))


def idea_of(key):
    return next(each for each in ideas("pinochle", rules="classic") if each.id == key)
