import cardkit
from cardkit.lessons import goals, move_exercises

ENDING = {"columns": ["QC | KC", "JC | KD", "QD | KH", "KS", "QS JD", "QH"], "foundations": "TC TD JH JS"}


def test_a_limit_on_moves_costs_no_hopeless_search_in_a_game_whose_moves_can_be_taken_back(monkeypatch):
    def decided(*arguments):
        route = goals.search(*arguments)
        assert route.reaches is not None
        return route

    monkeypatch.setattr(move_exercises, "search", decided)
    exercise = cardkit.new_exercise("Quickly", "klondike", "Win.", position=ENDING, within=11)
    assert exercise.judge(*exercise.solution()).right and not exercise.judge(*exercise.blunder()).right
