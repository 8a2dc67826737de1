import json
from collections import Counter
from concurrent.futures import Future
from itertools import chain

import pytest

import cardkit
from cardkit.boards.shared_table import Sharing, hesitation
from cardkit.boards.table import Table
from cardkit.boards.widget import Board
from cardkit.cards import DECK
from cardkit.drawing.layout import Seating
from cardkit.games.classic_pinochle.layout import layout
from cardkit.games.pinochle.tricks import PACK
from cardkit.shuffle import Generator
from cardkit.store.database import default_store
from cardkit.store.match import SHARED, Match
from cardkit.store.record import Record
from tests.boards.driver import Driver

JUNK = "9C 9C 9D 9D 9S 9S TC TC TD TD TS"
"""Eleven cards that make no meld while hearts are trump."""


def classic(**options):
    return cardkit.new_game("pinochle", rules="classic", **options)


def filled(hand, size=11):
    return " ".join([*hand.split(), *JUNK.split()][:size])


def declaring(hand, **parts):
    return classic(position={"hand": filled(hand), "turned": "JH", "tricks": 3, "declaring": 1, **parts})


def about_to_win(hand, **parts):
    """The ace of hearts takes the trick."""
    return classic(
        position={"hand": filled(f"AH {hand}", 12), "turned": "JH", "led": "AC", "tricks": 3, **parts}
    )


def at(game):
    return Driver(cardkit.board(game))


def spots_of(driver, cards):
    own = [spot for spot in driver.scene["felt"]["spots"] if spot["id"].startswith(("hand", "meld"))]
    names = [spot["cards"][0]["name"] for spot in own]
    return " ".join(own[names.index(card)]["id"] for card in cards.split())


def pick(driver, cards):
    return driver.do(f"gathered {spots_of(driver, cards)}")


def buttons(driver):
    return {button["label"]: button["action"] for button in driver.scene["moves"] if button["enabled"]}


def test_a_meld_is_picked_from_the_hand_and_the_table_and_then_played_from_there():
    game = declaring("KH QH AH TH JH", melded="MH")
    driver = at(game)
    assert driver.cards("meld") == ["KH", "QH"] and len(driver.cards("hand")) == 9
    pick(driver, "JH KH QH AH TH").auto()
    assert game.moves == ["MR", "N"] and sorted(driver.cards("meld")) == ["AH", "JH", "KH", "QH", "TH"]
    driver.do(f"obvious {spots_of(driver, 'TH')}")
    assert driver.cards("mine") == ["TH"] and len(driver.cards("meld")) == 4
    assert "was among the melds" in Table(Record(game), 1).scene().felt["markings"]


def test_the_list_has_each_meld_best_first_and_the_nine_is_swapped():
    game = declaring("KS QS JD 9H")
    driver = at(game)
    assert list(buttons(driver)) == ["Meld picked", "Draw", "Pinochle +40", "Marriage ♠ +20", "Swap 9♥ +10"]
    driver.do(driver.scene["keys"]["2"])
    assert not driver.scene["auto"] and "only one meld" in pick(driver, "QS JD").said
    driver.do(f"drop {spots_of(driver, '9H')} turned").auto()
    assert game.moves == ["MS", "M9", "N"] and driver.cards("turned") == ["9H"] and "JH" in driver.cards("hand")


@pytest.mark.parametrize(
    ("hand", "melded", "picked", "why"),
    [
        ("KS QS KH", "", "", "First pick the meld's cards"),
        ("KS QS KH", "", "KH QS", "a king and a queen of the same suit"),
        ("KS QS KH", "", "KS", "A marriage takes K♠ Q♠: pick them all"),
        ("KS QS KH KD", "", "KS KH KD", "Eighty kings takes K♣ K♦ K♥ K♠, and you lack K♣"),
        ("KS QS JD", "", "KS QS JD", "and no more, one meld at a time"),
        ("AS TS KS QS JS", "", "AS TS KS QS JS", "only in trump, which is hearts"),
        ("KS QS", "", "9C", "the nine of trump, 9♥"),
        ("KS QS TC TD", "", "TC TD", "A ten serves only in the run"),
        ("AH TH KH QH JH KS QS", "MR", "KH QH", "K♥ has served in your run"),
    ],
)
def test_a_wrong_pick_is_told_the_rule(hand, melded, picked, why):
    game = declaring(hand, melded=melded)
    assert why in pick(at(game), picked).said and game.moves == []


