"""Survey the patiences under their default rules, and write the lobby's odds and its deals that can be won.

    python -m tests.benchmarks.fair_deals
    python -m tests.benchmarks.fair_deals sir-tommy --deals 3000

Run it after a change to an `expert`.
"""

import argparse
import json
from dataclasses import asdict
from time import process_time

from cardkit import new_game
from cardkit.coach.fair_deals import SURVEYS, Survey, model_player, survey_of
from cardkit.coach.players import play_out
from tests.support import PATIENCES

FIRST = 500_000
"""No player was tuned on these deals."""


def survey(name, count):
    player, deals = model_player(name), range(FIRST, FIRST + count)
    won = [deal for deal in deals if play_out(new_game(name, deal=deal), player).status == "won"]
    return Survey(player, FIRST, count, won)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=PATIENCES)
    parser.add_argument("--deals", type=int, help="by default, as many as last time")
    chosen = parser.parse_args()
    surveys = json.loads(SURVEYS.read_bytes())
    for name in chosen.games:
        began = process_time()
        found = survey(name, chosen.deals or survey_of(name).played)
        print(
            f"{name}: {found.player} won {len(found.won)} of {found.played} in {process_time() - began:.0f} s"
        )
        surveys[name] = asdict(found)
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(each)}" for key, each in sorted(surveys.items()))
        SURVEYS.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
