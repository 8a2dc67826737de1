"""`cardkit key` and `cardkit class`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, allow_yes, confirm, write


def add_commands(commands: Any) -> None:
    add_command(commands, "key", _key, "make the teacher's key. It replaces any earlier one.")

    parser = add_command(commands, "class", _class, "list the classes, or make, update or change one")
    parser.add_argument("name", nargs="?")
    parser.add_argument("list", nargs="?", type=Path, help="a class list to import")
    parser.add_argument("--encoding", help="the list's encoding, if it is unclear")
    parser.add_argument("--slips", type=Path, metavar="FILE", help="write the students' codes to this CSV file")
    parser.add_argument("--new-code", metavar="STUDENT", help="replace a lost code, and print the new one")
    parser.add_argument("--end", action="store_true", help="sign everyone out")
    parser.add_argument("--delete-student", metavar="STUDENT", help="for good, with all their work")
    parser.add_argument("--delete", action="store_true", help="delete the class for good")
    allow_yes(parser)


def _key(chosen: Namespace) -> None:
    print(f"The teacher's key is {classroom.new_key(chosen.data)}")
    print("Keep it from students. It is not shown again, and any earlier key has stopped working.")


def _class(chosen: Namespace) -> None:
    from cardkit.classroom.gradebook import write_csv

    if chosen.name is None:
        lines = [f"{each.name}: {len(each.students())} students" for each in classroom.classes(chosen.data)]
        print("\n".join(lines) or "No classes.")
        return
    if chosen.list:
        classroom.make_class(chosen.name, classroom.read_roster(chosen.list, chosen.encoding), chosen.data)
    group = classroom.find_class(chosen.name, chosen.data)
    if chosen.delete:
        confirm(chosen, f"Delete {group.name} and all its work for good?")
        group.delete()
        return
    if chosen.delete_student:
        confirm(chosen, f"Delete {group.student(chosen.delete_student).label} and all their work for good?")
        group.delete_student(chosen.delete_student)
    if chosen.end:
        group.end()
    if chosen.new_code:
        print(f"The new code is {group.replace_code(chosen.new_code)}")
    else:
        print("\n  ".join([f"{group.name}:", *(each.label for each in group.students())]))
    if chosen.slips:
        rows = [(each.id, each.name, each.code) for each in group.students()]
        write(chosen.slips, write_csv([("ID", "Name", "Code"), *rows]))
