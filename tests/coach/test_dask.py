import cardkit
from tests.support import require


def test_a_dask_cluster_gives_the_same_odds_as_one_process():
    distributed = require("distributed")

    def last_move(view, moves):
        return moves[-1] if len(view.stock) % 5 == 0 else moves[0]

    cluster = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.Client(**cluster) as client:
        for player in (last_move, "greedy"):
            spread = cardkit.simulate("betsy-ross", player=player, deals=120, executor=client.get_executor())
            alone = [
                cardkit.simulate("betsy-ross", player=player, deals=[deal]).scores[0] for deal in range(1, 121)
            ]
            assert spread.scores == alone
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) > 2
