import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bamboozle_page.rules import decks
from bamboozle_page.rules.buffalo import BUFFALO, Buffalo, Shout
from bamboozle_page.rules.checks import Refused
from bamboozle_page.rules.decks import word_cards

ANN, BO, CY = range(3)


def deal(count):
    return [decks.deal(word_cards(colour), [], count) for colour in decks.COLOURS]


def dealt(blue="aceg", orange="bdfh", stumped=0, **options):
    """A letter is a word card and * is a Buffalo."""
    decks = [[BUFFALO if card == "*" else card for card in deck] for deck in (blue, orange)]
    game = Buffalo(["Ann", "Bo", "Cy"], decks, **options)
    for _ in range(stumped):
        game.stumped()
    return game


def shown(game, cards):
    return "".join(game.text(card) for card in cards).replace(BUFFALO, "*")


def match(game, words, *shouts):
    cards = [card for card in game.table if game.text(card) in words]
    return game.match(cards, list(shouts) or [Shout(ANN)])


def test_a_whole_deal_has_every_word_card_and_11_buffalos():
    blue, orange = word_cards("blue"), word_cards("orange")
    for deck, words in zip(deal(200), (blue, orange), strict=True):
        assert Counter(deck) == Counter(words + [BUFFALO] * 11)


def test_the_decks_are_shuffled_apart():
    random.seed(1)
    (blue, orange), (other_blue, _) = deal(50), deal(50)
    assert (len(blue), len(orange)) == (50, 50)
    assert set(blue) <= {*word_cards("blue"), BUFFALO}
    assert set(orange) <= {*word_cards("orange"), BUFFALO}
    assert set(blue) != set(other_blue)


@pytest.mark.parametrize("players", ["a", "abcdefghi", "aA", ["a", " "], ["a", "b" * 17]])
def test_there_are_2_to_8_players_each_with_a_name(players):
    with pytest.raises(Refused):
        Buffalo(list(players), deal(50))


def test_a_match_takes_its_cards_and_the_rest_stay():
    game = dealt(stumped=2)
    match(game, "ade", Shout(BO))
    assert (shown(game, game.piles[BO]), shown(game, game.table)) == ("ade", "bcf")


@pytest.mark.parametrize("cards", [[], [0], [0, 0], [0, 1], [0, 2, 7]])
def test_a_match_needs_two_word_cards_that_lie_face_up(cards):
    with pytest.raises(Refused, match="no_cards"):
        dealt(orange="*dfh").match(cards, [Shout(ANN)])


def test_cards_are_flipped_while_fewer_than_two_word_cards_show():
    game = dealt(stumped=1)
    match(game, "abc")
    assert shown(game, game.table) == "def"
    game = dealt("**eg", "*dfh")
    assert shown(game, game.table) == "***def"


@pytest.mark.parametrize("again", ["Dr. Seuss", "dr seuss", " DR  SEUSS!", "Dr\u2011Seuss\u2019"])
def test_a_name_counts_once_a_game_however_it_is_typed(again):
    game = dealt()
    match(game, "ab", Shout(ANN, "Dr. Seuss"))
    with pytest.raises(Refused, match="repeat"):
        match(game, "cd", Shout(BO, again))
    assert shown(game, game.table) == "cd"


def test_typing_a_name_is_optional_and_names_in_any_script_differ():
    game = dealt()
    for words, name in zip(["ab", "cd", "ef", "gh"], ["", "", "孔子", "老子"], strict=True):
        match(game, words, Shout(ANN, name))
    assert shown(game, game.piles[ANN]) == "abcdefgh"


def test_in_the_challenge_a_partial_match_takes_only_its_own_cards():
    game = dealt(orange="b*fh", stumped=1, challenge=True)
    match(game, "ab")
    assert (shown(game, game.piles[ANN]), shown(game, game.table)) == ("ab", "c*ef")


def test_in_the_challenge_a_match_of_all_the_word_cards_takes_the_buffalo():
    game = dealt(orange="b*fh", stumped=1, challenge=True)
    match(game, "abc")
    assert shown(game, game.piles[ANN]) == "abc*"


def test_among_three_cards_a_buffalo_is_no_challenge():
    game = dealt(orange="b*fh", stumped=2, challenge=True)
    match(game, "abc")
    assert not game.challenged()
    match(game, "ef", Shout(BO))
    assert shown(game, game.piles[BO]) == "*ef"


def test_a_real_person_beats_a_fictional_one_whose_name_is_not_used_up():
    game = dealt()
    assert match(game, "ab", Shout(ANN, "Zorro", False), Shout(BO, "Pelé", True)) == [BO]
    assert [len(pile) for pile in game.piles] == [0, 2, 0]
    game.check_fresh("Zorro")
    with pytest.raises(Refused, match="repeat"):
        game.check_fresh("Pelé")


@pytest.mark.parametrize("real", [True, False])
def test_two_of_a_kind_split_the_cards_and_an_odd_one_is_set_aside(real):
    game = dealt(stumped=2)
    match(game, "abcde", Shout(ANN, real=real), Shout(CY, real=real))
    assert ([len(pile) for pile in game.piles], len(game.aside)) == ([2, 0, 2], 1)


def test_nobody_splits_with_themselves():
    with pytest.raises(Refused, match="same_shouter"):
        match(dealt(), "ab", Shout(ANN), Shout(ANN))


def test_the_last_flip_is_played_out_and_most_cards_wins():
    game = dealt("ace", "bdf", stumped=2)
    match(game, "ab")
    assert (game.left(), game.winners()) == (0, [])
    match(game, "cde", Shout(BO))
    assert game.winners() == [BO]
    with pytest.raises(Refused, match="over"):
        game.stumped()


def test_when_the_time_runs_out_no_more_is_flipped_and_a_tie_is_shared():
    game = dealt()
    match(game, "ab")
    game.time_up()
    assert not game.over
    match(game, "cd", Shout(CY))
    assert (game.left(), game.winners()) == (2, [ANN, CY])


def test_being_stumped_by_the_last_flip_ends_the_game():
    assert dealt(stumped=4).over


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.integers(2, 8), st.integers(50, 200), st.booleans(), st.randoms(use_true_random=True))
def test_every_card_is_always_in_exactly_one_place(players, size, challenge, chance):
    random.seed(chance.random())
    game = Buffalo(list("abcdefgh"[:players]), deal(size), challenge)
    while not game.over:
        words = game.words()
        assert len(words) >= 2
        if chance.random() < 0.4:
            game.stumped()
        else:
            who = chance.sample(range(players), chance.choice([1, 1, 2]))
            shouts = [Shout(player, real=chance.random() < 0.5) for player in who]
            game.match(chance.sample(words, chance.randint(2, len(words))), shouts)
        if chance.random() < 0.003:
            game.time_up()
        placed = game.table + game.aside + [card for pile in game.piles for card in pile]
        assert sorted(placed) == list(range(2 * (size - game.left())))
    assert game.last_flip()
    assert {len(game.piles[player]) for player in game.winners()} == {max(map(len, game.piles))}
