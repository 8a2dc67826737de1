"""What "Invent a patience" calls. None of it needs matplotlib or a disk, which a browser's notebook lacks."""

import re
from base64 import b64encode
from dataclasses import dataclass

from cardkit.coach.odds import Odds
from cardkit.errors import BadOption
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.labs.charts import Figure, Row, intervals
from cardkit.lessons.labs.measurements import win_rate
from cardkit.lessons.own_exercises import dump_exercise


def plot(*results: Odds) -> Figure:
    """Each simulation's share of wins, with its 95% interval."""
    if not results or not all(isinstance(each, Odds) for each in results):
        raise BadOption("plot needs one or more results from cardkit.simulate, with commas between them.")
    rows = [Row(f"{each.title}: {each.wins:,} of {each.games:,}", win_rate(each)) for each in results]
    return intervals(rows, "Games won, with 95% intervals")


@dataclass(frozen=True, repr=False)
class ExerciseFile:
    name: str
    text: str

    def __repr__(self) -> str:
        return f"A link that downloads {self.name}"

    def _repr_html_(self) -> str:
        address = f"data:application/json;base64,{b64encode(self.text.encode()).decode()}"
        return f'<p><a download="{self.name}" href="{address}"><b>Download {self.name}</b></a></p>'


def exercise_file(exercise: Exercise) -> ExerciseFile:
    """A link that downloads the exercise, as a file that `load_exercise` reads."""
    if not isinstance(exercise, Exercise):
        raise BadOption("exercise_file needs what new_exercise gave you, not its board or its name.")
    return ExerciseFile("-".join(re.findall(r"\w+", exercise.title.lower())) + ".json", dump_exercise(exercise))
