"""A teacher's own drill, and whatever else only the process that sets work has."""

import json
import random
import runpy
import subprocess
import sys
from dataclasses import replace

import pytest

import cardkit
from cardkit import classroom
from cardkit.classroom import drawn
from cardkit.classroom.hand_in_file import variant_of
from cardkit.classroom.packing import HOMEWORK, pack, unpack
from cardkit.classroom.site_links import SAFE_LINK, cautions
from cardkit.classroom.work import load_assignment, publish
from cardkit.errors import BadExercise
from cardkit.lessons import catalogue
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.notebook_exercises import still
from cardkit.lessons.questions import GiveNumber
from cardkit.lessons.rows import rows
from cardkit.registry import find_rules, layout_of
from tests.boards.driver import Driver
from tests.classroom.doing import DRILL, give, number, outcomes, task
from tests.classroom.test_homework_links import SITE, visit  # noqa: F401
from tests.support import DATA, blocks

IN_A_FILE = """
from cardkit.lessons.catalogue import skill
from cardkit.lessons.questions import GiveNumber
from cardkit.lessons.rows import rows

@skill("By hand", id="filed/by-hand")
def by_hand(generator):
    return GiveNumber(title="Nine", task="Nine?", start=rows({}), nudge="Nine.", answer=9)
"""


def double(value):
    return cardkit.new_exercise("Double", None, f"What is twice {value}?", kind="number", answer=2 * value)


def doubles(most=10**6):
    return cardkit.new_drill("Doubles", lambda generator: double(generator.randint(1, most)))


def by_hand():
    return GiveNumber(title="By hand", task="Nine?", start=rows({}), nudge="Nine.", answer=9)


def answers(work, variant):
    return tuple(each.exercise(variant).answer for each in work.tasks)


@pytest.fixture
def thirty(store):
    return classroom.make_class("Thirty", [f"Student {each}" for each in range(30)], store)


@pytest.fixture
def forget():
    """Leaves the catalogue as another process has it, when it is called and when the test ends."""
    catalogue.exercise_ids()
    tables = [getattr(catalogue, name) for name in ("_exercises", "_skills", "_owners", "_origins")]
    before = list(map(dict, tables))

    def put_back():
        for table, kept in zip(tables, before, strict=True):
            table.clear()
            table.update(kept)
        catalogue.as_made.cache_clear()
        catalogue._made.cache_clear()
        drawn.opened.cache_clear()

    yield put_back
    put_back()


def test_the_manuals_drill_goes_by_link_and_comes_back_marked(group, store, visit):  # noqa: F811
    exec("\n".join(blocks("docs/own-drills.md", "python")), names := {})
    work = names["work"]
    link = classroom.homework_link(work, SITE, store)
    assert len(link) < 2 * SAFE_LINK
    page = visit(link).do("begin", student="0042")
    for at in range(5):
        seen = page.task(at + 1).cards()
        page.do("number", number=f"{13 - sum(card.endswith('H') for card in seen)}/{52 - len(seen)}")
        page.do("leave")
    assert classroom.collect(page.saved(), data=store).progress[0].mark == 100


@pytest.mark.parametrize(
    "pick",
    [
        lambda generator: generator.randint(1, 999),
        lambda generator: generator.choice(range(999)),
        lambda generator: generator.sample(range(999), 3)[0],
        lambda generator: generator.shuffle(cards := list(range(99))) or cards[0],
        lambda generator: generator.below(999) + generator.shuffled(range(9))[0],
        lambda generator: random.randint(1, 999),
    ],
)
def test_a_number_gives_one_exercise_however_it_is_picked(pick):
    before = random.getstate()
    first, again = (cardkit.new_drill("Any", lambda generator: double(pick(generator))) for _ in range(2))
    tasks = [first.exercise(each).task for each in range(6)]
    assert tasks == [again.exercise(each).task for each in range(6)] and len(set(tasks)) > 4
    assert random.getstate() == before


