import pytest

import cardkit
from cardkit.classroom.roster import Person
from cardkit.classroom.tournament import referee
from cardkit.classroom.tournament.referee import Leaderboard, Standing, run_tournament, starter
from cardkit.coach.players import play_out
from cardkit.game import Game
from cardkit.shuffle import Shuffled

DEALS = 12
FIRST = "def player(view, moves):\n    {}\n    return moves[0]\n"
PLAYERS = {
    "starter": starter().decode(),
    "noisy": FIRST.format("print('a lot' * 50)"),
    "peeker": FIRST.format("assert view.pass_number > 1 or len(set(view.stock[1:])) <= 1"),
    "coached": "import cardkit.coach.players as p\nplayer = p.player_named('betsy-ross', 'tips')\n",
    "raises": FIRST.format("1 / 0"),
    "illegal": "def player(view, moves): return 'R'\n",
    "syntax": "def player(:\n",
    "empty": "",
    "dies once": "import os\n"
    + FIRST.format("if not os.path.exists('died'): open('died', 'w').close(); os._exit(3)"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("players")
    for name, source in PLAYERS.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    board = run_tournament(folder, deals=DEALS, seed="fixed", seconds=120)
    return board, {each.name: each for each in board.standings}


def test_results_are_the_engines_on_the_same_deals(results):
    model = cardkit.new_game("betsy-ross")
    games = [Game(model.rules, model.options, Shuffled(f"fixed/{deal}", "riffle")) for deal in range(DEALS)]
    scores = [play_out(game, lambda view, moves: moves[0]).score for game in games]
    board, by_name = results
    for name in "starter", "noisy", "peeker":
        assert (by_name[name].wins, by_name[name].points) == (scores.count(48), sum(scores))
        assert by_name[name].remarks == ""
    assert by_name["dies once"].points == sum(scores[1:])
    assert (by_name["coached"].wins, by_name["coached"].points) == (board.par.wins, board.par.points)


def test_faults_are_named_and_the_coach_is_flagged(results):
    board, by_name = results
    assert [name for name, each in by_name.items() if each.used_coach] == ["coached"]
    for name, remark in {
        "raises": f"raised ZeroDivisionError: division by zero (line 2) (in {DEALS} of {DEALS})",
        "illegal": "chose 'R', an illegal move",
        "syntax": "SyntaxError",
        "empty": "has no function player",
        "dies once": f"crashed (in 1 of {DEALS})",
    }.items():
        assert remark in by_name[name].remarks
    assert "CALLS THE COACH" in repr(board) and b"CALLS THE COACH" in board.csv()


@pytest.mark.parametrize(
    ("line", "limits", "remark"),
    [
        ("while True: pass", {"seconds": 0.1}, "took over 0.1 s"),
        (
            "kept = b'x' * 150_000_000; __import__('time').sleep(99)",
            {"megabytes": 100, "seconds": 60},
            "over 100 MB",
        ),
    ],
)
def test_limits(tmp_path, monkeypatch, line, limits, remark):
    monkeypatch.setattr(referee, "MOST_RESTARTS", 1)
    (tmp_path / "greedy.py").write_text(FIRST.format(line), encoding="utf-8")
    (standing,) = run_tournament(tmp_path, deals=3, **limits).standings
    assert remark in standing.remarks and standing.faults["was not tried again"] == 2


def test_pinochle_is_played_from_both_seats(tmp_path):
    (tmp_path / "first.py").write_bytes(starter())
    board = run_tournament(tmp_path, "pinochle", deals=2, seed="fixed", seconds=120)
    assert (board.standings[0].games, board.standings[0].remarks, board.par.wins) == (4, "", 2)


def test_files_are_given_to_students_only_when_it_is_sure():
    people = [
        Person("0042", "Renée Brontë"),
        Person("1", "Kim Lee"),
        Person("2", "Kim Lee"),
        Person("", "Bo Diaz"),
    ]
    files = {"late_0042_player": 5, "kim-lee": 9, "BoDiaz": 30}
    board = Leaderboard([Standing(name, 50, wins) for name, wins in files.items()], Standing("(tips)", 50, 20))
    marks, strays = board.marks(people)
    assert ([mark for _, mark in marks], strays) == ([25, None, None, 100], ["kim-lee"])


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(cardkit.CardkitError, match=r"no \.py files"):
        run_tournament(tmp_path)
