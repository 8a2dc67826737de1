from cardkit.boards.screen import Action
from cardkit.games.pinochle.players import by_tips
from cardkit.lessons.meld_quiz import Spotting

DEAL = 37


def act(table, verb, argument=""):
    table.handle(Action(verb, argument, revision=table.revision))
    return " ".join(note.text for note in table.notes)


def claim(table, cards):
    act(table, "claim")
    hand = list(table.record.hands[0].cards)
    for card in cards:
        act(table, "tap", f"hand-{hand.index(card)}")
        hand[hand.index(card)] = None
    return act(table, "check")


def test_a_meld_is_not_sent_until_it_is_claimed_and_pays_once():
    table = (quiz := Spotting(DEAL)).table
    (meld,) = (table.game.view().melds[index].meld for index in quiz.waiting())
    paid = table.game.view().meld_points[0]
    assert meld.name not in table.scene().json()
    assert table.scene().scores[-1][2] == str(paid - meld.points)
    assert "not a meld" in claim(table, meld.cards[:1])
    assert claim(table, meld.cards).startswith("Yes")
    assert table.scene().scores[-1][2] == str(paid)
    assert "nothing new" in claim(table, meld.cards)
    assert table.scene().figures["Spotted"] == "1 of 1"


def test_playing_on_misses_a_meld_but_not_in_the_middle_of_a_claim():
    table = Spotting(DEAL).table
    act(table, "claim")
    assert "cancel" in act(table, "play", table.legal_moves()[0])
    act(table, "claim")
    assert "You missed" in act(table, "play", table.legal_moves()[0])
    assert table.scene().figures["Spotted"] == "0 of 1"


def test_every_meld_of_a_hand_can_be_claimed():
    table = (quiz := Spotting(DEAL)).table
    game = table.game
    while game.status == "playing":
        move = by_tips(game.view(game.turn), game.legal_moves())
        if game.turn:
            table.record.commit("play", move=move)
            continue
        for index in quiz.waiting():
            assert claim(table, game.view().melds[index].meld.cards).startswith("Yes")
        assert act(table, "play", move) == ""
    assert len(quiz.spotted) > 2 and all(quiz.spotted.values())
    act(table, "deal")
    assert table.game.status == "playing" and not quiz.spotted
