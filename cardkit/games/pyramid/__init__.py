from cardkit.games.pyramid.rules import Pyramid as Pyramid
