from cardkit.games.sir_tommy.rules import SirTommy as SirTommy
