from cardkit.games.betsy_ross.rules import BetsyRoss as BetsyRoss
