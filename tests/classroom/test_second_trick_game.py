"""A trick game that shared code has never heard of gets all that Pinochle has."""

import re

import pytest

import cardkit
from cardkit import classroom
from cardkit.boards.parts.opponent import READ_MS, REPLY_MS
from cardkit.lessons.own_exercises import dump_exercise, load_exercise
from cardkit.registry import GAMES
from tests.classroom.doing import task
from tests.games.whist import Whist, layout

pytestmark = pytest.mark.filterwarnings("ignore:Students will have Little Whist only if")


@pytest.fixture(autouse=True)
def registered():
    cardkit.register(Whist, layout)
    yield
    del GAMES["whist"]


def game_at(page):
    return getattr(page.board.screen, "current", page.board.screen).game


def play_hand(*pages):
    for _ in range(15):
        for page in pages:
            page.do("redraw")
        (page,) = (each for each in pages if each.scene["data"]["turn"] == "yours")
        page.do(f"play {game_at(page).legal_moves()[0]}")
    for page in pages:
        page.do("redraw")


def test_it_passes_the_checks():
    assert cardkit.check_game(Whist) is cardkit.check_game("whist", rounds=3) is None


@pytest.mark.parametrize("opponent", ["greedy", "tips", "coach"])
def test_it_is_played_by_hints_against_the_computer_and_reviewed(browse, opponent):
    page = browse("ann", f"game=whist&deal=3&opponent={opponent}")
    game, paces = game_at(page), set()
    while game.status == "playing":
        if page.scene["data"]["turn"] == "yours":
            page.do("hint").until(lambda scene: any(each["tone"] == "coach" for each in scene["messages"]))
            page.do("hint", "hint", "hint")
        else:
            paces.add((game.position.mid_trick, page.until(lambda scene: scene["auto"]).scene["auto"][1]))
            page.auto()
    assert paces == {(True, REPLY_MS), (False, READ_MS)}
    assert sum(game.score) == 10 and game.moves.count("DEAL") == 1
    page.do("review").until(lambda scene: "Judged by what you could know" in scene["dialog"]["html"])
    assert "Little Whist" in page.do("go page=history").scene["html"]


def test_two_friends_play_it_with_chat_and_sorting(browse):
    ann = browse("ann")
    assert 'data-action="open_table whist"' in ann.scene["html"]
    assert '<option value="rounds=3">3 hands' in ann.scene["html"]
    ann.do("open_table whist", name="Ann", **{"match-length": "rounds=2"})
    assert "Little Whist for two" in ann.scene["html"] and "match of 2 hands" in ann.scene["html"]
    bo, cy = browse("bo", ann.scene["address"]).do("sit", name="Bo"), browse("cy", ann.scene["address"])
    assert cy.cards("hand") == [None] * 5 and not any(cy.cards("other"))
    held = ann.do("redraw").do("sort", order="shcd").cards("hand")
    assert held == sorted(game_at(ann).view().hand, key=lambda card: (card.suit == "H", -card.rank))
    assert {each["label"]: each["key"] for each in ann.scene["moves"]}["Gather"] == "G"

    play_hand(ann, bo)
    bo.do("say", text="well played")
    sheet = ann.do("redraw").scene["dialog"]
    assert sheet["title"] == "Hand 1" and "<th>Taken</th>" in sheet["html"] and "well played" in sheet["html"]
    assert "DEAL" not in game_at(ann.do("ready", "play DEAL")).moves
    assert game_at(bo.do("ready")).moves[-1] == "DEAL"
    play_hand(ann, bo)
    assert ann.scene["dialog"]["title"] == "Hand 2" and not re.search("Pinochle|Meld", ann.board.scene)
    assert "Little Whist with" in bo.do("go page=history").scene["html"]
    again = game_at(ann.do("ready", "rematch"))
    assert (again.name, again.options, again.moves) == ("whist", {"rounds": 2}, [])


def test_a_notebook_opens_a_table_for_any_game_for_two():
    for game, name in (None, "pinochle"), ("Little Whist", "whist"):
        board = cardkit.open_table("Ann", hands=3, game=game)
        board.close()
        assert (board.game.name, *board.game.options.values()) == (name, 3)
    with pytest.raises(cardkit.BadOption, match="Pyramid is not a game for two"):
        cardkit.open_table("Ann", game="pyramid")


def test_a_class_is_paired_off_at_it(group, pupil):
    work = classroom.set_work(group, "Pairs", classroom.table("whist"))
    assert work.tasks[0].title == "Play a hand of Little Whist with a classmate"
    play_hand(*[task(pupil(at), work, 1) for at in range(2)])
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 100, None]


def test_a_teacher_writes_an_exercise_for_it(browse):
    written = cardkit.new_exercise("Three tricks", "whist", "Take three tricks.", deal=2, goal=3)
    exercise = load_exercise(dump_exercise(written))
    page = browse("ann", board=cardkit.exercise(exercise))
    for move in exercise.solution().moves:
        page.auto() if game_at(page).turn else page.do(f"play {move}")
    assert page.scene["data"]["verdict"] == "right" and not exercise.judge(*exercise.blunder()).right
