from cardkit.games.klondike.rules import Klondike as Klondike
