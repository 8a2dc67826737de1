"""Tables as the dashboard shows them: stored, and with an address that leads back to them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from cardkit.boards.free_play import FreePlay
from cardkit.boards.links import game_from, link_to, query_of
from cardkit.boards.scene import Button, Dialog, Scene, render
from cardkit.boards.screen import Action, Visitor
from cardkit.boards.table import Part, Table
from cardkit.coach.players import player_named
from cardkit.drawing.layout import Layout
from cardkit.errors import BadSave, CardkitError, StoreError
from cardkit.game import Game
from cardkit.store import history
from cardkit.store.stored_record import StoredRecord, setup_of


class DealLink(Part):
    def _is_public(self) -> bool:
        game = self.table.game
        return game.deal is not None and (game.rules.seats == 1 or self.table.finished)

    def query(self) -> Mapping[str, object]:
        return query_of(self.table.game, self._is_public()) | {"id": self.table.record.id}

    def decorate(self, scene: Scene, layout: Layout) -> None:
        scene.menu.append(Button("Link to this deal", "link", enabled=self._is_public()))

    def do_link(self, action: Action) -> None:
        if not self._is_public():
            raise CardkitError("This game has no deal number to share.")
        html = render("link.html", link=link_to(query_of(self.table.game)))
        self.table.dialog = lambda scene: Dialog("Link to this deal", html)


def open_own_table(visitor: Visitor, leave: Callable[[], None]) -> Table:
    """Resume the game that the visitor's query names, or start it."""
    query, fresh = visitor.query, game_from(visitor.query)
    opponent = query.get("opponent") if fresh.rules.seats > 1 else None
    if opponent:
        player_named(fresh.rules.name, opponent)
    record = None
    with suppress(StoreError):  # play goes on, and the board says that it is not saving
        record = _resumed(visitor, fresh)
    play = FreePlay(record or _keep(visitor, fresh), keep=partial(_keep, visitor), leave=leave)
    table, link = play.table, DealLink(play.table)
    table.parts.insert(1, link)
    table.query = lambda: play.dealing.query() or link.query()
    if opponent:
        play.choose_opponent(opponent)
    if query.get("grade") and not query.get("deal"):
        play.dealing.want(query["grade"])
    if "replay" in query:
        table.replay_at = 0
    return table


def _resumed(visitor: Visitor, fresh: Game) -> StoredRecord | None:
    store, player, query = visitor.store, visitor.player, visitor.query
    named = history.open_own(store, player, query.get("id", ""))
    # Someone who edits the address wants what they typed, not the game that its id names.
    asked = query.keys() - {"game", "id", "replay"}
    if named and named.game.rules.name == fresh.rules.name:
        same_deal = "deal" not in query or named.game.deal == fresh.deal
        same_rules = named.game.options == fresh.options and named.game.shuffle in (fresh.shuffle, None)
        if not asked or (same_deal and same_rules):
            return named
    if "new" in query:
        return None
    row = (
        history.latest_of_deal(store, player, fresh)
        if query.get("deal")
        else history.latest(store, player, fresh.rules.name)
    )
    if row and row["result"] == "playing":
        with suppress(BadSave):  # one bad record must not close the way to a new deal
            record = history.open_own(store, player, row["id"])
            if record and (not asked or setup_of(record.game) == setup_of(fresh)):
                return record
    return None


def _keep(visitor: Visitor, game: Game) -> StoredRecord:
    seen_before = False
    with suppress(StoreError):
        seen_before = history.knows_deal(visitor.store, visitor.player, game)
    record = StoredRecord.create(visitor.store, visitor.player, game)
    if seen_before:
        record.commit("help")  # the player knows its hidden cards
    return record
