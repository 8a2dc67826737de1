from cardkit.games.calculation.rules import Calculation as Calculation
