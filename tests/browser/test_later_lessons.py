"""The rest of the course, in a file of its own so that a second worker can take it."""

from tests.browser.test_lessons import FIRST_LESSONS, LESSONS, each_of, work_through


@each_of(LESSONS[FIRST_LESSONS:])
def test_working_through_a_lesson(new_tab, server, lesson):
    work_through(new_tab, server, lesson)
