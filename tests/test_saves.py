import json

import pytest

import cardkit
from tests.support import DATA, read_traces, wander

GAME = wander(cardkit.new_game("pyramid", deal=7), 10)
SAVED = json.loads(GAME.dumps())


@pytest.mark.parametrize("kept", read_traces(DATA / "saves-v1.jsonl"), ids=range(5))
def test_version_1_saves_open_whole(kept):
    game = cardkit.loads(kept["save"])
    assert json.loads(json.dumps(game.score)) == kept["score"]
    assert (game.moves, game.undone) == (json.loads(kept["save"])["moves"], json.loads(kept["save"])["redo"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_reads_the_same_however_an_editor_wrote_it(encoding):
    data = (json.dumps(SAVED, indent=2, sort_keys=True).replace("\n", "\r\n") + "\r\n").encode(encoding)
    assert cardkit.loads(data).position == GAME.position
    assert cardkit.loads("\ufeff" + GAME.dumps()).position == GAME.position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        (GAME.dumps()[:-9], "not valid JSON"),
        (b"\xff\xfe\xfd", "not valid JSON"),
        ("[]", "not a cardkit saved game"),
        ("[" * 500_000, "nested too deeply"),
        (" " * 1_000_001, "over 1 MB"),
        ("♠" * 400_000, "over 1 MB"),
        (None, "is text"),
        (json.dumps(SAVED | {"version": 2}), "newer cardkit"),
        (json.dumps(SAVED | {"moves": ["N", "R"]}), "move 2, 'R', cannot be played"),
        (json.dumps(SAVED | {"options": {}}), "options lack hand_with_waste, redeals"),
    ],
    ids=range(11),
)
def test_a_bad_save_names_the_cause(text, message):
    with pytest.raises(cardkit.BadSave, match=message):
        cardkit.loads(text)


@pytest.mark.parametrize("field", SAVED)
def test_any_field_of_the_wrong_kind_is_refused(field):
    for junk in (
        None,
        -1,
        1.5,
        "x",
        [[{}]],
        {"deal": None, "shuffle": "riffle"},
        {"decks": [None]},
        {"seed": 1},
    ):
        with pytest.raises(cardkit.BadSave):
            cardkit.loads(json.dumps(SAVED | {field: junk}))
    with pytest.raises(cardkit.BadSave):
        cardkit.loads(json.dumps({name: value for name, value in SAVED.items() if name != field}))
