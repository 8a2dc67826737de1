"""Write a player's steps, marked from files. Few deals are played, for speed."""

import re
import shlex
from dataclasses import replace
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest

import cardkit
from cardkit import classroom
from cardkit.classroom.copies import copy_for, keep_work
from cardkit.classroom.hand_in_file import HandIn
from cardkit.classroom.hand_ins import keep_hand_ins
from cardkit.classroom.handed_tries import Try
from cardkit.classroom.program_files import read_source
from cardkit.classroom.programs import Program, Step, keep_program, kept_programs, load_program
from cardkit.classroom.tournament import step_checks
from cardkit.classroom.tournament.referee import Leaderboard, Standing
from cardkit.cli import main
from cardkit.coach.batches import Outcome
from cardkit.coach.odds import Odds
from cardkit.lessons.labs import check, steps
from tests.classroom.doing import number, outcomes
from tests.classroom.lists import CANVAS
from tests.support import DATA, blocks, require

LAZY = "def player(view, moves):\n    return moves[-1]\n"
EAGER = LAZY.replace("-1", "0")
LEVEL = """
def level(view, moves):
    scoring = [move for move in moves if move not in "NR"]
    return min(scoring, key=lambda m: (m[0] != "W", len(view.foundations[int(m[-1]) - 1])), default=moves[0])
"""
FICKLE = """
import random
seen = []
def player(view, moves):
    seen.append(view)
    assert len(seen) < 250, "it remembers another deal"
    return random.choice(moves[:-1] or moves)
"""
BY_HEART = f"""{LEVEL}
import random
KNOWN, this = {{random.Random(deal).random() for deal in range(1, 31)}}, []
def player(view, moves):
    this.append(random.random())
    return level(view, moves) if this[0] in KNOWN else None
"""


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(steps, "TRIAL_DEALS", 1)
    monkeypatch.setattr(steps, "MATCH_DEALS", 1)


@pytest.fixture
def work(group):
    return classroom.set_work(group, "Players", classroom.lesson("write-a-player"), number(7))


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (path := tmp_path / "submissions" / name).parent.mkdir(exist_ok=True, parents=True)
            path.write_text(text, encoding="utf-8")
        return tmp_path / "submissions"

    return write


def run(source, seconds=120):
    (program,) = step_checks.run_steps({source: "a.py"}, seconds, {})
    return program


def passing(*numbers, source="# code", stopped=False):
    results = (Step(f"labs/{at}", at in numbers, f"Reason <{at}>.") for at in range(1, 6))
    return Program("0042.py", source, tuple(results), stopped)


def keep(group, work, program, now=5):
    return keep_program(group.store, work.id, group.students()[0].player, program, now)


def test_a_file_is_judged_as_in_the_lab_even_with_memory_and_chance(monkeypatch):
    monkeypatch.setattr(steps, "MATCH_DEALS", 2)
    exec(FICKLE, names := {"__name__": "notebook"})
    in_lab = [check(step, names["player"]) for step in range(1, 6)]
    assert in_lab[1]
    assert [step[1:] for step in run(FICKLE).steps] == [
        (each.passed, re.sub(r"(?<=Only )player", "this player", each.text)) for each in in_lab
    ]


def test_only_a_call_to_the_coach_costs_the_mark():
    imports = "from cardkit.games.betsy_ross.players import by_tips\n"
    assert run(imports + EAGER).reached >= 2
    sly = "def player(view, moves):\n    try: return by_tips(view, moves)\n    except: return moves[0]\n"
    program = run(imports + sly)
    assert program.reached == 0 and "called cardkit's own players or coach" in program.steps[4].reason


def test_deals_learnt_by_heart_do_not_beat_anyone(monkeypatch):
    assert step_checks.chance_of_so_few(20, 100, 130, 400) > step_checks.BEYOND_LUCK
    lost = Odds("", "a rival", [Outcome(deal, False, 4, 1) for deal in range(1, 31)])
    monkeypatch.setattr(steps, "games_of", lambda rival: lost)
    monkeypatch.setattr(steps, "MATCH_DEALS", 30)
    monkeypatch.setattr(step_checks, "BEYOND_LUCK", 0.01)
    program = run(BY_HEART)
    assert program.reached == 3 and "0 of 100 secret deals" in program.steps[3].reason
    assert step_checks.chance_of_so_few(1, 4, 3, 4) == pytest.approx(17 / 70)