def test_none_and_a_refusal_are_asked_again():
    def make(generator):
        value = generator.randint(1, 9)
        impossible = {"position": {"stock": "AS AS"}}
        return (
            None
            if value < 4
            else double(9)
            if value == 9
            else cardkit.new_exercise("A", "pyramid", "", **impossible)
        )

    assert {cardkit.new_drill("Nines", make).exercise(each).answer for each in range(3)} == {18}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda generator: 1 / 0, r"'Mine' failed at line \d+. ZeroDivisionError"),
        (lambda generator: generator.integers(5), "no integers. It is a random.Random"),
        (lambda: double(1), r"def make\(generator\)"),
        (lambda generator: None, "None every time"),
        (lambda generator: "7", "from new_exercise, not '7'"),
        (lambda generator: cardkit.new_exercise("A", "pyramid", ""), "refused every time.*position or a deal"),
        (lambda generator: cardkit.new_exercise("A", "snap", "", deal=1), "no game called 'snap'"),
        (lambda generator: double(random.SystemRandom().randrange(10**8)), "from its generator"),
        ("make()", "no brackets"),
    ],
)
def test_a_fault_in_the_function_is_named(make, cause):
    with pytest.raises(BadExercise, match=cause):
        cardkit.new_drill("Mine", make)


def test_a_notebook_plays_it_without_end_or_a_repeat_in_a_row():
    mine = doubles(3)
    page, seen = Driver(cardkit.drill(mine, 7)), []
    assert page.board.screen.exercise.task == mine.exercise(7).task
    for _ in range(8):
        seen.append(page.board.screen.exercise.answer)
        assert page.do("number", number=str(seen[-1])).scene["data"]["verdict"] == "right"
        page.do("onward")
    assert all(map(int.__ne__, seen, seen[1:]))
    assert len({Driver(cardkit.drill(mine)).scene["data"]["number"] for _ in range(2)}) == 2


def test_a_stored_notebooks_picture_has_no_markdown_in_it():
    marked = cardkit.new_exercise("Bold", None, "What is **twice** 2?", kind="number", answer=4)
    assert "What is twice 2?" in still(marked, "Bold")


def test_each_student_has_their_own_and_so_has_a_stranger(thirty):
    work = classroom.set_work(thirty, "Doubles", classroom.drill(mine := doubles(), 4), classroom.own(mine))
    assert work == classroom.find_assignment(thirty, "Doubles")
    assert len({each for variant in work.variants.values() for each in answers(work, variant)}) == 150
    sent, strangers = unpack(pack(work)), [variant_of(work, str(each)) for each in range(30)]
    theirs = [answers(sent, variant) for variant in strangers]
    assert theirs == [answers(work, variant) for variant in strangers]
    assert len(set(theirs)) == 30 and {len(set(each)) for each in theirs} == {5}
    assert len(classroom.homework_link(work, SITE, thirty.store)) < SAFE_LINK


@pytest.mark.parametrize("variety", [1, 3, 7])
def test_a_little_variety_goes_as_far_as_it_can(thirty, variety):
    work = classroom.set_work(thirty, "Few", classroom.drill(doubles(variety), 4))
    theirs = [answers(work, variant) for variant in (*range(30), work.variant("late"))]
    assert {len(set(each)) for each in theirs} == {min(variety, 4)}
    assert len({each[0] for each in theirs}) == variety


def test_the_same_for_everyone(group):
    work = classroom.set_work(group, "Same", classroom.drill(doubles(), 3), same=True)
    theirs = answers(work, work.variant(group.students()[1].player))
    assert len(set(theirs)) == 3 and theirs == answers(unpack(pack(work)), variant_of(work, "anyone"))


def test_fewer_are_drawn_if_they_would_slow_the_marking(thirty, monkeypatch):
    monkeypatch.setattr(drawn, "LOADING_SECONDS", -1)
    work = classroom.set_work(thirty, "Slow", classroom.drill(doubles(), 5))
    theirs = [answers(work, variant) for variant in range(30)]
    assert len({one for each in theirs for one in each}) == 30
    assert {len(set(column)) for column in zip(*theirs, strict=True)} == {30}
    assert {len(set(each)) for each in theirs} == {5}


