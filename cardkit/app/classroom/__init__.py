"""The teacher's and the students' pages. Only their names are here, so that a player's kernel loads no more."""

STUDENTS_PAGES = ("work", "task")
TEACHERS_PAGES = ("teach", "list", "class", "slips", "start", "set", "watch", "tries", "replay", "plan", "show")
