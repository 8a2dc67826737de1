import pytest

from cardkit import BadOption
from cardkit.typed import read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [(" 14 ", 14), ("#7", 7), ("−4", -4), ("+4", 4), ("1,000", 1000), ("1\u202f000 000", 10**6), ("\uff17", 7)],
)
def test_a_number_may_be_typed_in_any_usual_way(text, number):
    assert read_number("deal", text) == number


@pytest.mark.parametrize("text", ["", "1,5", "1 2", "1.5", "1_0", "ace", "2²", "9" * 5000], ids=range(8))
def test_what_is_not_a_whole_number_is_never_read_as_one(text):
    with pytest.raises(BadOption, match="deal must be a whole number"):
        read_number("deal", text)
