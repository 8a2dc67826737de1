"""Every lesson, worked through as a learner would: a wrong answer by pointer, then a right one by keyboard."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from cardkit.boards.felt import spot_named
from cardkit.boards.parts.opponent import READ_MS, REPLY_MS, TURN_MS
from cardkit.boards.table import PASS_MS
from cardkit.drawing.layout import Seating
from cardkit.games.pinochle.tips import in_order
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.course import LAB, copy_lessons, lessons_in
from cardkit.lessons.exercise_layout import layout_for
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.kept_try import KeptTry
from cardkit.lessons.lesson_steps import read_notebook, steps_of
from cardkit.lessons.move_exercises import WholeDeal
from cardkit.notebook_files import notebooks_folder
from cardkit.rules.position import must_pass
from cardkit.store.database import Store
from cardkit.store.players import browser_player
from tests.browser.harness import PHONE, start_lab

LESSONS = lessons_in(notebooks_folder())
FIRST_LESSONS = 10
BY_HAND = 8
PAUSES = [READ_MS, REPLY_MS, TURN_MS, READ_MS - TURN_MS, PASS_MS]
HURRY = f"""const wait = setTimeout;
window.setTimeout = (job, ms, ...rest) => wait(job, {PAUSES}.includes(ms) ? 1 : ms, ...rest);"""
SHOW_CELL = """async name => {
    const notebook = jupyterapp.shell.currentWidget.content;
    await notebook.scrollToItem(notebook.widgets.findIndex(cell => cell.model.sharedModel.source.includes(name)), 'center');
}"""
SAVE_AND_END = """async () => {
    const {context, sessionContext} = jupyterapp.shell.currentWidget;
    await context.save();
    await sessionContext.shutdown();
}"""
STEP_ELSEWHERE = """name => !!document.querySelector(`[data-step="${name}"]:not([data-open])`)"""
IN_VIEW = """() => {
    const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
    const foot = box('.ck-foot'), felt = box('[data-open] .ck-felt');
    return {
        steps: [...document.querySelectorAll('[data-step]')].filter((step) => step.offsetHeight).length,
        failed: document.querySelectorAll('.ck-failed').length,
        table: !felt || (felt.top >= 0 && felt.bottom <= foot.top),
        next: foot.bottom <= innerHeight + 1,
    };
}"""
CURSOR_ON = """(board, spot) => board.querySelector('.ck-cursor')?.dataset.spot === spot"""


def seating(position):
    """An exercise keeps a hand sorted."""
    return Seating(order=in_order(position.view().hand) if position.seats > 1 else None)


class Learner:
    """Works at one exercise's board. Given the server, they play only the end of a long line by hand."""

    def __init__(self, tab, name, server=None):
        self.server = server
        if tab.page.evaluate(STEP_ELSEWHERE, name):
            tab.step(name)
        # A handle, since a locator would search the whole of a long page at every step.
        find = "name => document.querySelector(`[data-exercise='${name}']`)"
        self.tab, self.board = tab, tab.page.wait_for_function(find, arg=name).as_element()
        tab.board = self.board
        self.board.scroll_into_view_if_needed()
        number = tab.settle().data("number")
        self.exercise = find_exercise(name, number and int(number))

    def button(self, name):
        self.board.query_selector(f'xpath=.//button[text()="{name}"]').click(force=True)
        self.tab.settle()

    def expect_data(self, name, value):
        holds = "([board, name, value]) => board.dataset[name] === value"
        self.tab.page.wait_for_function(holds, arg=[self.board, name, value], polling=10)

    def cursor_to(self, spot, key):
        for _ in range(60):
            self.tab.page.keyboard.press(key)
            if self.board.evaluate(CURSOR_ON, spot):
                return self.tab.press("Enter")
        raise AssertionError(f"the cursor never reached {spot}")

    def move(self, position, move, by_keys):
        layout = layout_for(position, seating(position), fanned=False)
        spots = [spot.id for spot in layout.places_of(move)]
        typed = [
            keys for keys, action in layout.keys.items() if position.spell(action.removeprefix("play ")) == move
        ]
        if not by_keys and move in layout.buttons.values():
            self.button(next(label for label, each in layout.buttons.items() if each == move))
        elif not by_keys:
            self.tab.click(*spots)
        elif typed:
            for key in typed[0].split():
                self.tab.page.keyboard.press(key)  # the board queues keys that are typed ahead
        else:
            self.tab.settle()
            for spot in spots[: 1 if layout.arrangeable else 2]:
                self.cursor_to(spot, "ArrowRight" if layout.arrangeable else "Space")

    def skip_ahead(self, moves):
        """Play the start of a long line as another window would. Returns how many moves that was."""
        if not self.server or len(moves) <= 2 * BY_HAND:
            return 0
        positions = self.exercise.replay(moves).positions[len(self.exercise.start.moves) :]
        count = max(
            at
            for at, position in enumerate(positions[: len(moves) - BY_HAND])
            if not position.turn and not must_pass(position)
        )
        player = browser_player(self.tab.page.evaluate("localStorage.cardkitSecret"))
        with closing(Store(self.server.folder / "data")) as store:
            KeptTry(store, player, self.exercise, None).keep(moves[:count])
        self.tab.settle().press("a")
        self.expect_data("moves", str(len(self.exercise.start.moves) + count))
        return count

    def play(self, moves, by_keys):
        skipped = self.skip_ahead(moves)
        game = self.exercise.replay(moves[:skipped])
        for move in moves[skipped:]:
            if not game.turn and not must_pass(game.position):
                if game.rules.seats > 1:
                    self.expect_data("moves", str(len(game.moves)))
                self.move(game.position, move, by_keys)
            if move in game.legal_moves():
                game.play(move)

    def pick(self, cards, by_keys):
        layout = ExerciseTable(self.exercise).layout()
        spots = {name: spot_named(layout, name).cards[0] for name in layout.cursor}
        for card in cards:
            spot = next(spot for spot in spots if spots[spot] == card)
            del spots[spot]
            self.cursor_to(spot, "ArrowRight") if by_keys else self.click_corner(spot)
        self.tab.press("c") if by_keys else self.button("Check")

    def pencil(self, marks, by_keys):
        if not self.tab.data("aside"):
            self.tab.press("e") if by_keys else self.button("Pencil")
        view, numbers = self.exercise.start.view(), {word[:2]: word[2] for word in marks}
        self.click_corner(f"pencil-{self.exercise.hook.cards(view)[0]}")
        for card in self.exercise.hook.cards(view):
            self.tab.press(numbers[card]) if by_keys else self.button(numbers[card])
        self.tab.press("Enter") if by_keys else self.button("Check plan")

    def click_corner(self, spot):
        self.board.query_selector(f'.ck-card[data-spot="{spot}"]').click(position={"x": 8, "y": 10}, force=True)
        self.tab.settle()

    def give(self, answer, by_keys):
        kind = self.exercise.kind
        self.board.focus()
        if kind in ("move", "goal"):
            self.play(answer.moves, by_keys)
        elif kind == "pick":
            self.pick([] if answer.text == "none" else answer.text.split(), by_keys)
        elif kind == "plan":
            self.pencil(answer.text.split(), by_keys)
        elif kind == "number":
            self.board.query_selector("input[name=number]").fill(answer.text)
            self.tab.press("Enter") if by_keys else self.button("Check")
        elif by_keys:
            self.tab.press(str(list(self.exercise.choices).index(answer.text) + 1))
        elif kind == "choice":
            self.board.query_selector(f'button[aria-label="{answer.text}"]').click(force=True)
        else:
            self.button(answer.text)
        verdict = self.exercise.judge(*answer)
        self.expect_data("verdict", "right" if verdict.right else "wrong")
        assert verdict.text in self.board.query_selector(".ck-messages").text_content()
        if self.tab.data("watching"):
            self.tab.press("e")

    def fail_then_solve(self):
        if not isinstance(self.exercise, WholeDeal):
            self.give(self.exercise.blunder(), by_keys=False)
            self.button("Try again")
        self.give(self.exercise.solution(), by_keys=True)


