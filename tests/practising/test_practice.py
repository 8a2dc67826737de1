import re
import subprocess
import sys
from datetime import date, datetime, time, timedelta
from html import unescape

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.dashboard import dashboard
from cardkit.coach.decisions import Decision
from cardkit.coach.expert import Idea
from cardkit.coach.fair_deals import model_player
from cardkit.coach.players import play_out
from cardkit.lessons.catalogue import skills
from cardkit.practising import mastery, mistakes
from cardkit.practising.days_deal import deal_of, experts_result
from cardkit.practising.today import MOST_DRILLS, Today
from cardkit.store.attempts import HELPED, RIGHT, WRONG, Attempt, save_attempt
from cardkit.store.database import default_store
from cardkit.store.erasing import erase_players
from cardkit.store.match import Match
from cardkit.store.reviews import finished_games
from cardkit.store.stored_record import StoredRecord
from tests.boards.driver import Driver
from tests.classroom.doing import DRILL
from tests.support import PATIENCES

TODAY = date.today()
STEP = "betsy-ross/first-win"


@pytest.fixture
def store():
    yield default_store()
    default_store().close()


@pytest.fixture
def reviews(monkeypatch):
    """A quick coach, for whom every move was costly and piles 3 and 4 are best. Lists the deals that it saw."""
    seen = []

    def decisions(game):
        seen.append(game.deal)
        return [
            Decision(at, move, "3", ("3", "4"), True, 1 - at / 10, None, "Use pile 3.", 1, 0)
            for at, move in enumerate(game.moves)
        ]

    monkeypatch.setattr(mistakes, "decisions", decisions)
    return seen


def tried(store, drill, results, days_ago=0, player="local", number=1):
    made = datetime.combine(TODAY - timedelta(days_ago), time(12)).timestamp()
    for result in results:
        save_attempt(store, Attempt(player, drill, number, (), "", 0, result, made))


def played(store, deal=1, kind="own", finish=True, player="local"):
    record = StoredRecord.create(store, player, cardkit.new_game("sir-tommy", rules="classic", deal=deal), kind)
    for _ in range(4):
        record.play("1")
    if finish:
        record.commit("resign")
    return record


def opened(board=None):
    page = Driver(board or dashboard(), "page=practice")
    while (
        "The coach is looking" in page.until(lambda s: s["auto"] or "is looking" not in s["html"]).scene["html"]
    ):
        page.do("poll")
    return page


def listed(store, days_on=0):
    return [task.id for task in Today(store, "local", TODAY + timedelta(days_on)).tasks]


def shown(page):
    return page.board.screen.current.exercise


def test_a_drill_that_went_badly_comes_back_sooner_and_gaps_grow(store):
    good, bad, hinted = list(skills())[:3]
    tried(store, good, [RIGHT])
    tried(store, bad, [WRONG, RIGHT])
    tried(store, hinted, [HELPED, RIGHT])
    assert listed(store, 1) == [bad, hinted] and listed(store, 2) == [bad, hinted, good]
    tried(store, good, [RIGHT], days_ago=-2)
    assert good not in listed(store, 7) and good in listed(store, 30)


def test_the_list_is_short_and_ends_however_much_is_due(store):
    for drill in skills():
        tried(store, drill, [RIGHT], days_ago=90)
    first = Today(store, "local", TODAY).tasks
    assert len(first) == MOST_DRILLS < len(skills())
    for task in first:
        tried(store, task.id, [WRONG, RIGHT], number=task.number)
        assert listed(store) == [each.id for each in first]
    assert "That is all for today" in opened().scene["html"]
    assert not {*listed(store, 1)} & {*listed(store)}  # the others have waited longer


def test_a_newcomer_is_shown_the_way_in():
    html = opened().scene["html"]
    assert "Nothing to practise today" in html and "Take a lesson" in html