def test_marks_outlive_the_function_and_mistakes_go_by_the_drill(group, pupil, store, tmp_path, monkeypatch):
    work = classroom.set_work(group, "Doubles", classroom.drill(doubles(), 2))
    group.update(
        [*(classroom.Person(each.id, each.name, each.email) for each in group.students()), "Zoe Young"]
    )
    for at, place in (0, 0), (3, 1):
        page, right = task(pupil(at), work, place + 1), answers(work, work.variant(group.students()[at].player))
        page.do("number", number="0").do("again").do("number", number=str(right[place]))
    assert classroom.mark(group, work).mistakes() == [(2, "Doubles", "too low")]

    monkeypatch.chdir(tmp_path)
    cells = json.loads(classroom.notebook(work))["cells"]
    exec(cells[2]["source"], names := {"ME": "0043"})
    give(Driver(board := names["work"].task(2)), board.screen.exercise.solution())
    classroom.collect(names["work"].path, data=store)
    classroom.restore(classroom.backup(store), tmp_path / "elsewhere")
    script = "from cardkit.classroom import find_class, mark; print([p.mark for p in mark(find_class('7B', 'elsewhere'), 'Doubles').progress])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[30.0, 50.0, None, 30.0]\n"


def test_what_was_registered_here_travels_as_data(group, pupil, forget, tmp_path, monkeypatch):
    catalogue.skill("Doubles", id="mine/doubles")(lambda generator: double(generator.below(10**6)))
    catalogue.exercise("mine/four")(lambda: double(2))
    cell = {"cell_type": "code", "source": "exercise('mine/four'); exercise('start-here/suits')"}
    (tmp_path / "1-mine.ipynb").write_text(json.dumps({"cells": [cell], "metadata": {}}))
    with monkeypatch.context() as here:
        here.setenv("CARDKIT_LESSONS", str(tmp_path))
        parts = [classroom.drill("mine/doubles", 2), classroom.exercise("mine/four"), classroom.lesson("mine")]
    parts += [classroom.own(find_exercise("mine/four")), classroom.own(find_exercise("mine/doubles", 3))]
    work = classroom.set_work(group, "Mine", *parts, classroom.exercise("start-here/suits"))
    assert [each.title for each in work.tasks] == ["Doubles", "Doubles", "Double", "Suits", "Double", "Double"]

    forget()
    page = pupil(0)
    for at, each in enumerate(work.tasks, 1):
        solution = each.exercise(0).solution()
        if each.kind == "own":
            give(task(page, work, at), solution)
    assert outcomes(group, work) == ["first try"] * 3 + ["not begun"] + ["first try"] * 2
    assert task(page, work, 4).scene["data"]["exercise"] == "start-here/suits"
    assert classroom.notebook(work) and not cautions(work)


def test_a_cell_that_is_edited_and_run_again_counts(forget):
    for value in 2, 3:
        catalogue.exercise("mine/four")(lambda value=value: double(value))
        assert find_exercise("mine/four").answer == 2 * value


@pytest.mark.parametrize(
    "part",
    [
        lambda: classroom.drill("mine/drill"),
        lambda: classroom.exercise("mine/one"),
        lambda: classroom.own(find_exercise("mine/one")),
        lambda: classroom.own(find_exercise("mine/drill", 1)),
        lambda: classroom.own(replace(find_exercise(DRILL, 1), task="Changed.")),
        lambda: classroom.own(cardkit.new_drill("Mine", lambda generator: by_hand())),
        lambda: classroom.own(cardkit.new_drill("Mine", lambda generator: find_exercise("mine/one"))),
        lambda: classroom.own(cardkit.new_exercise("Mine", "mine", "One?", deal=1, kind="number", answer=1)),
        lambda: classroom.table("pair"),
        lambda: classroom.own(
            cardkit.new_exercise("Mine", "pyramid", "One?", deal=1, rules="ours", kind="number", answer=1)
        ),
    ],
)
def test_what_cannot_travel_is_refused(group, forget, unload, part):
    catalogue.skill("By hand", id="mine/drill")(lambda generator: by_hand())
    catalogue.exercise("mine/one")(by_hand)
    for name, game in ("mine", "pyramid"), ("pair", "pinochle"):
        named = {"name": name, "title": name.title(), "other_names": ()}
        cardkit.register(type("Mine", (find_rules(game),), named), layout_of(game))
    variant = {
        "name": "ours",
        "variant_of": "pyramid",
        "rule_sets": {"ours": find_rules("pyramid").rule_sets["house"]},
    }
    cardkit.register(type("Ours", (find_rules("mine"),), variant), layout_of("pyramid"))
    with pytest.raises(cardkit.CardkitError, match=r"Register it in a file|not from new_exercise"):
        classroom.set_work(group, "Mine", number(1), part())
    assert classroom.assignments(group) == []