def test_a_meld_that_only_seems_to_be_there_is_explained_since_there_is_no_time_to_try_it():
    driver = at(declaring("KS QS KS", melded="MS"))
    assert driver.scene["auto"][0] == "pass"
    assert "Q♠ has served in your marriage" in driver.auto().said


def test_undo_and_redo_step_over_a_draw_that_was_no_choice():
    game = about_to_win("")
    driver = at(game).do("play AH").auto()
    assert game.moves == ["AH", "N"]
    assert driver.do("undo").scene["auto"] is None and game.moves == []
    assert driver.do("redo").scene["auto"] is None and game.moves == ["AH", "N"]
    assert driver.do("seek 1").scene["auto"] is None
    driver.do("pass", "watched", "pass")
    assert game.moves == ["AH", "N"]


def test_undo_stops_at_a_draw_that_was_chosen():
    game = about_to_win("KS QS")
    driver = at(game).do("play AH", "pass")
    assert game.moves == ["AH"] and not driver.scene["auto"]
    assert "Marriage ♠ +20" in buttons(driver.do("play N", "undo"))


def test_a_paused_demo_does_not_draw():
    driver = at(about_to_win("")).do("play AH", "demo", "hold")
    assert driver.until(lambda scene: scene["messages"][-1]["tone"] != "busy").scene["auto"] is None


def test_an_exercise_draws_by_itself_and_undoes_past_the_draw():
    start = about_to_win("AH")
    goal = {"position": dict(start.start.parts), "goal": start.score[0] + 23, "within": 4}
    made = cardkit.new_exercise("Tricks", "pinochle", "Take two tricks.", rules="classic", **goal)
    driver = Driver(cardkit.exercise(made)).do("play AH").auto()
    assert driver.scene["data"]["moves"] == 2 and driver.do("undo").scene["data"]["moves"] == 0


def test_why_not_takes_a_picked_meld_and_plays_nothing():
    game = declaring("KS QS JD")
    driver = pick(at(game).do("why"), "KS QS").until(lambda scene: scene["data"]["aside"] == "showing")
    assert driver.do("seek 1").cards("meld") == ["KS", "QS"] and game.moves == []


def test_only_the_hand_is_arranged_and_the_twin_on_the_table_is_played_first():
    record = Record(
        classic(position={"hand": filled("KS QS KS JC", 12), "turned": "JH", "melded": "MS", "tricks": 3})
    )
    record.commit("sort", seat=0, order="SHDC")
    held = record.hands[0].cards[:]
    assert len(held) == 10 and held[0] == "KS"
    record.play("KS", 0)
    assert record.hands[0].cards == held and record.hands[0].played_from is None
    driver = at(declaring("KS QS", melded="MS"))
    assert "stay where they lie" in driver.do("arrange 9 0").said
    assert driver.do("arrange 8 0").cards("hand")[0] == "TD"


def dealt(hand):
    """Only this hand and the depths of the draw pile differ from one such deal to another."""
    hands = zip(filled(hand, 12).split(), ["AS", "AD", "KC", "QC", "JC", "JS"] * 2, strict=True)
    top = [*chain.from_iterable(hands), "JH", "AH", "TH"]
    return classic(deck=[*top, *(Counter(PACK) - Counter(top)).elements()], hands=1)


def seen_by_others(game):
    record, scenes = Record(game), []
    friend, watcher = Table(record, 1), Table(record, 0)
    watcher.onlooker = True
    for move in ("AH", "JS", "N"):
        record.play(move)
        scenes += [json.loads(table.scene().json(revision="")) for table in (friend, watcher)]
    return scenes


def test_others_cannot_tell_a_meld_let_go_from_none():
    could, could_not = dealt("AH KS QS 9H"), dealt("AH")
    assert seen_by_others(could) == seen_by_others(could_not)
    assert [len(game.positions[2].moves()) for game in (could, could_not)] == [3, 1]
    assert len({hesitation() for _ in range(50)}) > 25


def test_the_computer_is_not_seen_to_think_about_melding(monkeypatch):
    monkeypatch.setattr("cardkit.boards.thinker.submit", lambda *work, slow: Future())
    driver = Driver(cardkit.board(declaring("KS QS"), seat=1))
    assert driver.scene["auto"][0] == "opponent" and "thinking" not in driver.said