def test_a_puzzle_is_the_position_as_it_was_and_any_move_as_good_is_right(store, reviews):
    record = played(store)
    page = opened().do("go page=practice&task=next")
    assert shown(page).start.view() == record.game.positions[0].view()
    assert not [card for card in record.game.positions[0].stock[1:] if f'"{card}"' in page.board.scene]
    assert "move you made" in page.do("play 1").said
    assert "not your move" in page.do("again", "play 2").said
    assert page.do("again", "play 4").scene["data"]["verdict"] == RIGHT
    missed = shown(page).id
    page.do("onward")
    assert shown(Driver(dashboard(), page.scene["address"])).id == shown(page).id != missed
    assert "That is all for today" in page.do("play 3", "onward", "play 3", "onward").scene["html"]
    assert listed(store, 1) == [missed]
    assert "oldest first: 4" in opened().scene["html"] and reviews == [1]


@pytest.mark.journey
def test_the_coachs_own_review_makes_puzzles_that_can_be_solved():
    game = play_out(cardkit.new_game("calculation", deal=1), "greedy")
    kept = mistakes.REVIEW.loads(mistakes.review_save(game.dumps()))
    found = [mistakes.Mistake(**each) for each in kept.pop("mistakes")]
    assert found
    for each in found:
        puzzle = mistakes.puzzle(mistakes.Reviewed(game.name, TODAY, False, mistakes=found, **kept), each)
        assert puzzle.judge([each.better]).right and not puzzle.judge([game.moves[each.index]]).right


def test_only_ones_own_finished_games_are_reviewed(store, reviews):
    played(store, 1, finish=False)  # abandoned, but it can be taken up again
    played(store, 2, "uploaded")
    played(store, 3, "demo")
    played(store, 4, player="another")
    played(store, 5)
    played(store, 6, finish=False)
    Match.arrange(store, "local", 1).sit("Ann")
    store.query("UPDATE games SET result = 'lost', moves = 9 WHERE kind = 'shared'")
    opened()
    assert reviews == [5] and len(finished_games(store, "local")) == 1


def test_an_address_opens_only_a_task_on_ones_own_list(store, reviews):
    played(store, player="another")
    mistakes_of_another = mistakes.REVIEW.loads(mistakes.review_save(played(store, kind="demo").game.dumps()))
    for task in mistakes_of_another["mistakes"][0]["id"], STEP, DRILL, "next", "<b>":
        assert Driver(dashboard(), f"page=practice&task={task}").scene["felt"] is None


def test_a_bad_record_or_review_holds_up_no_other(store, reviews):
    first, second = played(store, 1), played(store, 2)
    store.query("DELETE FROM commands WHERE game = ? AND revision = 1", second.id)
    assert "1 game of yours could not be reviewed" in opened().scene["html"] and len(listed(store)) == 3
    store.query("UPDATE reviews SET review = '{' WHERE game = ?", first.id)
    assert "Nothing to practise" in opened().scene["html"]


@pytest.mark.parametrize(
    "damage",
    [
        ("$.costly", "many"),
        ("$.mistakes[0].index", "first"),
        ("$.mistakes[0].index", 99),
        ("$.mistakes[0].as_good", 3),
        ("$.save", cardkit.new_game("sir-tommy", deal=1).dumps().replace('"moves":[]', '"moves":["N"]')),
    ],
    ids=lambda damage: damage[0],
)
def test_a_puzzle_that_cannot_be_made_is_left_off_the_list(store, reviews, damage):
    played(store, deal=1)
    record = played(store, deal=2)
    opened()
    store.query("UPDATE reviews SET review = json_set(review, ?, ?) WHERE game = ?", *damage, record.id)
    page = opened().do("go page=practice&task=next")
    for _ in range(3):
        assert page.do("play 3").scene["data"]["verdict"] == "right"
        page.do("onward")
    assert "That is all for today" in page.scene["html"]


def test_reviews_are_backed_up_and_go_with_their_player(store, reviews):
    played(store)
    opened().do("go page=practice&task=next", "play 3")
    tasks, saved = listed(store), classroom.backup(store)
    erase_players(store, ["local"])
    assert not store.query("SELECT 1 FROM reviews UNION ALL SELECT 1 FROM attempts")
    classroom.restore(saved, store)
    assert listed(store) == tasks and len(Today(store, "local", TODAY).left) == 2