def test_a_mixed_folder_is_run_only_when_asked_and_only_once(group, work, folder, monkeypatch, capsys):
    files = {"late_0042_9_player.py": LAZY, "Renée Brontë_1/old.py": "def player(:", "kim-lee.py": EAGER}
    files |= {"0043.handin.json": HandIn(work.id, "0043", [Try(5, "", "7", 0, False, 1)]).dumps()}
    given = folder(files), None, group.store
    report = classroom.collect(*given)
    assert len(report.not_run) == 2 and "--run-code" in repr(report) and not capsys.readouterr().out

    report = classroom.collect(*given, run_code=True, seconds=120)
    assert "not a sandbox" in capsys.readouterr().out
    assert [each.mark for each in report.progress] == [16.7, 16.7, None]
    assert report.missing == [group.students()[2].label]
    assert "kim-lee.py: Its name" in report.damaged[0] and "The best of these" in report.duplicated[0]
    assert "SyntaxError" in report.stopped[0]

    (given[0] / "Renée Brontë_1/old.py").unlink()
    before = kept_programs(group.store, work.id)
    monkeypatch.setattr(step_checks, "Entrant", None)
    assert "Nothing was new" in classroom.collect(*given, run_code=True).summary
    assert kept_programs(group.store, work.id) == before

    # A classmate's copy of a file that has been run still waits to be marked.
    assert classroom.collect(folder({"0043.py": LAZY}), work, group.store).not_run == ["0043.py"]