def open_lesson(tab, server, lesson):
    tab.page.add_init_script(HURRY)
    return tab.open(f"{server.url}voila/render/{lesson.file}")


def each_of(lessons):
    """A lab's charts are slow to draw, so `test_labs_served` goes straight to its questions."""
    played = [each for each in lessons if each.exercises and each.level != LAB]
    return pytest.mark.parametrize("lesson", played, ids=lambda each: each.file)


@each_of(LESSONS[:FIRST_LESSONS])
def test_working_through_a_lesson(new_tab, server, lesson):
    work_through(new_tab, server, lesson)


def work_through(new_tab, server, lesson):
    tab = open_lesson(new_tab().unpainted(), server, lesson)
    page, met = tab.page, []
    assert "update_states" in tab.text_received()  # the fallback, a widget at a time, can leave a page empty
    for step in steps_of(read_notebook(notebooks_folder() / lesson.file)):
        if step.number > 1:
            page.click("#ck-next", force=True)
        seen = tab.settle().page.evaluate(IN_VIEW)
        assert seen == {"steps": 1, "failed": 0, "table": True, "next": True}, step.number
        met += step.exercises
        for name in set(step.exercises) & set(lesson.exercises):
            why = find_exercise(name).why[:25].encode("ascii", "backslashreplace").decode()
            assert why not in tab.text_received()
            Learner(tab, name, server).fail_then_solve()
            page.wait_for_selector('.ck-rail [aria-current="step"][data-done]')
        for name in set(step.exercises) & set(lesson.drills[:1]):
            learner = Learner(tab, name)
            learner.give(learner.exercise.solution(), by_keys=True)
            learner.button("Another")
            assert tab.data("number") == str(learner.exercise.number + 1)
        tab.received.clear()
    assert set(met) == {*lesson.exercises, *lesson.drills}
    expect(page.locator("#ck-onward")).to_be_visible()
    page.click(".ck-home")
    expect(page.locator(f'[data-lesson="{lesson.file}"][data-done]')).to_be_visible()


