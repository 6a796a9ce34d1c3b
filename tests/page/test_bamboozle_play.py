"""How a game follows the firmware's timers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def test_each_moment_of_a_round_says_whose_turn_it_is(bamboozle):
    phone, titles = bamboozle, []
    phone.do("settings", teams=["Owls", "Bats"])
    for act in [
        lambda: None,
        lambda: phone.do("shake"),
        lambda: phone.press("orange", 2),
        lambda: phone.press("purple", 18),
        lambda: phone.press("orange", 12),
        lambda: phone.press("purple", 2),
        lambda: phone.press("orange", 19),
        lambda: phone.wait(1),
        lambda: phone.do("score", guessed=3),
        lambda: phone.press("purple", 30),
        lambda: phone.do("score", guessed=1),
    ]:
        act()
        titles.append(phone.view["title"])
    assert titles == [
        "Shake the letters to begin",
        "On three, both teams press",
        "Bats: press to start",
        "Write five words, fast!",
        "Bats: keep writing",
        "Swap lists. Who guesses first?",
        "Bats: guess the words!",
        "Score Bats' turn",
        "Owls: now you guess",
        "Score Owls' turn",
        "Shake for new letters",
    ]
    assert (phone.totals, phone.digits) == ([3, 7], "00 00")
    phone.write()
    assert phone.view["title"] == "Owls: you guess first"
    assert phone.captions == ["", "Start Owls' turn"]


def test_the_timers_wait_for_the_letters(bamboozle):
    assert bamboozle.press("both", 5) == "Shake the letters first."
    assert bamboozle.digits == "00 00"


def test_a_hold_shows_what_it_will_do_and_how_far_it_has_come(new_phone):
    phone = new_phone(timer_only=True)
    phone.do("button", buttons=3, down=True)
    holds = [tuple(phone.wait(seconds)["unit"]["hold"].values()) for seconds in (1, 2)]
    assert holds == [
        ("Keep holding to reset", 1000, 2000),
        ("Keep holding for the Buffalo clock", 3000, 5000),
    ]


def test_missing_words_go_to_the_guessers_and_limit_what_can_be_guessed(bamboozle):
    bamboozle.write()
    bamboozle.press("purple", 30)
    bamboozle.do("missing", words=2)
    assert bamboozle.view["scoring"]["awards"][::3] == [
        "Orange +2, Purple +3",
        "Orange +5, Purple +0",
    ]
    assert "from 0 to 3" in bamboozle.do("score", guessed=4)["refused"]
    bamboozle.do("score", guessed=1)
    assert bamboozle.totals == [3, 2]


def test_a_false_start_is_no_turn(bamboozle):
    bamboozle.write()
    bamboozle.press("orange", 3)
    bamboozle.press("purple", 30)
    assert bamboozle.view["title"] == "Score Orange's turn"
    bamboozle.do("score", guessed=5)
    assert (bamboozle.view["title"], bamboozle.digits) == ("Purple: now you guess", "20 00")


def test_turns_that_nobody_stopped_to_score_are_scored_afterwards_in_order(bamboozle):
    bamboozle.write()
    bamboozle.press("purple", 10)
    bamboozle.press("orange", 10)
    assert bamboozle.view["title"] == "Purple: guess the words!"
    bamboozle.press("orange")  # the firmware resets the round
    assert bamboozle.view["title"] == "Score Orange's turn"
    bamboozle.do("score", guessed=5)
    assert bamboozle.view["title"] == "Score Purple's turn"


def test_a_round_can_end_although_one_team_never_started(bamboozle):
    bamboozle.do("shake")
    bamboozle.press("orange", 9)
    bamboozle.press("orange", 2)
    bamboozle.press("orange", 9)
    assert bamboozle.view["title"] == "Score Purple's turn"
    bamboozle.do("score", guessed=2)
    bamboozle.do("score", guessed=0)
    assert bamboozle.view["label"] == "Round 2"


def test_resetting_the_timers_never_changes_the_score_and_strands_nobody(bamboozle):
    bamboozle.write()
    letters = bamboozle.view["letters"]
    bamboozle.press("orange", 21)
    bamboozle.do("score", guessed=4)
    bamboozle.press("orange", 2, held_s=2.1)
    assert (bamboozle.digits, bamboozle.totals) == ("00 00", [1, 4])
    assert (bamboozle.view["letters"], bamboozle.view["offer"]) == (letters, "Score Orange's turn")
    bamboozle.do("undo")
    assert bamboozle.digits == "00 30"
    bamboozle.do("reset")
    bamboozle.do("end_turn")
    bamboozle.do("score", guessed=5)
    assert (bamboozle.view["label"], bamboozle.totals) == ("Round 2", [6, 4])


def test_scoring_waits_until_the_finger_is_lifted(bamboozle):
    bamboozle.write()
    bamboozle.press("orange", 10)
    assert bamboozle.do("button", buttons=1, down=True)["view"]["step"] == "timer"
    assert bamboozle.do("button", buttons=1, down=False)["view"]["step"] == "score"


def test_a_pause_loses_no_time_and_takes_no_press(bamboozle):
    bamboozle.do("shake")
    bamboozle.press("both", 7.9)
    assert bamboozle.do("pause", paused=True)["due"] is None
    bamboozle.press("orange", 3600)
    bamboozle.reload(3600)
    bamboozle.do("pause", paused=False)
    bamboozle.wait(0.099)
    assert bamboozle.digits == "07 07"
    bamboozle.wait(0.001)
    assert bamboozle.digits == "08 08"


def test_undoing_a_stop_while_the_other_team_writes_is_as_if_it_never_happened(bamboozle):
    bamboozle.do("shake")
    bamboozle.press("both", 10)
    bamboozle.press("orange", 6)
    assert bamboozle.digits == "10 16"
    bamboozle.do("undo")
    bamboozle.wait(1)
    assert bamboozle.digits == "17 17"


def test_undoing_the_stop_of_a_count_down_goes_on_from_that_moment(bamboozle):
    bamboozle.write()
    bamboozle.press("orange", 8.7)
    bamboozle.press("orange", 60)
    bamboozle.do("undo")
    assert (bamboozle.view["title"], bamboozle.digits) == ("Purple: guess the words!", "12 30")
    bamboozle.wait(0.3)
    assert bamboozle.digits == "11 30"


def test_undo_takes_back_a_win_and_a_new_game_asks_only_before_the_end(bamboozle):
    bamboozle.do("settings", holes=10)
    bamboozle.write()
    assert bamboozle.do("new", game="bamboozle")["ask"]
    for button, guessed in [("orange", 5), ("purple", 0)]:
        bamboozle.press(button, 31)
        bamboozle.do("score", guessed=guessed)
    assert bamboozle.view["title"] == "Victory for Purple!"
    bamboozle.do("undo")
    assert (bamboozle.view["title"], bamboozle.totals) == ("Score Orange's turn", [0, 5])
    bamboozle.do("score", guessed=0)
    assert "ask" not in bamboozle.do("new", game="bamboozle")
    assert bamboozle.totals == [0, 0]


def test_a_tie_says_so(bamboozle):
    bamboozle.do("settings", holes=10)
    for _ in range(2):
        bamboozle.write()
        for button in ("orange", "purple"):
            bamboozle.press(button, 31)
            bamboozle.do("score", guessed=3)
    assert (bamboozle.view["title"], bamboozle.totals) == ("A tie! Play it off", [10, 10])


def test_a_new_writing_time_applies_from_the_next_start(bamboozle):
    bamboozle.do("shake")
    bamboozle.do("settings", writing_s=15)
    bamboozle.press("both", 5)
    bamboozle.do("settings", writing_s=60)
    bamboozle.wait(90)
    assert bamboozle.digits == "15 15"


def test_a_unit_that_dozed_off_wakes_with_its_round(bamboozle):
    bamboozle.write()
    bamboozle.wait(1801)
    assert (bamboozle.captions, bamboozle.digits) == (["Wake", ""], " ")
    bamboozle.press("orange", 2)
    assert (bamboozle.view["title"], bamboozle.digits) == (
        "Swap lists. Who guesses first?",
        "20 30",
    )


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"teams": ["Us", " us"]}, "different names"),
        ({"teams": ["Purple", ""]}, "different names"),
        ({"teams": ["x" * 17, ""]}, "up to 16"),
        ({"holes": 61}, "10 to 60"),
        ({"writing_s": 9}, "10 to 99"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(bamboozle, change, why):
    before = bamboozle.reply["settings"]
    assert why in bamboozle.do("settings", muted=True, **change)["refused"]
    assert bamboozle.reply["settings"] == before


def test_a_name_cannot_turn_a_sentence_backwards(bamboozle):
    reply = bamboozle.do("settings", teams=["\u202e<b>\tOwls ", ""])
    assert reply["settings"]["teams"] == ["<b> Owls", "Purple"]


@settings(derandomize=True, max_examples=15, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_whatever_is_pressed_a_reload_changes_nothing_and_the_game_can_be_won(new_phone, chance):
    phone = new_phone()
    phone.do("new", game="bamboozle", holes=10)
    for _ in range(40):
        phone.fumble(chance)
        assert sum(phone.totals) == 5 * phone.view["turn"]
        copy = new_phone(phone.saved, wall=phone.wall)
        assert "notice" not in copy.reply
        assert copy.totals == phone.totals
        if not phone.reply["unit"]["asleep"]:  # a reload wakes it, and ends an alarm's flashing
            assert copy.view == phone.view
            assert copy.digits == phone.digits or "" in phone.digits.split(" ")
    # From here the players do only what the screen says.
    phone.do("pause", paused=False)
    for _ in range(60):
        view = phone.wait(2)["view"]
        if view["step"] == "shake" or "offer" in view:
            phone.do("end_turn" if "offer" in view else "shake")
        elif view["step"] == "score":
            phone.do("score", guessed=5 * view["side"])
        elif view["step"] == "timer":
            phone.press("orange" if view["captions"][0] else "purple", 6)
    assert phone.view["step"] == "won"