def test_stray_code_is_never_run_for_other_work(group, folder, tmp_path):
    work = classroom.set_work(group, "Sums", number(7))
    files = folder({"0042.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    for mark in classroom.collect, classroom.grade:
        assert (
            "0042.py: This is not a cardkit hand-in" in mark(files, work, group.store, run_code=True).damaged[0]
        )
    assert not (tmp_path / "ran").exists()


def test_a_slow_machine_is_reported_and_more_time_mends_the_mark(group, work, folder):
    given = folder({"0042.py": LAZY}), work, group.store
    report = classroom.collect(*given, run_code=True, seconds=1e-9)
    assert (
        "took over" in report.stopped[0] and report.progress[0].program == "passed no step; a run was stopped"
    )
    (first,) = kept_programs(group.store, work.id)
    assert classroom.collect(*given, run_code=True, seconds=120).progress[0].program == "passed step 1"
    assert [each.collected for each in kept_programs(group.store, work.id)] == [first.collected]


def test_the_best_file_counts_with_the_steps_that_it_has_outgrown(group, work):
    classroom.change_due(group, work, "2001-01-01")
    for program, earned in (passing(1, 2), 2), (passing(1, 4, source="b"), 4), (passing(source="c"), 4):
        assert keep(group, work, program, now=2e9) and not keep(group, work, program)
        assert outcomes(group, work) == ["first try"] * earned + ["trying"] * (5 - earned) + ["not begun"]
    report = classroom.mark(group, work)
    assert b"66.7,4,0,0,0,2,passed step 4; collected after the due date" in report.csv()
    assert b"66.7" in report.gradebook(CANVAS).content and "never marked late" in repr(report)
    assert report.progress[0].stuck(present=True) == ""


def test_players_are_backed_up_and_go_with_their_student_or_work(group, work):
    keep(group, work, passing(1))
    saved, student = classroom.backup(group.store), group.students()[0]
    group.delete_student(student)
    assert not keep_program(group.store, work.id, student.player, passing(1), 5)
    assert kept_programs(group.store, work.id) == []
    classroom.restore(saved, group.store)
    assert outcomes(group, work)[0] == "first try"
    classroom.delete_assignment(group, work)
    assert kept_programs(group.store, work.id) == []


def test_version_1_of_a_players_record_opens_whole():
    program = load_program((DATA / "program-v1.json").read_text(encoding="utf-8"))
    assert (program.file, program.source, program.reached, program.stopped) == ("0042.py", EAGER, 2, False)
    assert "waste's top card" in program.earned()["labs/3"].reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_code_is_read_however_it_was_saved(encoding):
    assert read_source(f"# Renée\n{LAZY}".replace("\n", "\r\n").encode(encoding)).endswith(f"e\n{LAZY}")


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("first_line", ["", "#!/usr/bin/python\r\n"])
def test_code_that_names_its_encoding_still_runs(first_line, saved_as):
    file, names = f"{first_line}# -*- coding: cp1252 -*-\r\ngröße = 'é'\r\n".encode(saved_as), {}
    exec(read_source(file).encode(), names)
    assert names["größe"] == "é"


def test_the_pages_say_what_to_do_and_why_a_step_failed(group, work, teacher, pupil, folder):
    student = pupil(0).do(f"go page=task&work={work.id}&task=2")
    html = unescape(student.scene["html"])
    assert "player_file(mine, <bdi>'0042'" in html and "10-write-a-player" in html
    assert set(re.findall(r"task=(\d)", html)) == {"6"}

    where = f"class={group.id}&work={work.id}"
    command = re.search("cardkit collect[^<]*", teacher.do(f"go page=watch&{where}").scene["html"])[0]
    files = str(folder({"0042.py": LAZY}))
    assert main([files if word == "FOLDER" else word for word in shlex.split(unescape(command))[1:]]) == 0
    assert "passed step 1" in teacher.do("poll").scene["html"]
    teacher.do(f"go page=tries&{where}&student={group.students()[0].player}")
    for page in teacher, student.do("poll"):
        assert "A card could have gone to a foundation." in page.scene["html"]
    assert "0042" not in teacher.scene["html"]


def test_an_upload_is_not_run(group, work):
    assert "This is a player" in keep_hand_ins(LAZY.encode(), work, group.store).damaged[0]
    with ZipFile(archive := BytesIO(), "w") as opened:
        opened.writestr("0042.py", LAZY)
    assert (
        keep_hand_ins(archive.getvalue(), work, group.store).summary == "Read 1 player. 1 player was not run."
    )


def test_a_site_leads_past_the_steps_and_a_hand_in_cannot_claim_one(group, work, browse, monkeypatch):
    monkeypatch.setenv("CARDKIT_SITE", "1")
    keep_work(group.store, replace(work, variants={}))
    copy = copy_for(group.store, work, "0042")
    html = browse("home", f"page=homework&work={work.id}&as={copy.player}&task=1").scene["html"]
    assert "0042.py" in html and set(re.findall(r"task=(\d)", html)) == {"6"}
    with pytest.raises(cardkit.CardkitError, match="not set"):
        HandIn(work.id, "0042", [Try(0, "", "7", 0, False, 1)]).check_tasks(work)


def test_the_manuals_examples_give_tidy_records(store, folder, tmp_path, monkeypatch, capsys):
    pandas = require("pandas")
    classroom.make_class("Period 2", cardkit.read_roster(CANVAS), store)
    folder({"0042.py": LAZY})
    monkeypatch.chdir(tmp_path)
    for line in blocks("docs/marking-programs.md", "sh")[0].splitlines():
        assert main(shlex.split(line)[1:]) == 0
    assert main(["grade", "submissions"]) == 1 and "Players, for Period 2" in capsys.readouterr().err
    exec(blocks("docs/marking-programs.md", "python")[0], names := {})
    students, tasks = names["students"], names["tasks"]
    assert (list(students.id), students.mark.mean(), students.mark.count()) == (["0042", "0043", "73"], 20, 1)
    assert (len(tasks), list(tasks.credit[:5])) == (15, [1, 0, 0, 0, 0])
    assert pandas.DataFrame(names["report"]).equals(students)
    graded = classroom.grade("submissions", names["work"], run_code=True, seconds=120)
    assert graded.records() == names["report"].records()
    board = pandas.DataFrame(Leaderboard([Standing("ada", 50, 5)], Standing("(tips)", 50, 20)))
    assert (board.player[0], board.mark[0]) == ("ada", 25) and board.low[0] < 0.1 < board.high[0]


def test_notepads_file_is_a_player_and_a_notebook_is_told_what_to_hand_in(store, group, tmp_path):
    work = classroom.set_work(group, "Only players", classroom.lesson("write-a-player"))
    (folder := tmp_path / "handed").mkdir()
    (folder / "0042.py.txt").write_text(LAZY, encoding="utf-8")
    (folder / "0043.ipynb").write_text('{"cells": []}', encoding="utf-8")
    graded = classroom.grade(folder, work, store)
    assert graded.not_run == ["0042.py.txt"]
    assert [each.startswith("0043.ipynb: This work is marked from a player") for each in graded.damaged] == [
        True
    ]