def test_a_whole_deal_survives_a_reload(new_tab, server):
    tab, name = open_lesson(new_tab(), server, LESSONS[1]), "betsy-ross/whole-deal"
    learner = Learner(tab, name)
    learner.board.focus()
    learner.play(learner.exercise.solution().moves[:30], by_keys=True)
    learner.expect_data("moves", "30")
    Learner(tab.reload(), name).expect_data("moves", "30")


def test_a_teachers_copy_on_a_dark_phone_keeps_progress_over_a_restart(new_tab, own_server, tmp_path):
    folder = tmp_path / "my course"
    for path in copy_lessons(folder)[2:]:
        path.unlink()
    first = folder / LESSONS[0].file
    first.write_text(first.read_text("utf-8").replace("Move a card", "Welcome, class"), "utf-8")
    server = own_server("--lessons", str(folder), "*")
    tab = new_tab(viewport=PHONE, color_scheme="dark").open(server.url)
    tab.page.get_by_role("link", name="Learn to play").click()
    expect(tab.page.locator("[data-lesson]")).to_have_count(2)
    assert not tab.scrolls_sideways() and tab.violations() == []
    tab.page.get_by_role("link", name="Begin").click()
    expect(tab.page.get_by_role("heading", name="Welcome, class")).to_be_visible()
    for name in LESSONS[0].exercises[:2]:
        learner = Learner(tab, name)
        learner.give(learner.exercise.solution(), by_keys=False)
    assert not tab.scrolls_sideways() and tab.violations() == []
    assert tab.page.get_attribute("#ck-onward", "href") == LESSONS[1].file
    assert not tab.page.locator(".ck-code").count()
    server.kill()
    server.start()
    expect(tab.open(f"{server.url}?page=course").page.locator('[data-solved="2"]')).to_contain_text("Carry on")


def test_a_lesson_in_jupyterlab(new_tab, tmp_path):
    lesson = LESSONS[0]
    copy_lessons(tmp_path)
    lab = start_lab(tmp_path)
    try:
        tab = new_tab(viewport={"width": 1366, "height": 1000})
        tab.page.goto(lab.url.replace("/lab?", f"/lab/tree/{lesson.file}?"))
        tab.page.wait_for_function(
            "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        assert not tab.page.locator(".cardkit-board").count()
        tab.page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
        for name in lesson.exercises:
            tab.page.evaluate(SHOW_CELL, name)
            Learner(tab, name).fail_then_solve()
        assert tab.text_received().count("class Gestures") == 1
        assert not tab.page.locator(".ck-still:visible").count()

        tab.page.evaluate(SAVE_AND_END)
        tab.page.goto(lab.url.replace("/lab?", f"/lab/tree/{lesson.file}?"))
        expect(tab.page.get_by_text("model not found").first).to_be_attached()
        expect(tab.page.locator(".ck-still img").first).to_be_visible()
        assert not tab.page.locator(':text("model not found"):visible').count()
    finally:
        lab.kill()
