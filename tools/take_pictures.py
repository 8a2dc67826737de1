"""Take the manual's screenshots again: python -m tools.take_pictures"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from cardkit import classroom
from tests.browser.harness import QUIET, Tab, find_chromium, start_dashboard

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
WIDTH = 1100


def save(tab, name, height):
    tab.page.set_viewport_size({"width": WIDTH, "height": height})
    tab.page.mouse.move(0, 0)
    tab.page.wait_for_timeout(500)
    picture = Image.open(BytesIO(tab.page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / f"{name}.png", optimize=True)


def as_a_player(tab, url):
    save(tab.open(url), "lobby", 660)
    save(tab.open(f"{url}voila/render/04-pyramid.ipynb?step=3"), "lesson", 560)
    tab.open(f"{url}?game=pyramid&deal=3&shuffle=random")
    tab.button("Hint").expect_said("Compare")
    save(tab.button("Which cards?").button("Which move?"), "hint", 660)


def answer(tab, given):
    tab.press(*"".join(given.moves))
    if given.text:
        tab.page.get_by_role("textbox").fill(given.text)
        tab.press("Enter")


def as_a_teacher(new_tab, url, data):
    people = [classroom.Person("", f"Student {number}") for number in range(1, 6)]
    group = classroom.make_class("Period 2", people, data)
    work = classroom.set_work(group, "Week 1", classroom.drill("betsy-ross/counting", 5), same=True)
    for student, tries in zip(group.students(), ["++++", "+-++", "+---", "+++++"], strict=False):
        tab = new_tab().open(f"{url}?page=work")
        tab.page.get_by_label("The code on your slip").fill(student.code)
        tab.button("Join").page.get_by_role("link", name="Begin").first.click()
        for at, right in enumerate(tries):
            exercise = work.tasks[tries[:at].count("+")].exercise(0)
            if at:
                tab.button("Next task" if tries[at - 1] == "+" else "Try again")
            answer(tab.settle(), exercise.solution() if right == "+" else exercise.blunder())
        tab.page.context.close()
    tab = new_tab().open(f"{url}?page=teach")
    tab.page.get_by_label("Teacher's key").fill(classroom.new_key(data))
    save(tab.button("Unlock").go(f"page=watch&class={group.id}&work={work.id}"), "watching", 680)


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        server = start_dashboard(folder, "--no-show")

        def new_tab():
            return Tab(browser.new_context(reduced_motion="reduce").new_page())

        try:
            as_a_player(new_tab(), server.url)
            as_a_teacher(new_tab, server.url, server.folder / "data")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