def test_a_drill_in_a_games_file_goes_by_its_id(group, pupil, forget, unload, tmp_path):
    (tmp_path / "filed.py").write_text(IN_A_FILE)
    cardkit.load_games(tmp_path / "filed.py")
    work = classroom.set_work(group, "Filed", classroom.drill("filed/by-hand", 1))
    task(pupil(0), work, 1).do("number", number="9")
    assert outcomes(group, work) == ["first try"]
    assert cautions(work) == ["This work uses your 'filed/by-hand', so the site must be built with it."]
    with pytest.raises(cardkit.BadOption, match="your filed/by-hand, so this work cannot be a notebook"):
        classroom.notebook(work)


def test_a_drill_in_an_imported_file_is_set_with_a_warning(group, forget, tmp_path):
    (tmp_path / "filed.py").write_text(IN_A_FILE)
    runpy.run_path(str(tmp_path / "filed.py"), run_name="filed")
    with pytest.warns(UserWarning, match="filed/by-hand only if .* --games"):
        classroom.set_work(group, "Filed", classroom.drill("filed/by-hand", 1))


def test_a_game_in_the_running_script_is_set_with_a_warning(group, golf_file):
    setting = 'cardkit.classroom.set_work("7B", "Golf", cardkit.classroom.deal("golf"))'
    golf_file.write_text(f"{golf_file.read_text('utf-8')}\nimport cardkit.classroom\n{setting}", "utf-8")
    ran = subprocess.run([sys.executable, golf_file], capture_output=True, text=True, check=False)
    assert "Golf only if the server or site is given it" in ran.stderr
    assert [work.title for work in classroom.assignments(group)] == ["Golf"]


def test_steps_of_a_program_go_with_other_work(group):
    steps = classroom.lesson("write-a-player")
    work = classroom.set_work(group, "Mixed", steps, number(4), steps)
    assert len(work.tasks) == len(steps) + 1 and unpack(pack(work)).tasks == work.tasks
    first, *_, last = json.loads(classroom.notebook(work))["cells"][3:]
    assert first["cell_type"] == "markdown" and ".py file" in first["source"]
    assert last["source"] == f"work.task({len(work.tasks)})"
    with pytest.raises(BadExercise, match="has no board"):
        work.tasks[0].exercise(0)
    with pytest.raises(cardkit.BadOption, match="needs no notebook"):
        classroom.notebook(replace(work, tasks=work.tasks[:1]))


def test_work_with_nothing_new_stays_in_version_1():
    text = (DATA / "assignment-v1.json").read_text(encoding="utf-8")
    assert load_assignment(text).dumps() == text.strip()


def test_version_2_gives_everyone_what_it_always_did(group):
    text = (DATA / "assignment-v2.json").read_text(encoding="utf-8")
    work = publish(group, load_assignment(text))
    assert work.dumps() == text.strip() and work.tasks[-1].kind == "program"
    sent = unpack(HOMEWORK.loads((DATA / "homework-v1-drawn.json").read_bytes())["work"])
    work, sent = (replace(each, tasks=each.tasks[:3]) for each in (work, sent))
    assert [answers(work, variant) for variant in (0, 13, work.variant("late"))] == [
        (248, 1136, 816),
        (1062, 908, 262),
        (470, 870, 1206),
    ]
    assert answers(work, variant_of(work, "007")) == answers(sent, variant_of(sent, "007")) == (954, 820, 1010)


@pytest.mark.parametrize("share", [[1, 0, 3], [-1, 0, 3], [0, 3, 3], [0, 0, 0], [0, 0.0, 3], [0], None])
def test_a_damaged_share_of_a_drill_is_refused(share):
    saved = json.loads((DATA / "assignment-v2.json").read_bytes())
    saved["tasks"][0]["drawn"] = share
    with pytest.raises(cardkit.CardkitError, match="damaged"):
        load_assignment(json.dumps(saved))
