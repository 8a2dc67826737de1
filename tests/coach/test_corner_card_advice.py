import cardkit
from cardkit.coach.strategy import Outlook
from cardkit.games.corner_card.advice import explain


def test_a_path_that_runs_on_is_explained_by_its_first_plan():
    game = cardkit.new_game(
        "corner-card",
        position={
            "base": "A",
            "foundations": "AC",
            "cross": ["9H", "10S", "5C", "3C", "7C"],
            "stock": "4H ...",
        },
    )
    path = ["12", "D1", "13", "DT"]
    for move in path:
        game.play(move)
    view = game.positions[0].view()
    assert explain(view, Outlook(path)).reason == "Put 9♥ on 10♠. That lets you put 4♥ in a space."
