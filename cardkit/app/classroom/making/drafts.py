"""An exercise as its form holds it. It is stored as it is typed, and need not make sense yet."""

from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any
from unicodedata import normalize

from cardkit.app.classroom.making.starts import Setup
from cardkit.cards import Cards, read_cards
from cardkit.classroom.kept import DRAFT_OF, all_kept, find_kept, new_id, read_row, write_row
from cardkit.errors import BadExercise, CardkitError
from cardkit.formats import Format, field_of
from cardkit.lessons.own_exercises import READ_AGAIN
from cardkit.lessons.own_questions import MOST_CHOICES
from cardkit.store.database import Store
from cardkit.typed import one_line, read_entry, read_number

DRAFT = Format("cardkit-exercise-draft", 1, "draft", BadExercise, most_bytes=200_000)
TEXTS = ("name", "task", "kind", "nudge", "why")
LISTS = ("picked", "right", "hide")
"""Fields of tick boxes, with a line for each that is ticked."""
CHOICES = tuple((f"choice {at}", f"reply {at}") for at in range(1, MOST_CHOICES + 1))
FIELDS = (
    *TEXTS,
    *LISTS,
    "score",
    "within",
    "number",
    "tolerance",
    *(name for pair in CHOICES for name in pair),
)


@dataclass
class Draft:
    setup: Setup
    """The arguments of `new_exercise` that the form has no field for."""
    later: list[str] = field(default_factory=list)
    """The moves that followed in the game that it came from."""
    form: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.form = dict.fromkeys(FIELDS, "") | {"kind": "goal" if self.setup["game"] else "number"} | self.form

    def ticked(self, name: str) -> list[str]:
        return self.form[name].splitlines()

    def arguments(self) -> dict[str, Any]:
        """For `new_exercise`. What only the form can get wrong is refused in the form's words."""
        form = {name: text.strip() for name, text in self.form.items()}
        if not (form["name"] and form["task"]):
            raise BadExercise("Give the exercise a name, and write its task.")
        given: dict[str, Any] = {name: form[name] for name in TEXTS if form[name]}
        given["name"] = one_line(normalize("NFC", form["name"]), "name", 60)
        if form["kind"] in ("pick", "number"):  # the usual nudge speaks of moves, which these may not need
            given.setdefault("nudge", READ_AGAIN)
        given["hide"] = self.ticked("hide")
        if form["kind"] in ("goal", "move", "predict"):
            given["goal"] = read_number("The score to reach", form["score"]) if form["score"] else "win"
            given["within"] = read_number("The most moves", form["within"]) if form["within"] else None
        elif form["kind"] == "pick":
            cards = " ".join(name.partition("/")[0] for name in self.ticked("picked"))
            if not cards and "answer" not in self.setup:
                raise BadExercise("Click the cards that the student should pick.")
            given["answer"] = [cards, *self.setup.get("answer", [])]
        elif form["kind"] == "number":
            given |= self.number()
        else:
            given |= self._choices(form)
        return self.setup | {"answer": None} | given

    def number(self) -> dict[str, Any]:
        answer, tolerance = self.form["number"].strip(), self.form["tolerance"].strip()
        if not answer:
            raise BadExercise("Type the right answer.")
        value, written, _ = read_entry("The right answer", answer)
        if tolerance and written.endswith("%") and 0 <= value <= 1:
            near, text, _ = read_entry("“Accept answers within”", tolerance)
            if near >= Fraction(1, 10) and not text.endswith("%"):  # 25% within 1 would take any chance at all
                raise BadExercise(f"The answer is a percentage, so give “within” its % sign too: {text}%.")
        return {"answer": answer, "tolerance": tolerance or None}

    def _choices(self, form: dict[str, str]) -> dict[str, Any]:
        used = [(choice, reply) for choice, reply in CHOICES if form[choice]]
        choices = {form[choice]: form[reply] for choice, reply in used}
        right = [form[choice] for choice, _ in used if choice in self.ticked("right")]
        if len(choices) < len(used):
            raise BadExercise("Two of the choices are the same.")
        if not 0 < len(right) < len(choices):
            raise BadExercise(
                "Write at least one right choice and one wrong one, and tick those that are right."
            )
        return {"choices": choices, "answer": right}


def card_names(cards: Cards) -> list[str]:
    """Names that tell twins apart: AS/1 and AS/2."""
    return [f"{card}/{cards[: at + 1].count(card)}" for at, card in enumerate(cards)]


def draft_of(written: dict[str, Any]) -> Draft:
    """The form for an exercise that is already written, here or in Python."""
    setup = dict(written)
    form = {name: str(setup.pop(name)) for name in TEXTS if name in setup}
    goal, within, answer, tolerance, choices, hide = (
        setup.pop(name, None) for name in ("goal", "within", "answer", "tolerance", "choices", "hide")
    )
    form |= {"score": "" if goal in ("win", None) else str(goal), "within": str(within or "")}
    form["hide"] = hide if isinstance(hide, str) else "\n".join(hide or ())
    answers = answer if isinstance(answer, list) else [answer]
    if form.get("kind") == "pick":
        form["picked"] = "\n".join(card_names(read_cards(answers[0])))
        if len(answers) > 1 or not form["picked"]:
            setup["answer"] = answers[1:]
    elif form.get("kind") == "number":
        form |= {"number": str(answer), "tolerance": "" if tolerance is None else str(tolerance)}
    elif form.get("kind") == "choice":
        replies = choices if isinstance(choices, dict) else dict.fromkeys(choices, "")
        for (choice, reply), text in zip(CHOICES, replies, strict=False):
            form |= {choice: text, reply: replies[text]}
        form["right"] = "\n".join(choice for choice, _ in CHOICES if form.get(choice) in answers)
    return Draft(setup, form=form)


def _read(text: str) -> Draft:
    saved = DRAFT.loads(text)
    return Draft(field_of(saved, "setup", dict), field_of(saved, "later", list), field_of(saved, "form", dict))


def open_draft(store: Store, exercise_id: str) -> Draft:
    """With no changes waiting, it is the kept exercise."""
    text = read_row(store, DRAFT_OF + exercise_id)
    return draft_of(find_kept(store, exercise_id).written) if text is None else _read(text)


def save_draft(store: Store, exercise_id: str, draft: Draft) -> None:
    text = DRAFT.dumps(asdict(draft))
    DRAFT.parse(text)  # one that is too big could not be opened again
    write_row(store, DRAFT_OF + exercise_id, text)


def begin_draft(store: Store, draft: Draft, page: str = "make") -> dict[str, str]:
    """Store a new one, and return its page's query."""
    save_draft(store, exercise_id := new_id(), draft)
    return {"page": page, "exercise": exercise_id}


def all_drafts(store: Store) -> dict[str, Draft | None]:
    """By their exercises' ids, the latest first. One that cannot be read is None."""
    drafts: dict[str, Draft | None] = {}
    sql = "SELECT id, exercise FROM own_exercises WHERE id GLOB ? ORDER BY updated DESC"
    for row, text in store.query(sql, DRAFT_OF + "*"):
        try:
            drafts[row.removeprefix(DRAFT_OF)] = _read(text)
        except CardkitError:
            drafts[row.removeprefix(DRAFT_OF)] = None
    return drafts


def kept_labels(store: Store) -> dict[str, str]:
    """By their ids, for ticking. A correction that is still a draft would not reach the class."""
    drafts = all_drafts(store)
    return {
        each.id: each.name + " (without the changes that are not kept)" * (each.id in drafts)
        for each in all_kept(store)
    }
