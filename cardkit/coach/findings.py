"""What a review finds in a game that was played."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class TurningPoint:
    index: int
    """How many moves were played before this one: rewind to there to try again."""
    played: str
    better: str
    verdict: str
    """A word or two, such as "bad luck" or "bad play"."""
    text: str


@dataclass(frozen=True, repr=False)
class Review:
    summary: str
    winnable: bool | None
    """Whether the deal could be won with every card known. None if undecided, and in Pinochle."""
    turning_points: list[TurningPoint] = field(default_factory=list)

    def __repr__(self) -> str:
        points = (f"Move {point.index + 1}, {point.verdict}: {point.text}" for point in self.turning_points)
        return "\n".join([self.summary, *points])
