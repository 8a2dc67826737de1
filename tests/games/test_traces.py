import pytest

import cardkit
from tests.support import DATA, SHARED, read_traces


@pytest.mark.parametrize(
    "path",
    [DATA / "traces-sample.jsonl", SHARED / "traces.jsonl", SHARED / "traces-more.jsonl"],
    ids=["sample", "all", "more"],
)
def test_reference_games_replay_exactly(path):
    if not path.exists():
        pytest.skip("the shared reference data is absent")
    traces = read_traces(path)
    assert traces
    for line, trace in enumerate(traces, 1):
        game = cardkit.new_game(trace["game"], deck=trace["deck"], **trace["options"])
        for step in trace["steps"]:
            score = list(game.score) if isinstance(game.score, tuple) else game.score
            seen = sorted(map(str, game.legal_moves())), score, game.status
            assert seen == (step["legal"], step["score"], step["status"]), f"line {line}, after {game.moves}"
            if "move" in step:
                game.play(step["move"])
