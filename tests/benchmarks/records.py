"""How the teacher's page and the export grow with the records: python -m tests.benchmarks.records

One class of 300 has one assignment, which holds every attempt: the worst case for a page.
Each size runs in a fresh process, as a page's kernel does, and times are CPU seconds.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from tempfile import TemporaryDirectory

from cardkit import classroom
from cardkit.app.classroom.teacher_pages import POLL_MS
from cardkit.app.classroom.watch_page import Watch
from cardkit.boards.screen import Visitor
from cardkit.store import sign_ins
from cardkit.store.attempts import RIGHT, WRONG, Attempt, save_attempt
from cardkit.store.database import Store

STUDENTS, SIZES = 300, (10_000, 100_000)
DRILL, TASKS = "betsy-ross/counting", 20
WORST_RATIO = 15
"""Ten is linear. The rest allows for noise."""


def fill(folder, attempts):
    """Each student has their own exercises, and gets each right only at the last try, so all are replayed."""
    store = Store(folder)
    people = [classroom.Person(f"{number:05}", f"Student {number}") for number in range(STUDENTS)]
    group = classroom.make_class("Year", people, store)
    work = classroom.set_work(group, "Everything", classroom.drill(DRILL, TASKS))
    pairs = [(student, task) for student in group.students() for task in work.tasks]
    with store.transaction():
        for at, (student, task) in enumerate(pairs):
            exercise = task.exercise(work.variant(student.player))
            tries = attempts // len(pairs) + (at < attempts % len(pairs))
            for answer, result in [(exercise.blunder(), WRONG)] * (tries - 1) + [(exercise.solution(), RIGHT)]:
                given = student.player, exercise.id, exercise.number, *answer, 0, result
                save_attempt(store, Attempt(*given, assignment=work.id))
    assert store.query("SELECT count(*) FROM attempts")[0][0] == attempts
    store.close()


def timed(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def page(folder):
    store = Store(folder)
    group = classroom.find_class("Year", store)
    sign_ins.sign_in_teacher(store, "desk", classroom.new_key(store))
    watch = Watch()
    watch.greet(Visitor("desk", {"class": group.id, "work": "Everything"}, store, "desk"))
    draws = [timed(watch.scene)]
    while watch.poll_ms != POLL_MS:
        draws.append(timed(watch.scene))
    assert all(each.solved == TASKS for each in watch.marker.report.progress)
    return {
        "page, first drawn": draws[0],
        "page, all marked": sum(draws),
        "page, each refresh": min(timed(watch.scene) for _ in range(5)),
    }


def export(folder):
    group = classroom.find_class("Year", folder)
    book = "Name,ID\n" + "".join(f"{each.name},{each.id}\n" for each in group.students())
    work = classroom.find_assignment(group, "Everything")
    return {"export": timed(lambda: classroom.mark(group, work).gradebook(book.encode()))}


def fresh(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def main():
    figures = []
    for attempts in SIZES:
        with TemporaryDirectory() as folder:
            fresh(fill, folder, attempts)
            figures.append(fresh(page, folder) | fresh(export, folder))
    small, large = figures
    print(f"{'attempts':20}{SIZES[0]:10,}{SIZES[1]:10,}   ratio")
    for name in small:
        print(f"{name:20}{small[name]:8.2f} s{large[name]:8.2f} s{large[name] / small[name]:8.1f}")
    return any(large[name] > WORST_RATIO * small[name] for name in small)


if __name__ == "__main__":
    sys.exit(main())
