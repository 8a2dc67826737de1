from cardkit.games.pinochle.rules import Pinochle as Pinochle
