"""Looking back over a game: the replay, the coach's review, and the saved file."""

from cardkit.boards.links import lesson_link
from cardkit.boards.scene import Button, Dialog, Scene, download, render
from cardkit.boards.screen import Action, positional
from cardkit.boards.table import Part, Table
from cardkit.coach.decisions import Decision, weighed
from cardkit.coach.hints import idea_named
from cardkit.coach.review import PARTS, parts_of, reviewed
from cardkit.coach.strategy import Review
from cardkit.drawing.layout import Layout
from cardkit.errors import CardkitError
from cardkit.saves import loads


def review_part(saved: str, seat: int, number: int) -> list[Decision]:
    game = loads(saved)
    return weighed(game, seat, parts_of(game, seat)[number])


def review_saved(saved: str, seat: int, found: list[Decision]) -> Review:
    return reviewed(loads(saved), seat, found)


class Replay(Part):
    def __init__(self, table: Table, contest: bool = False) -> None:
        """In a `contest` between people, nothing here is offered until the game is over, nor can it be retried."""
        super().__init__(table)
        self.contest = contest
        self._download = False

    def decorate(self, scene: Scene, layout: Layout) -> None:
        table, game = self.table, self.table.game
        if self.contest and not table.finished:
            return
        scene.menu += [
            Button("Replay this game", "seek 0", enabled=bool(game.steps)),
            Button("Download this game", "download"),
        ]
        if self._download:
            scene.download, self._download = download(f"{game.rules.name}.json", game.dumps().encode()), False
        if table.replay_at is not None:
            self._show_replay(scene)
        elif table.finished:
            scene.moves += [Button("Review", "review"), Button("Replay", "seek 0")]

    def _show_replay(self, scene: Scene) -> None:
        step, last = self.table.step, len(self.table.game.steps)
        scene.prompt = f"Replay: {step} of {last} moves played."
        scene.show_steps(step, last)
        if not self.contest:
            scene.moves.append(Button("Play from here", f"retry {step}"))
        scene.moves.append(Button("Close replay", "watched", "Esc", primary=True))
        scene.keys["Escape"] = "watched"

    def _require_open(self) -> None:
        if self.contest and not self.table.finished:
            raise CardkitError("That has to wait until the match is over.")

    def do_seek(self, action: Action) -> None:
        self._require_open()
        self.table.dialog = None
        self.table.replay_at = max(0, min(len(self.table.game.steps), action.number()))

    def do_watched(self, action: Action) -> None:
        self.table.replay_at = None

    @positional
    def do_retry(self, action: Action) -> None:
        if self.contest:
            raise CardkitError("A match between people cannot be played again from the middle.")
        self.table.go_to(action.number())
        self.table.dialog = None

    def do_download(self, action: Action) -> None:
        self._require_open()
        self._download, self.table.dialog = True, None

    def do_review(self, action: Action) -> None:
        if not self.table.finished:
            raise CardkitError("The review sees every card, so it waits until the game is over.")
        self.table.dialog = self._review

    def _review(self, scene: Scene) -> Dialog:
        table = self.table
        if not table.finished:  # a move was taken back while the review was open
            return Dialog("Review", render("text.html", text=["The game is going on again."]))
        game, key, found = (table.game.dumps(), table.seat), table.position_key, list[Decision]()
        for number in range(PARTS):
            part = table.thinker.ask(f"review {number}", key, review_part, *game, number, slow=True)
            if part is None:
                return self._waiting(f"review {number}", number)
            found += part
        review = table.thinker.ask("review", key, review_saved, *game, found, slow=True)
        if review is None:
            return self._waiting("review", PARTS)
        idea = idea_named(table.game.rules.name, review.idea)
        link = lesson_link(idea.lesson, idea.step) if idea and idea.lesson else ""
        title = f"Review, addressed to {table.names[0]}" if table.onlooker else "Review"
        return Dialog(title, render("review.html", review=review, retry=not self.contest, link=link))

    def _waiting(self, topic: str, done: int) -> Dialog:
        doing = "Weighing your choices…" if done < PARTS else "Looking back over the whole game…"
        message = self.table.thinker.waiting(topic, doing)
        return Dialog("Review", render("reviewing.html", message=message, done=done, parts=PARTS + 1))
