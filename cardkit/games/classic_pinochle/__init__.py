from cardkit.games.classic_pinochle.rules import ClassicPinochle as ClassicPinochle
