from dataclasses import replace

import cardkit
from cardkit.coach.players import play_out


def test_a_record_is_enough_to_play_its_game_again():
    odds = cardkit.simulate("Betsy Ross", "greedy", [7, 3], redeals=1, shuffle="random")
    game = play_out(cardkit.new_game("betsy-ross", deal=3, redeals=1, shuffle="random"), "greedy")
    setup = {"game": "betsy-ross", "rules": "custom", "shuffle": "random", "redeals": 1, "player": "greedy"}
    played = {"deal": 3, "won": game.status == "won", "score": game.score, "moves": len(game.moves)}
    assert odds.records()[1] == setup | played
    clashing = replace(odds, options={"score": 5}).records()[1]
    assert (clashing["option_score"], clashing["score"]) == (5, game.score)


def test_pandas_takes_odds_as_they_are():
    import pandas

    odds = cardkit.simulate("pinochle", "random", 2, rules="classic", opponent="random", hands=1)
    table = pandas.DataFrame(odds.records())
    assert set(table.game) == {"pinochle"} and set(table.counting) == {"full"}
    assert list(zip(table.deal, table.seat, strict=True)) == [(1, 0), (1, 1), (2, 0), (2, 1)]
    assert (table.won.sum(), table.lead.mean()) == (odds.wins, odds.lead)
    assert list(pandas.DataFrame([odds, odds]).rate) == [odds.rate] * 2
