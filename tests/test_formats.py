import json

import pytest

import cardkit
from cardkit.classroom.hand_in_file import read_hand_in
from cardkit.classroom.work import load_assignment
from cardkit.lessons.own_exercises import load_exercise

READERS = {
    "cardkit-game": cardkit.loads,
    "cardkit-exercise": load_exercise,
    "cardkit-assignment": load_assignment,
    "cardkit-hand-in": read_hand_in,
}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"format": "cardkit-other"}, "not a cardkit"),
        ({"version": 99}, "newer cardkit"),
        *(({"version": version}, "its version is") for version in (0, 0.5, True, "1", None)),
        ({}, "is damaged"),
    ],
)
def test_every_format_names_what_is_wrong_with_a_file(name, changed, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        READERS[name](json.dumps({"format": name, "version": 1} | changed).encode())
