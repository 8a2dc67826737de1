import re

import pytest

import cardkit
from tests.boards.driver import Driver


@pytest.fixture
def sit(monkeypatch):
    for pause in "POLL_SECONDS", "OWN_TURN_POLL_SECONDS":
        monkeypatch.setattr(f"cardkit.boards.shared_table.{pause}", 0.005)
    boards = []

    def start(**terms):
        boards.append(cardkit.open_table("Ann", **terms))
        assert Driver(boards[0]).scene["felt"] is None
        code = re.search(r'join_table\(\\"(\w+)', boards[0].scene)[1]
        boards.extend(cardkit.join_table(code, name) for name in ("<b>Bo</b>", "Cy"))
        return [Driver(board).until(lambda scene: scene["felt"]) for board in boards]

    yield start
    for board in boards:
        board.close()


def play_cards(seats, count):
    for _ in range(count):
        game = seats[0].board.game
        moves = len(game.moves)
        seats[game.turn].do(f"play {game.legal_moves()[0]}")
        for seat in seats:
            seat.until(lambda scene, moves=moves: scene["data"]["moves"] == moves + 1)


def test_each_sees_only_their_own_hand_and_a_watcher_neither(sit):
    ann, bo, cy = sit()
    assert [tuple(each.cards("hand")) for each in (ann, bo)] == list(ann.board.game.position.held)
    assert ann.cards("other") == bo.cards("other") == cy.cards("other") == cy.cards("hand") == [None] * 10
    seed = ann.board.game.start.seed
    for action in ("download", "seek 0", "review", "undo", "hint", "tips", "resign", "new", "retry 0"):
        for driver in (ann, cy):
            assert driver.do(action).scene["messages"][-1]["tone"] == "bad"
            assert not driver.scene["download"] and seed not in driver.board.scene
    for action in ("play AS", "sort", "say", "sit", "stand_in", "arrange 0 1"):
        assert cy.do(action, name="x", text="x").scene["messages"][-1]["tone"] == "bad"


def test_the_place_that_a_card_comes_from_is_seen(sit):
    ann, bo, _ = sit()
    ann.do("obvious hand-9")
    bo.until(lambda scene: scene["data"]["moves"] == 1)
    assert "was 10th from the left" in bo.scene["felt"]["markings"]
    bo.do("sort", order="cdhs").do(f"play {bo.board.game.legal_moves()[0]}")
    ann.until(lambda scene: scene["data"]["moves"] == 2)
    new = [spot["id"] for spot in ann.scene["felt"]["spots"] if spot["description"].endswith(". new")]
    assert bo.cards(new[0].replace("other", "hand")) == [bo.board.game.view(1).hand[-1]]


def test_the_next_hand_waits_for_both_to_leave_the_chat(sit):
    ann, bo, cy = seats = sit(hands=2)
    play_cards(seats, 48)
    bo.do("say", text="<i>gg</i>")
    ann.until(lambda scene: "&lt;b&gt;Bo&lt;/b&gt;:</b> &lt;i&gt;gg" in scene["dialog"]["html"])
    assert "i>gg" not in cy.do("redraw").board.scene and not cy.scene["dialog"]
    ann.do("ready", "play N")
    assert ann.scene["figures"]["Hand"] == "1 of 2" and ann.scene["scores"][2][1] == "0"
    totals = ann.board.game.score
    bo.do("say", text="")
    ann.until(lambda scene: scene["figures"]["Hand"] == "2 of 2")
    assert ann.scene["scores"][2][1] == str(totals[0])


def test_after_the_match_come_replay_review_and_rematch(sit):
    ann, bo, cy = seats = sit(hands=1)
    play_cards(seats, 48)
    cy.do("review").until(lambda scene: "ck-verdict" in scene["dialog"]["html"])
    assert cy.scene["dialog"]["title"] == "Review, addressed to Ann"
    assert None not in ann.do("ready", "seek 0").cards("other") and len(ann.cards("other")) == 10
    bo.do("ready", "review").until(lambda scene: "ck-verdict" in scene["dialog"]["html"])
    first = ann.board.game
    ann.do("rematch")
    bo.do("rematch")
    assert ann.board.game.start == bo.board.game.start != first.start
    assert (ann.board.screen.seat, bo.board.screen.seat) == (1, 0)


def test_the_computer_stands_in_only_for_someone_who_has_left(sit):
    ann, bo, _ = sit()
    assert "still here" in ann.do("stand_in").said
    code = bo.board.screen.record.id
    bo.board.close()
    ann.until(lambda scene: "is away" in scene["subtitle"]).do("stand_in", "obvious hand-0").auto()
    assert len(ann.board.game.moves) == 2
    back = cardkit.join_table(code, "<B>BO</B>")
    ann.until(lambda scene: "computer" not in scene["scores"][1][0])
    assert back.screen.seat == 1
    back.close()


def test_a_practice_table_allows_undo(sit):
    ann, bo, _ = seats = sit(practice=True)
    play_cards(seats, 1)
    ann.do("undo")
    assert bo.until(lambda scene: scene["data"]["moves"] == 0).cards("theirs") == []


def test_everyone_is_told_whose_moves_undo_took_back(sit):
    ann, bo, cy = seats = sit(practice=True)
    play_cards(seats, 2)
    assert "Undo took back 1 move by you and 1 move by <b>Bo</b>." in ann.do("undo").said
    assert "Undo took back 1 move by Ann and 1 move by you." in bo.do("redraw").said
    assert "1 move by Ann and 1 move by <b>Bo</b>." in cy.do("redraw").said
    assert "Undo" not in ann.do("redo").said
    ann.do("undo")
    play_cards(seats, 1)
    assert "Undo" not in ann.said + bo.said


def test_undo_does_not_reopen_a_finished_practice_match(sit):
    ann, _, _ = seats = sit(hands=1, practice=True)
    play_cards(seats, 48)
    assert not next(each["enabled"] for each in ann.scene["buttons"] if each["label"] == "Undo")
    assert "stays as it was played" in ann.do("ready", "undo").said
    assert ann.scene["data"]["status"] == "over"
