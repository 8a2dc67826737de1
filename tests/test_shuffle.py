from collections import Counter
from itertools import pairwise

import pytest

import cardkit
from cardkit.cards import DECK
from cardkit.games.pinochle.tricks import PACK
from cardkit.shuffle import Generator, Shuffled

# A deal number deals the same cards for ever: these values must never change.
GOLDEN = [
    (
        1,
        "riffle",
        DECK,
        1,
        "2S3S5D8C6H6D7DTH4S3C9C4C5CJSTC7H8D9DJCJH8HQSQH6C5SKS6SQCKCAH9HKHTDJDAD2HACAS7CQD7S2C3H4H8S9S5H2D3D4DKDTS",
    ),
    (
        7,
        "riffle",
        DECK,
        1,
        "8C4C5STDJH9CQHKH4HASTC5CJCJD6C3DQDKSKD4DAH5H7C2H5DQC6D2S6H7D7HKC8H6S8DAD7S3SAC3H8S2C9H9S9D2DTSTH3CJS4SQS",
    ),
    (
        1000000000000000000,
        "riffle",
        DECK,
        1,
        "7H9S2D7D8H3SJCQCKD4S4C5STSJS8DKC6S9H5C6C3D7SAHQS2H7CTH9DTDJDJHKS8C9CQHACAD2C3H4D4H3C5D5HKHAS8S2S6DTCQD6H",
    ),
    (
        1,
        "random",
        DECK,
        1,
        "KHQC5H7DKS8S7H4D2CQS3HJS2S8D8HQDQHAS4HKC2HTDJHJC4S9DJD3SKD2DTH6H6C9H7STC4C6S3DAHAD9S3CTS9C5SAC8C5C6D7C5D",
    ),
    (
        999999,
        "random",
        DECK,
        1,
        "6C8S5C9SQD4HTH4DKS2S4SKD5D3H6SJD6HQSKHKC4C3D9D2D9H5HJHTCAHJS7STSAS3SQH7HJCTD8H8D7D6D5S3C7CADQC9C2C2HAC8C",
    ),
    (
        7,
        "random",
        PACK,
        1,
        "QHQCQDQS9C9S9SQCKDTHJH9HTSTCTD9HADJDKC9DKDJCJDQDTSTD9DASJCJSTCKHTH9CQHAHKSADQSJHKSJSASAHKCKHACAC",
    ),
    (
        7,
        "random",
        PACK,
        10,
        "TCQHTCKCJHQDJDKHQHQSKDADTHACJSTDTS9HKHQCQCJDTSJCAS9CAHJC9HKSASKDTD9DKSACJHTH9SAHJS9DADQD9CQSKC9S",
    ),
    (
        "secret",
        "random",
        PACK,
        1,
        "ADKCTSJDJHQHQD9SKHKCKSTDJD9CQHAHACKDQDJSJC9CKHAHJH9DASTSTCQS9STH9DKDAS9HQCKSTCQSACJSJCQCTD9HTHAD",
    ),
]


@pytest.mark.parametrize(("seed", "shuffle", "pack", "hand", "cards"), GOLDEN, ids=range(len(GOLDEN)))
def test_golden_deals(seed, shuffle, pack, hand, cards):
    assert "".join(Shuffled(seed, shuffle).deck(pack, hand)) == cards


def test_a_deal_number_reaches_the_game():
    assert "".join(cardkit.new_game("sir-tommy", deal=7).position.stock) == GOLDEN[1][-1]
    assert "".join(cardkit.new_game("sir-tommy", deal=1, shuffle="random").position.stock) == GOLDEN[3][-1]


def test_three_riffles_and_a_cut_leave_at_most_nine_rising_sequences():
    counts = set()
    for deal in range(200):
        deck = Shuffled(deal, "riffle").deck(DECK)
        counts.add(1 + sum(deck.index(low) > deck.index(high) for low, high in pairwise(DECK)))
    assert max(counts) == 9


def test_a_cut_leaves_five_cards_in_each_packet():
    assert {Generator(seed).cut(range(52))[0] for seed in range(1000)} == set(range(5, 48))


def test_the_shuffles_have_the_right_distributions():
    uniform = Counter(Generator(seed).shuffled("abc") for seed in range(6000))
    assert len(uniform) == 6 and all(900 < count < 1100 for count in uniform.values())
    # Gilbert-Shannon-Reeds leaves three cards in order half of the time, and never reverses them.
    riffled = Counter("".join(Generator(seed).riffled("abc")) for seed in range(8000))
    assert 3850 < riffled.pop("abc") < 4150 and "cba" not in riffled
    assert all(900 < count < 1100 for count in riffled.values())
