from cardkit.games.corner_card.rules import CornerCard as CornerCard
