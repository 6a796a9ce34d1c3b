"""The text of the Buffalo decks, and the sample of pairs behind the manual's shares.

The language model that wrote the cards labelled each pair in model-labelled-pairs.csv:

    named    someone well known (for the easy decks, to a child of eight) plainly fits both cards
    opinion  whether anyone fits is a matter of opinion
    none     it found no name, or only an obscure or doubtful one

A card about the player was judged for a British adult born in 1990 with the initials J and S, or
for that child.

After changing a deck, take a new seed and label the pairs that `drawn` then gives.
"""

import csv
import random
from pathlib import Path

import pytest

from bamboozle_page.rules.buffalo import BUFFALO
from bamboozle_page.rules.decks import word_cards

DECKS = {"full": ("blue", "orange"), "easy": ("easy-blue", "easy-orange")}
# Cards within these lengths were seen whole, with no word broken, on a screen 320 px wide.
LONGEST_CARD = 26
LONGEST_WORD = 11


def cards(decks):
    return [card for deck in DECKS[decks] for card in word_cards(deck)]


def drawn(decks, seed, count):
    chance = random.Random(seed)
    blue, orange = map(word_cards, DECKS[decks])
    return [(chance.choice(blue), chance.choice(orange)) for _ in range(count)]


def labelled(decks):
    text = Path(__file__).with_name("model-labelled-pairs.csv").read_text(encoding="utf-8")
    return [row for row in csv.DictReader(text.splitlines()) if row["decks"] == decks]


@pytest.mark.parametrize("deck", DECKS["full"])
def test_a_full_deck_has_189_word_cards(deck):
    assert len(word_cards(deck)) == 189


@pytest.mark.parametrize("deck", DECKS["easy"])
def test_an_easy_deck_has_at_least_60_word_cards(deck):
    assert len(word_cards(deck)) >= 60


@pytest.mark.parametrize("decks", DECKS)
def test_no_card_comes_twice_in_a_game(decks):
    texts = [card.casefold() for card in [*cards(decks), BUFFALO]]
    assert [text for text in texts if texts.count(text) > 1] == []


@pytest.mark.parametrize("decks", DECKS)
def test_cards_and_their_words_are_short(decks):
    words = " ".join(cards(decks)).replace("-", " ").split()
    assert [card for card in cards(decks) if len(card) > LONGEST_CARD] == []
    assert [word for word in words if len(word) > LONGEST_WORD] == []


@pytest.mark.parametrize(("decks", "seed", "count"), [("full", 2, 200), ("easy", 3, 100)])
def test_the_labelled_pairs_are_a_seeded_draw_from_the_shipped_decks(decks, seed, count):
    assert [(row["blue"], row["orange"]) for row in labelled(decks)] == drawn(decks, seed, count)


@pytest.mark.parametrize("decks", DECKS)
def test_nine_labelled_pairs_in_ten_have_a_name(decks):
    rows = labelled(decks)
    named = [row for row in rows if row["label"] == "named" and row["name"]]
    assert len(named) / len(rows) >= 0.9
