"""The teacher's and the students' pages. Only their names are here, so that a player's kernel loads no more."""

STUDENTS_PAGES = ("work", "task")
TEACHERS_PAGES: tuple[str, ...] = (
    "teach",
    "list",
    "class",
    "slips",
    "start",
    "set",
    "watch",
    "tries",
    "replay",
    "plan",
    "show",
)
TEACHERS_PAGES += ("give", "site", "paper", "exercises", "make", "arrange", "try")
