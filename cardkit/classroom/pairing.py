"""Pairing a class off at tables for two, in the order that students arrive."""

from collections import Counter
from collections.abc import Iterator

from cardkit.classroom.groups import Student
from cardkit.classroom.work import Assignment
from cardkit.store.database import Store
from cardkit.store.match import COMPUTER, NAME_LENGTH, Match
from cardkit.store.set_work import keep_state

STOOD_IN = "Your last hand earned no mark, because the computer played most of your cards. Play a new one."


def take_seat(store: Store, assignment: Assignment, task: int, student: Student) -> Match:
    """The student's latest table, else a seat with someone who is waiting now, else a new table."""
    player = student.player
    with store.transaction():
        sql = "SELECT player, state FROM begun WHERE assignment = ? AND task = ? ORDER BY updated"
        tables = dict(map(tuple, store.query(sql, assignment.id, task)))
        series = [list(hands_from(store, player, each)) for each in tables_of(store, assignment, task, player)]
        for hands in reversed(series):
            if len(hands[-1].players) == 2 and (not forfeited(hands[-1]) or any(map(earns_mark, hands))):
                if hands[0].id != tables.get(player):  # so that it counts even if the partner is deleted
                    keep_state(store, assignment.id, task, player, hands[0].id)
                return hands[-1]
        own = series[-1][-1] if series else None
        taken = Counter(tables.values())
        lone = (
            Match.find(store, player, table)
            for who, table in tables.items()
            if taken[table] == 1 and who != player
        )
        match = next(
            (each for each in lone if len(each.players) == 1 and each.is_present(each.players[0])), None
        )
        if match is None and own and len(own.players) == 1:
            return own
        game, rules = assignment.tasks[task].source or None, assignment.tasks[task].rules
        match = match or Match.arrange(store, player, 1, chat=assignment.chat, game=game, rules=rules)
        match.sit(student.name[:NAME_LENGTH])
        match.mark_present()
        keep_state(store, assignment.id, task, player, match.id)
    return match


def seat_computer(match: Match) -> None:
    """For a student who is left over."""
    match.sit("Opponent", COMPUTER)


def tables_of(store: Store, assignment: Assignment, task: int, player: str) -> list[str]:
    """Where the student has sat for this task, the latest last. One that they left is still their partner's."""
    sql = """SELECT state FROM begun WHERE assignment = ?1 AND task = ?2
        AND (player = ?3 OR EXISTS (SELECT 1 FROM presence WHERE game = state AND presence.player = ?3))
        GROUP BY state ORDER BY max(player = ?3), min(updated)"""
    return [table for (table,) in store.query(sql, assignment.id, task, player)]


def hands_from(store: Store, player: str, table: str | None) -> Iterator[Match]:
    """The hand at this table, then each rematch. Each is replayed."""
    while table:
        yield (match := Match.find(store, player, table))
        table = match.rematch


def forfeited(match: Match) -> bool:
    """Whether the computer, standing in, made most of this player's moves."""
    if match.game.status != "over":
        return False
    own, stand_in, turns = [], None, (position.turn for position in match.game.positions)
    for command in match.log:
        stand_in = command["seat"] if command["do"] == "stand_in" else stand_in
        if command["do"] == "play" and next(turns) == match.seat:
            own.append(stand_in != match.seat)
    return 2 * sum(own) < len(own)


def earns_mark(match: Match) -> bool:
    """Whether the hand was played out, at least half of it by this player."""
    return match.game.status == "over" and not forfeited(match)


def last_played(store: Store, table: str) -> tuple[bool, float]:
    """Whether the hand is still being played, and when anything last happened at the table."""
    result, moment = store.query("SELECT result, updated FROM games WHERE id = ?", table)[0]
    return result == "playing", moment
