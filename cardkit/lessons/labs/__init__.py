"""What the three lab notebooks call."""

from cardkit.lessons.labs.forms import odds_form, riffle_form, tip_form
from cardkit.lessons.labs.measurements import compare, measure
from cardkit.lessons.labs.odds_lab import (
    CERTAINTY,
    LORE,
    narrowing,
    short_matches,
    small_samples,
    streaks,
    try_claims,
    try_tips,
)
from cardkit.lessons.labs.player_download import player_file
from cardkit.lessons.labs.player_replay import watch
from cardkit.lessons.labs.shuffling import (
    count_sequences,
    odds_by_riffles,
    one_riffle,
    riffle_or_random,
    show_riffles,
    why_seven,
)
from cardkit.lessons.labs.steps import check
from cardkit.lessons.riffles import riffled, rising_sequences

__all__ = [
    "CERTAINTY",
    "LORE",
    "check",
    "compare",
    "count_sequences",
    "measure",
    "narrowing",
    "odds_by_riffles",
    "odds_form",
    "one_riffle",
    "player_file",
    "riffle_form",
    "riffle_or_random",
    "riffled",
    "rising_sequences",
    "short_matches",
    "show_riffles",
    "small_samples",
    "streaks",
    "tip_form",
    "try_claims",
    "try_tips",
    "watch",
    "why_seven",
]