def test_the_days_deal_goes_round_the_patiences():
    assert {deal_of(TODAY + timedelta(days)).name for days in range(6)} == set(PATIENCES)
    assert (game := deal_of(date(2031, 3, 25))).deal == 20310325 and game.name == "calculation"


@pytest.mark.parametrize("board", [dashboard, cardkit.practice])
def test_the_days_deal_sets_the_first_go_beside_the_experts(store, reviews, board):
    page = opened(board()).until(lambda scene: "expert, who sees" in scene["html"])
    assert f" {experts_result(TODAY).score}</b>" in page.scene["html"]
    play = unescape(re.search('data-action="(go page=practice&amp;game=.*?)"', page.scene["html"])[1])
    expert = play_out(game := deal_of(TODAY), model_player(game.name))
    page.do(play, *(f"play {move}" for move in expert.moves), "resign", "leave")
    page.until(lambda scene: "You matched the expert" in scene["html"])
    page.do(play, "resign", "leave").until(lambda scene: "You matched the expert" in scene["html"])


def test_in_a_notebook_it_leaves_the_address_alone(store):
    tried(store, DRILL, [WRONG], days_ago=3)
    page = Driver(cardkit.practice(), "game=pyramid&page=teach")
    assert page.scene["address"] is None and "<nav" not in page.scene["html"]
    exercise = shown(page.do("go page=practice&task=next"))
    assert exercise.id == DRILL and shown(Driver(page.board)).number == exercise.number
    assert page.scene["address"] is None and "1 short task" in page.do("leave").scene["html"]


@pytest.fixture
def two_ideas(monkeypatch):
    ideas = [
        Idea("plain", "Has no drill", "One.", step=STEP),
        Idea("drilled", "Has a drill", "Two.", step=DRILL),
    ]
    monkeypatch.setattr(mastery, "ideas", lambda name: ideas * (name == "betsy-ross"))


def test_an_idea_is_mastered_by_three_drills_in_a_row_or_else_its_exercise(store, two_ideas):
    def levels():
        return re.findall('data-level="(.*?)"', opened().scene["html"])

    assert levels() == ["not begun", "not begun"]
    tried(store, STEP, [WRONG, RIGHT], days_ago=1)
    for number in 1, 2, 2:
        tried(store, DRILL, [RIGHT], number=number)
    assert levels() == ["learning", "learning"]
    tried(store, STEP, [RIGHT])
    tried(store, DRILL, [RIGHT], number=3)
    assert levels() == ["mastered", "mastered"]
    tried(store, DRILL, [HELPED, RIGHT], number=4)
    assert levels() == ["mastered", "learning"]


def test_a_teacher_sees_which_ideas_the_class_lacks(store, two_ideas):
    group = classroom.make_class("7B", ["Ada King", "Bo <Lee>", "Cy Moss"], store)
    page = Driver(dashboard(), f"page=class&class={group.id}").do("unlock", key=classroom.new_key(store))

    def table():
        html = page.do("poll").scene["html"]
        return re.findall(r"<b>(.*?)</b>: (\d) still learning, (\d) not begun, (\d) mastered", html)

    page.do(f"go page=class&class={group.id}")
    assert table() == []
    ada, bo, cy = (group.student(name).player for name in ("Ada King", "Bo <Lee>", "Cy Moss"))
    tried(store, STEP, [RIGHT], player=ada)
    tried(store, DRILL, [WRONG], player=bo)
    tried(store, DRILL, [WRONG], player="in another class")
    assert table() == [("Has a drill", "1", "2", "0"), ("Has no drill", "0", "2", "1")]
    assert "<p><bdi>Bo &lt;Lee&gt;" in page.scene["html"] and "Lee" not in page.do("hide").scene["html"]
    for player in bo, cy:
        tried(store, STEP, [RIGHT], player=player)
    assert len(table()) == 1


@pytest.mark.journey
def test_the_page_loads_no_heavy_library():
    script = """import sys, cardkit
from tests.boards.driver import Driver
assert "day's deal" in Driver(cardkit.practice()).until(lambda scene: "expert, who" in scene["html"]).scene["html"]
print({"numba", "matplotlib"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
