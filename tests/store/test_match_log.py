"""A match's stored commands replay for ever, and its result stays as it was played."""

import json

import pytest

from cardkit import CardkitError
from cardkit.saves import loads
from cardkit.store import history
from cardkit.store.match import SHARED, Match
from tests.support import DATA

SAMPLE = json.loads((DATA / "match-log-v3.json").read_text(encoding="utf-8"))
LOG = SAMPLE["log"]


def stored(store, log):
    table = Match.create(store, "one", loads(SAMPLE["start"]), SHARED).id
    for revision, command in enumerate(log):
        store.query("INSERT INTO commands VALUES (?, ?, 'one', ?)", table, revision, json.dumps(command))
    return Match.find(store, "one", table)


def test_a_log_with_every_command_of_a_match_replays(store):
    match = stored(store, LOG)
    assert not match.damaged and match.log == LOG
    assert (match.game.status, match.game.score, match.names) == ("over", (451, 789), ["One", "Two"])
    assert (match.ended_at(), match.rematch) == (1798191343.2266147, "c89f39e131bb7ab2")
    assert [" ".join(held.cards) for held in stored(store, LOG[:65]).hands] == [
        "TS TS JS AH TH TD KD 9D AC 9C",
        "AS KS QD QD AD QH QS QS AH",
    ]


def test_a_log_in_which_a_finished_match_was_reopened_still_replays(store):
    match = stored(store, [*LOG[:-2], {"do": "go_to", "step": 90}])
    assert not match.damaged and (match.game.status, len(match.game.moves)) == ("playing", 90)


@pytest.mark.parametrize(
    "command", [{"do": "go_to", "step": 90}, {"do": "help"}, {"do": "stand_in", "seat": 1}]
)
def test_nothing_changes_a_finished_result(store, command):
    match = stored(store, LOG[:-3])
    match.mark_present()
    Match.find(store, ("one", "two")[match.game.turn], match.id).play(LOG[-3]["move"])
    match.catch_up()
    before = history.past_games(store, "one", 5)
    with pytest.raises(CardkitError, match="stays as it was played"):
        match.commit(**command)
    assert history.past_games(store, "one", 5) == before and before[0]["score"] == "451 to 789"
