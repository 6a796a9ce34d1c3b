import random
import re
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bamboozle_page.rules.bamboozle import Bamboozle, award
from bamboozle_page.rules.checks import Refused
from bamboozle_page.rules.letters import CUBES, roll

ORANGE, PURPLE = 0, 1


def played(*rounds, holes=10):
    """Each round is the words that Orange guessed and the words that Purple guessed."""
    game = Bamboozle(holes)
    for guessed in rounds:
        game.shake("CAB_S")
        first = game.next_guessers() or ORANGE
        for team in (first, 1 - first):
            game.score(team, guessed[team])
    return game


@pytest.fixture(scope="module")
def shakes():
    random.seed(1)
    return [roll() for _ in range(10_000)]


def test_a_shake_shows_a_face_of_each_of_five_different_cubes(shakes):
    for letters in shakes[:100]:
        assert len(letters) == 5
        assert any(all(map(str.__contains__, cubes, letters)) for cubes in permutations(CUBES, 5))


def test_a_shake_spells_no_word_with_a_consonant_after_its_vowel(shakes):
    assert [shake for shake in shakes if re.search("[AEIOUY_][^AEIOUY_]", shake)] == []


def test_every_face_comes_up_as_often_as_the_cubes_have_it(shakes):
    seen = Counter("".join(shakes))
    for letter, faces in Counter("".join(CUBES)).items():
        assert seen[letter] / 50_000 == pytest.approx(faces / 60, rel=0.12)


def test_a_blank_shows_in_23_percent_of_rounds_and_a_repeated_letter_in_27(shakes):
    letters = [shake.replace("_", "") for shake in shakes]
    assert sum(len(s) < 5 for s in letters) / 100 == pytest.approx(23, abs=1.5)
    assert sum(len(set(s)) < len(s) for s in letters) / 100 == pytest.approx(27, abs=1.5)


def test_a_round_begins_with_a_shake():
    with pytest.raises(Refused, match="no_letters"):
        played((3, 3)).score(ORANGE, 1)


def test_both_teams_have_the_same_letters():
    game = Bamboozle()
    game.shake("CAB_S")
    game.score(ORANGE, 2)
    with pytest.raises(Refused, match="round_unfinished"):
        game.shake("DDDMM")
    assert game.letters == "CAB_S"


@pytest.mark.parametrize("first", [ORANGE, PURPLE])
def test_the_teams_choose_who_goes_first_and_then_alternate(first):
    game, order = Bamboozle(), []
    assert game.next_guessers() is None
    for _ in range(3):
        game.shake("CAB_S")
        for _ in range(2):
            order.append(game.next_guessers() if order else first)
            game.score(order[-1], 2)
    assert order == [first, 1 - first, 1 - first, first, first, 1 - first]


def test_if_the_other_team_goes_first_after_all_the_order_follows():
    game = played((3, 3), holes=30)
    assert game.next_guessers() == PURPLE
    game.shake("CAB_S")
    game.score(ORANGE, 1)
    game.score(PURPLE, 1)
    assert game.next_guessers() == PURPLE


def test_a_team_has_one_turn_in_a_round():
    game = Bamboozle()
    game.shake("CAB_S")
    game.score(PURPLE, 5)
    with pytest.raises(Refused, match="had_turn"):
        game.score(PURPLE, 5)


@pytest.mark.parametrize("words", [(6, 0), (4, 2), (-1, 0), (0, 6), (1.0, 0), ("1", 0), (True, 0)])
def test_a_list_has_five_places(words):
    with pytest.raises(Refused):
        award(*words)


def test_the_game_ends_only_after_both_turns_of_a_round():
    game = played((5, 3))
    game.shake("CAB_S")
    game.score(PURPLE, 0)
    assert (game.totals(), game.winner()) == ([12, 3], None)
    game.score(ORANGE, 0)
    assert (game.totals(), game.winner()) == ([12, 8], ORANGE)
    with pytest.raises(Refused, match="over"):
        game.shake("CAB_S")


def test_the_last_hole_is_enough_and_the_one_before_is_not():
    assert played((0, 5)).winner() == PURPLE
    assert played((1, 5)).winner() is None


def test_a_peg_goes_round_again_and_totals_decide():
    game = played((3, 3), (4, 2))
    assert (game.peg(ORANGE), game.peg(PURPLE), game.winner()) == ((1, 2), (0, 8), ORANGE)
    assert (played((5, 0)).peg(ORANGE), played((5, 0)).peg(PURPLE)) == ((0, 10), (0, 0))


def test_a_tie_is_played_off_in_whole_rounds_that_go_on_alternating():
    assert played((3, 3), (2, 2)).winner() is None
    game = played((3, 3), (2, 2), (1, 1))
    assert (game.winner(), game.next_guessers()) == (None, PURPLE)
    game.shake("CAB_S")
    game.score(PURPLE, 5)
    assert game.winner() is None
    game.score(ORANGE, 4)
    assert game.winner() == PURPLE


def test_the_track_has_30_holes_or_from_10_to_60():
    assert [Bamboozle().holes, Bamboozle(10).holes, Bamboozle(60).holes] == [30, 10, 60]
    for holes in (9, 61):
        with pytest.raises(Refused, match="holes"):
            Bamboozle(holes)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(10, 60), st.randoms(use_true_random=True))
def test_any_game_gives_ten_holes_a_round_and_ends_with_the_leader(holes, chance):
    game = Bamboozle(holes)
    while game.winner() is None:
        assert max(game.totals()) < holes or len(set(game.totals())) == 1
        game.shake(roll())
        for team in chance.sample([ORANGE, PURPLE], 2):
            assert game.winner() is None
            missing = chance.choice([0, 0, 0, 1, 5])
            game.score(team, chance.randint(0, 5 - missing), missing)
        orange, purple = game.totals()
        assert orange + purple == 10 * (game.round() - 1)
        assert (orange - purple) % 2 == 0
        laps, hole = game.peg(ORANGE)
        assert laps * holes + hole == orange
        assert 0 <= hole <= holes
    assert game.totals()[game.winner()] == max(game.totals()) >= holes
