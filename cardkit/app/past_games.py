"""The history and statistics pages."""

import time
from collections.abc import Mapping

from cardkit.app.pages import Page
from cardkit.app.setups import in_words, lacking, title_of
from cardkit.boards.scene import Scene
from cardkit.boards.screen import Action
from cardkit.boards.thinker import Thinker
from cardkit.coach.players import play_from_seat
from cardkit.game import SAVE
from cardkit.rules.position import won_by
from cardkit.saves import loads
from cardkit.store import history
from cardkit.store.stored_record import StoredRecord

PAGE_SIZE = 25
WORDS = {"title_of": title_of, "in_words": in_words, "lacking": lacking}


class PastGames(Page):
    name = "history"
    title = "History"
    template = "history.html"
    skip = 0

    def values(self) -> dict[str, object]:
        rows = history.past_games(self.visitor.store, self.visitor.player, PAGE_SIZE + 1, self.skip)
        games = [
            dict(row, when=time.strftime("%d %b %Y, %H:%M", time.localtime(row["updated"]))) for row in rows
        ]
        more = {"newer": self.skip > 0, "older": len(games) > PAGE_SIZE}
        return {"games": games[:PAGE_SIZE], "limit": SAVE.most_bytes, **WORDS, **more}

    def do_turn(self, action: Action) -> None:
        self.skip = max(0, self.skip + (PAGE_SIZE if action.argument == "older" else -PAGE_SIZE))

    def do_upload(self, action: Action) -> None:
        game = loads(action.file("save"))
        record = StoredRecord.create(self.visitor.store, self.visitor.player, game, "uploaded")
        if record.unsaved:
            self.say(record.unsaved, "bad")
        else:
            self.go({"game": game.rules.name, "id": record.id})


def coach_wins(start: str, opponent: str) -> bool:
    """Whether the coach, in the player's seat, wins a saved game's deal."""
    return won_by(play_from_seat(loads(start).restarted(), 0, "coach", opponent).position, 0)


class Statistics(Page):
    name = "statistics"
    title = "Statistics"
    template = "statistics.html"

    def __init__(self) -> None:
        super().__init__()
        self.thinker = Thinker(lambda: self.refresh())
        self._coaching = False

    def values(self) -> Mapping[str, object]:
        self._coaching = self._catch_coach_up()
        return {"tallies": history.statistics(self.visitor.store, self.visitor.player), **WORDS}

    def _catch_coach_up(self) -> bool:
        """Have the coach play the player's deals, one at a time. Returns whether it is still at work."""
        store = self.visitor.store
        for record in history.uncoached(store, self.visitor.player):
            won = self.thinker.ask("coach", record.id, coach_wins, record.start, record.opponent, slow=True)
            if won is None:
                return True
            history.note_coach_result(store, record.id, won)
        return False

    def scene(self) -> Scene:
        scene = super().scene()
        if self._coaching:
            scene.messages.append(self.thinker.waiting("coach", "The coach is playing your deals, to compare…"))
        return scene

    def close(self) -> None:
        self.thinker.forget()
