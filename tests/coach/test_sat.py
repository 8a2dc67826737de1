import csv

import pytest

import cardkit
from cardkit.coach.coach import coach_of
from cardkit.coach.players import play_out
from cardkit.coach.solver import solve_position
from tests.support import SHARED


@pytest.mark.parametrize(
    ("name", "rules"), [("sir-tommy", "house"), ("sir-tommy", "classic"), ("calculation", "house")]
)
def test_the_clauses_agree_with_the_search_in_mid_game(name, rules):
    coach, verdicts = coach_of(name), set()
    first = cardkit.winnable_deal(name, "tips", start=0, rules=rules)
    for deal, player in (first, "tips"), (first + 1, "tips"), (first, "greedy"):
        game = play_out(cardkit.new_game(name, deal=deal, rules=rules), player)
        late = [each for each in game.positions if len(each.stock) < 10 and each.moves()]
        for position in late[:: 1 + len(late) // 5]:
            proved = coach.strategy.prove(position, 1)
            assert proved.winnable is not None
            assert coach.search.solve(position, 2 * coach.solver_speed).winnable in (proved.winnable, None)
            verdicts.add(proved.winnable)
            for move in proved.moves:
                assert move in position.moves()
                position = position.after(move)
            assert position.won == proved.winnable
    assert verdicts == {True, False}


def test_without_the_sat_solver_search_alone_serves(monkeypatch):
    position = cardkit.new_game("sir-tommy", deal=6).position
    assert solve_position(position, 0.3).winnable is False
    monkeypatch.setattr("cardkit.coach.coach.has_sat_solver", lambda: False)
    assert solve_position(position, 0.3).winnable is None


@pytest.mark.journey
@pytest.mark.skipif(not (SHARED / "sir-tommy-deals.tsv").exists(), reason="the reference deals are absent")
def test_the_reference_verdicts():
    with (SHARED / "sir-tommy-deals.tsv").open(encoding="utf-8") as file:
        for row in list(csv.DictReader(file, delimiter="\t"))[::4]:
            assert cardkit.solve(cardkit.new_game("sir-tommy", deck=row["deck"])).winnable is (
                row["winnable"] == "yes"
            )
