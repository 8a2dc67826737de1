"""Where a draft starts: a moment in a game, or cards that the teacher has arranged."""

from dataclasses import replace
from typing import Any

from cardkit.cards import DECK, Cards
from cardkit.errors import BadExercise, CardkitError
from cardkit.game import Game, new_game
from cardkit.lessons.own_starts import own_start
from cardkit.registry import find_rules
from cardkit.rules.description import DOWN, NOTHING, REST, Described
from cardkit.rules.places import Place, description_of, holding
from cardkit.rules.position import Position, must_pass

Setup = dict[str, Any]
"""Arguments of `new_exercise`."""
NO_TABLE: Setup = {"game": None}
PLAIN_WORDS = {*DECK, NOTHING, DOWN, REST}


def start_of(setup: Setup) -> Game:
    played, rules = setup.get("played", ""), setup.get("rules", "house")
    cards = setup.get("position"), setup.get("deal")
    return own_start(setup["game"], *cards, played, rules, setup.get("shuffle"), setup.get("options"))


def is_students_move(position: Position) -> bool:
    """Whether an exercise may start here. Any position of a patience will do for a question."""
    if position.seats == 1:
        return True
    return bool(position.moves()) and not (position.turn or position.next_hand or must_pass(position))


def moment_of(game: Game, step: int) -> tuple[Setup, list[str]]:
    """The game after so many steps, or at seat 0's last turn before that. Then the moves that came later."""
    moves, positions = game.moves, game.positions
    step = min(step, len(moves))
    deals = [at for at, move in enumerate(moves) if move == positions[at].next_hand]
    earlier = [at for at in deals if at < step]
    first, last = max(earlier, default=-1) + 1, min((at for at in deals if at >= step), default=len(moves))
    turns = [at for at in range(first, last + 1) if is_students_move(positions[at])]
    step = max((at for at in turns if at <= step), default=min(turns, default=step))
    # An exercise ends with its hand, so the match is cut short there.
    setup = _rules_of(game, hands=len(earlier) + 1)
    if game.deal is not None:
        setup |= {"deal": game.deal, "shuffle": game.shuffle}
    elif isinstance(game.start, Described):
        setup["position"] = dict(game.start.parts)
    else:
        return _rules_of(game) | {"position": description_of(_places(positions[step]))}, []
    return setup | {"played": " ".join(moves[:step])}, moves[step:last]


def _rules_of(game: Game, hands: int = 1) -> Setup:
    sets = game.rules.rule_sets
    rules = game.rule_set if game.rule_set in sets else next(iter(sets))
    changed = {name: value for name, value in game.options.items() if value != sets[rules].get(name)}
    return {"game": game.rules.name, "rules": rules, "options": changed | game.rules.lasting(hands)}


def stepped(setup: Setup, later: list[str], by: int) -> tuple[Setup, list[str]] | None:
    """The student's turn before this one in the same hand, or the one after it, if there is one."""
    played = setup.get("played", "").split()
    line = played + later
    positions = start_of(setup | {"played": " ".join(line)}).positions
    for step in range(len(played) + by, len(line) + 1 if by > 0 else -1, by):
        if positions[step].next_hand:
            break
        if is_students_move(positions[step]):
            return setup | {"played": " ".join(line[:step])}, line[step:]
    return None


def _places(position: Position) -> list[Place]:
    if not (places := position.described_places()):
        raise BadExercise(f"The cards of {position.title} cannot be arranged. Play a numbered deal instead.")
    return places


def opening(game: str, rules: str) -> Setup:
    """A table to start arranging from. What the game fills in by itself is left for it to fill."""
    dealt = new_game(game, deal=1, rules=rules)
    places = [replace(each, words=()) if each.filled else each for each in _places(dealt.position)]
    return _rules_of(dealt) | {"position": description_of(places)}


def pack_of(setup: Setup) -> Cards:
    return find_rules(setup["game"], setup.get("rules")).pack if setup["game"] else DECK


def places_of(setup: Setup) -> list[Place]:
    """As the teacher left them, even if they are impossible. Any other start has every card placed."""
    parts = setup.get("position") or {}
    if not setup["game"]:
        rows = start_of(setup).start
        assert isinstance(rows, Described)
        labelled = rows.parts or {"Cards": ""}
        return holding([Place(label, label or "Cards", ()) for label in labelled], labelled)
    if parts and not setup.get("played"):
        dealt = start_of(setup | {"position": None, "deal": 1})
        places = holding(_places(dealt.position), parts)
        words = {word for place in places if place.shape != "choice" for word in place.words}
        if description_of(places) == parts and words <= PLAIN_WORDS:
            return places
    return _places(start_of(setup).position)


def arranged(setup: Setup, places: list[Place]) -> Setup:
    position = description_of(places)
    if not setup["game"]:
        return setup | {"position": {label: cards for label, cards in position.items() if cards}}
    return setup | {"position": position, "deal": None, "played": "", "shuffle": None}


def start_or_reason(setup: Setup) -> tuple[Game | None, str]:
    try:
        return start_of(setup), ""
    except CardkitError as error:
        return None, str(error)
