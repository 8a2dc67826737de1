import pytest

from cardkit import BadOption, CardkitError, new_game
from cardkit.coach import deals, hindsight, solver
from cardkit.coach.deals import winnable_deal
from cardkit.coach.players import play_out
from cardkit.coach.review import review
from cardkit.coach.solver import solve
from cardkit.coach.strategy import Solution

PATIENCES = ["betsy-ross", "corner-card", "pyramid", "sir-tommy"]


def easy_game(name):
    return new_game(name, rules="classic", deal=winnable_deal(name, "tips", rules="classic", start=1))


def greedy_game(name, deal):
    return play_out(new_game(name, rules="classic", shuffle="random", deal=deal), "greedy")


@pytest.mark.parametrize("name", PATIENCES)
def test_solve_wins_from_the_current_position(name):
    game = easy_game(name)
    for move in solve(game).moves[:10]:
        game.play(move)
    for move in solve(game).moves:
        game.play(move)
    assert game.status == "won" and game.assisted
    assert solve(game) == Solution(True, [])
    assert review(game).winnable and not review(game).turning_points


@pytest.mark.parametrize("seconds", [0, -1, "5", None, True, float("nan"), float("inf")])
def test_solve_refuses_bad_seconds(seconds):
    with pytest.raises(BadOption, match="seconds"):
        solve(new_game("pyramid", deal=1), seconds)


def test_only_a_patience_is_solved():
    with pytest.raises(CardkitError, match="opponent"):
        solve(new_game("pinochle", deal=1))
    with pytest.raises(CardkitError, match="opponent"):
        winnable_deal("pinochle", "tips")
    for function in (solve, review):
        with pytest.raises(BadOption, match="new_game"):
            function("pyramid")


def test_a_line_that_does_not_win_is_never_returned(monkeypatch):
    monkeypatch.setattr("cardkit.games.pyramid.search.PyramidSearch.solve", lambda *_: Solution(True, ["N"]))
    with pytest.raises(RuntimeError, match="does not win"):
        solve(new_game("pyramid", deal=1))


@pytest.mark.parametrize("grade", deals.GRADES)
@pytest.mark.parametrize(("name", "rules"), [("betsy-ross", "house"), ("sir-tommy", "house")])
def test_a_deal_has_its_grade(name, rules, grade):
    deal = winnable_deal(name, grade, rules=rules, start=1)
    assert solve(new_game(name, rules=rules, deal=deal)).winnable
    winners = (
        player
        for player in ("tips", "coach")
        if play_out(new_game(name, rules=rules, deal=deal), player).status == "won"
    )
    assert next(winners, "solver") == grade


def test_a_grade_that_does_not_exist_is_an_error(monkeypatch):
    monkeypatch.setitem(deals.MOST_TRIES, "tips", 20)
    with pytest.raises(CardkitError, match="none was found"):
        winnable_deal("betsy-ross", "coach", redeals=None, start=1)


@pytest.mark.parametrize(
    "bad", [{"grade": "easy"}, {"start": -1}, {"rules": "x"}, {"shuffle": "x"}, {"deal": 1}]
)
def test_winnable_deal_refuses_bad_input(bad):
    with pytest.raises(BadOption):
        winnable_deal("pyramid", **{"grade": "tips", **bad})


@pytest.mark.parametrize("name", ["betsy-ross", "pyramid"])
def test_review_finds_the_move_that_lost(name):
    verdicts = set()
    for game in (greedy_game(name, deal) for deal in range(8)):
        found = review(game)
        assert found.summary in repr(found)
        assert found.winnable is solver.solve_position(game.positions[0]).winnable
        for point in found.turning_points:
            position = game.positions[point.index]
            assert point.played == game.moves[point.index]
            assert solver.solve_position(position.after(point.played)).winnable is False
            assert solver.solve_position(position.after(point.better)).winnable
            verdicts.add(point.verdict)
    assert "bad play" in verdicts


def test_the_coach_loses_only_by_bad_luck():
    deal = winnable_deal("pyramid", "solver", rules="classic", start=20_000)
    [point] = review(play_out(new_game("pyramid", rules="classic", deal=deal), "coach")).turning_points
    assert point.verdict == "bad luck"


def test_review_of_a_game_given_up_too_soon():
    game = easy_game("pyramid")
    assert "can still be won" in review(game).summary
    game.resign()
    [point] = review(game).turning_points
    assert (point.index, point.played, point.verdict) == (0, "X", "gave up")


@pytest.mark.parametrize("known", [0, 3])
def test_review_says_when_it_is_undecided(monkeypatch, known):
    game = greedy_game("pyramid", 0)

    def short_sighted(position, seconds):
        return solver.solve_position(position) if position in game.positions[:known] else Solution(None)

    monkeypatch.setattr(hindsight, "solve_position", short_sighted)
    found = review(game)
    assert "undecided" in found.summary.lower()
    assert found.winnable is (True if known else None)


def test_pinochle_has_a_review_of_its_own():
    assert review(new_game("pinochle", deal=1, hands=1), seat=1).winnable is None