def test_a_shared_table_hesitates_and_a_stand_in_takes_its_turn_to_meld():
    match = Match.create(default_store(), "ann", dealt("AH"), SHARED)
    match.sit("Ann")
    match.sit("Bo", "bo")
    board = Board(Sharing(match).table, "table")
    try:
        ann = Driver(board).do("stand_in", "play AH").auto()
        pause = ann.scene["auto"]
        assert pause[0] == "pass" and ann.do("redraw").scene["auto"] == pause and "Bo cannot tell" in ann.said
        ann.auto().do("play 9C")
        while not ann.scene["prompt"].startswith("Your"):
            ann.auto()
        assert match.game.moves[5:7] == ["MC", "N"] and len(ann.cards("hand")) == 12
    finally:
        board.close()


def test_the_replay_of_a_finished_match_shows_each_card_once():
    game = declaring("", other="KD QD", other_melded="MD")
    game.resign()
    driver = at(game).do("seek 0")
    assert driver.cards("shown") == ["KD", "QD"]
    assert Counter(driver.cards("other") + driver.cards("shown")) == Counter(game.view(1).hand)


def known_to(position, seat):
    public = [position.turned, position.led, *position.last_draws, *position.known[0], *position.known[1]]
    public += [card for trick in position.tricks for card in (trick.led, trick.reply)]
    public += [card for melded in position.melds for card in melded.meld.cards]
    return {*public, *(() if seat is None else position.held[seat])}


def named_in(text):
    return {card for card in DECK if f'"{card}"' in text or card.label in text or card.spoken in text}


def test_no_scene_names_a_card_that_its_viewer_has_not_seen():
    record, generator = Record(classic(deal=111, hands=1)), Generator(1)
    tables = {seat: Table(record, seat or 0) for seat in (0, 1, None)}
    tables[None].onlooker = True
    while moves := record.game.legal_moves():
        position = record.game.position
        for seat, table in tables.items():
            scene = table.scene()
            assert named_in(json.dumps(json.loads(scene.json()), ensure_ascii=False)) <= known_to(
                position, seat
            )
            for family, owner in (("hand", "meld"), seat or 0), (("other", "shown"), 1 - (seat or 0)):
                spots = [spot for spot in scene.felt["spots"] if spot["id"].startswith(family)]
                shown = Counter(card["name"] for spot in spots for card in spot["cards"])
                face_up = (
                    position.held[owner] if owner == seat else [laid.card for laid in position.spreads[owner]]
                )
                assert shown.total() == len(position.held[owner])
                assert shown - Counter([None] * 12) == Counter(face_up)
        record.play(moves[0] if position.declaring else generator.choice(moves))
    assert len(record.game.position.melds) > 2


def test_the_last_draws_are_shown_and_the_rules_tighten():
    driver = at(declaring("", tricks=12, draw="AS"))
    assert "No more draws" not in driver.scene["felt"]["markings"]
    driver.auto()
    assert driver.said.startswith("The rules tighten") and "You drew A♠. Computer drew J♥." in driver.said
    assert driver.cards("drew") == ["AS", "JH"] and "No more draws" in driver.scene["felt"]["markings"]


def test_help_is_true_under_either_option_and_says_which_twin_is_played():
    html = at(classic(deal=1, target=500, counting="simple")).do("help").scene["dialog"]["html"]
    for words in "usually 1,000", "Simple counting gives", "80 at some tables", "the twin goes in its place":
        assert words in html


def test_the_last_draws_are_told_before_the_next_lead():
    game = declaring("", tricks=12, draw="AS")
    game.play("N")
    game.play("AS")
    assert layout(game.view(), Seating()).news[-2:] == ["You drew A♠. Computer drew J♥.", "You led A♠."]


@pytest.mark.parametrize(
    ("hand", "led", "duty"),
    [
        ("AH 9H", "KH", "you must beat K♥"),
        ("QH 9S", "KH", "you must follow suit with one of your hearts"),
        ("QH 9S", "KD", "you have no diamonds, so you must trump"),
        ("QC 9S", "KD", "you have no diamonds or trumps, so play any card"),
    ],
)
def test_the_prompt_gives_the_duty(hand, led, duty):
    assert duty in at(classic(position={"hand": hand, "led": led, "trump": "H", "tricks": 22})).scene["prompt"]


def test_the_score_sheet_follows_the_target_as_it_rises():
    game = classic(deal=1, target=50)
    while not game.position.next_hand and game.status == "playing":
        game.play(game.legal_moves()[0])
    laid = layout(game.view(), Seating())
    assert min(game.score) >= 50 and "Both have reached 50, so the target rises to 300." in laid.news
    assert [row[-1] for row in laid.scores] == ["To 300", *(str(300 - total) for total in game.score[::-1])]
    assert laid.race == [total / 300 for total in game.score[::-1]]
