from functools import cache

import pytest

from cardkit import new_game
from cardkit.coach.players import play_out
from cardkit.games.betsy_ross import ideas
from cardkit.games.betsy_ross.ideas import BY_HABIT, EXPERT
from cardkit.games.betsy_ross.pencil import follow_plan
from cardkit.games.betsy_ross.planning import best_line, natural, trial_lines
from cardkit.games.betsy_ross.row import Row
from tests.coach.test_betsy_ross_coach import brute_force, built, ending

DEALS = range(64, 78)


@cache
def played(player, deal):
    return play_out(new_game("betsy-ross", deal=deal, rules="classic", shuffle="random"), player)


def known_views(deal):
    return [each.view() for each in played("expert", deal).positions if each.pass_number > 1 and each.moves()]


def test_the_expert_beats_the_tips():
    wins = {
        player: sum(played(player, deal).status == "won" for deal in DEALS) for player in ("tips", "expert")
    }
    assert wins["expert"] >= wins["tips"] + 3


@pytest.mark.parametrize(
    ("idea", "view", "bad", "good", "words"),
    [
        (
            ideas.last_chance,
            built((9, 10, 12, 12), "JH QS KD KC JS", pass_number=3),
            "2",
            "1",
            "Foundation 1 cannot let J♥ go by. Counting ahead, it reaches its king with that card, but falls 2 short",
        ),
        (
            ideas.save_a_copy,
            built((7, 12, 12, 7), "9D KD KH JC 9C TD TS", "AS 5H QD"),
            "1",
            "N",
            "Foundation 4 will need 9♦ later",
        ),
    ],
)
def test_an_idea_speaks_against_a_move_that_loses(idea, view, bad, good, words):
    assert words in idea(view, bad).text
    assert idea(view, bad).amount < 0
    assert not brute_force(view.after(bad))
    assert EXPERT(view, view.moves()) == good
    assert brute_force(view.after(good))


def test_with_nothing_to_plan_a_card_goes_to_the_foundation_that_is_behind():
    view = new_game("betsy-ross", position={"foundations": "5 4 6 8", "stock": "6H"}).view()
    assert EXPERT.ranked(view, view.moves()) == ["2", "1", "N"]
    assert "has 11 cards to go, while foundation 1 has only 8" in ideas.keep_level(view, "1").text
    assert "6♥ fits foundations 1 and 2" in ideas.score_what_fits(view, "N").text


@pytest.mark.parametrize("seed", range(30))
def test_counting_ahead_is_what_a_foundation_scores_alone(seed):
    view = ending(seed, redeals=seed % 3).changed(pass_number=1)
    for step in (1, 2, 3, 4):
        position = view
        while moves := [move for move in (f"W{step}", f"{step}", "N", "R") if move in position.moves()]:
            position = position.after(moves[0])
        assert Row.of(view).count_ahead(step) == position.score - view.score


def test_a_plan_takes_ten_lines_at_most_and_looks_at_nothing_else():
    counts = []
    for deal in DEALS:
        asked = set()

        def habit(row, asked=asked):
            asked.add(row)
            return BY_HABIT(row)

        lines = trial_lines(Row.of(known_views(deal)[0]), habit)
        assert {row for row in asked if row.worth_planning} <= {
            row for line in lines for row, _ in line.choices
        }
        counts.append(len(lines))
    assert max(counts) == 10


@pytest.mark.parametrize("deal", DEALS)
def test_planning_afresh_never_drops_a_better_plan(deal):
    left = [best_line(Row.of(view), BY_HABIT).left for view in known_views(deal)]
    assert left == sorted(left, reverse=True)
    assert played("expert", deal).score == 48 - left[-1]


def test_what_is_said_of_a_mended_plan_holds_in_pencil():
    mended = 0
    for view in (view for deal in DEALS for view in known_views(deal)):
        said = {move: found for move in view.moves() if (found := ideas.mend_the_plan(view, move))}
        if said:
            usual, best = (plan(Row.of(view), BY_HABIT) for plan in (natural, best_line))
            good = said[EXPERT(view, view.moves())]
            assert good.amount > 0 and best.left < usual.left
            if "plan that wins" in good.text:
                mended += 1
                assert follow_plan(view, best.marks(BY_HABIT))[1] is None
    assert mended > 1


@pytest.mark.parametrize("redeals", [0, 1, 5, None])
def test_the_expert_copes_with_any_number_of_redeals(redeals):
    game = play_out(new_game("betsy-ross", deal=1, redeals=redeals), "expert")
    assert game.status == ("lost" if redeals in (0, 1) else "won")
