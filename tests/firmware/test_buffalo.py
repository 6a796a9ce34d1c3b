"""The Buffalo game clock."""

import pytest

from tabletop import on_leds_and_lcds

pytestmark = on_leds_and_lcds


@pytest.fixture
def set_up(table):
    """A unit that opened set-up at 6 s."""
    table.press(1, "both", 5.1)
    return table


@pytest.mark.parametrize(("apart", "shown"), [(0, "20 00"), (0.99, "20 00"), (1.02, "00 00")])
def test_both_buttons_must_go_down_within_1_s(table, apart, shown):
    table.down(1, "purple")
    table.down(1 + apart, "orange")
    assert table.shown(5.95 + apart) == "00 00"
    assert table.shown(6.1 + apart) == shown


@pytest.mark.parametrize(("seconds", "shown"), [(4.99, "00 00"), (5, "20 00")])
def test_both_buttons_must_stay_down_for_5_s(table, seconds, shown):
    table.down(1, "both")
    table.up(1 + seconds, "purple")
    assert table.shown(7) == shown


def test_orange_steps_through_every_length_with_its_cards(set_up):
    cards = [60, 70, 80, 95, 105, 115, 125, 135, 145, 155, 170, 180, 190, 200, 50]
    for step, (minutes, count) in enumerate(zip([*range(25, 95, 5), 20], cards, strict=True)):
        at = 7 + 5 * step
        set_up.press(at, "orange")
        assert set_up.shown(at + 1.9) == f"{minutes} 00"
        assert (
            set_up.shown(at + 2.1) == set_up.shown(at + 3.9) == f"c{count // 100} {count % 100:02}"
        )
        assert set_up.shown(at + 4.1) == f"{minutes} 00"


def test_steps_may_be_quick_and_do_not_delay_the_start(set_up):
    for step in range(3):
        set_up.press(7 + step * 0.25, "orange")
    set_up.press(7.6, "purple")
    assert set_up.shown(8.55) == "35 00"
    assert set_up.shown(8.7) == "34 59"


def test_a_step_is_not_blocked_by_the_press_that_returned_to_set_up(set_up):
    set_up.press(10, "purple")
    set_up.skip(1200)
    set_up.press(20, "purple")
    set_up.press(20.3, "orange")
    set_up.press(20.6, "purple")
    assert set_up.shown(22.2) == "25 00"


def test_chatter_is_no_step(set_up):
    set_up.press(7, "orange")
    set_up.press(7.15, "orange")
    assert set_up.shown(8) == "25 00"


@pytest.mark.parametrize("button", ["orange", "purple"])
def test_the_start_guards_both_buttons_for_1_s(set_up, button):
    set_up.press(10, "purple")
    set_up.press(10.9, button)
    assert set_up.shown(13.5) == "19 57"


def test_pauses_lose_no_fraction_of_a_second_and_there_are_no_false_starts(set_up):
    for step in range(10):
        set_up.press(10 + 4 * step, "purple")
        set_up.press(11.3 + 4 * step, "orange")
    assert set_up.shown(60) == "19 47"
    set_up.press(60, "orange")
    assert set_up.shown(60.97) == "19 47"
    assert set_up.shown(61.1) == "19 46"


def test_at_zero_it_flashes_and_sounds_and_a_press_returns_to_set_up(set_up):
    set_up.press(7, "orange")
    set_up.press(10, "purple")
    set_up.skip(1400)
    assert set_up.shown(109.9) == "00 01"
    assert set_up.shown(110.25) == "00 00"
    set_up.press(110.4, "orange")
    assert [set_up.shown(110.75 + s / 2) for s in range(7)] == ["dark", "00 00"] * 3 + ["00 00"]
    assert set_up.beeps(100, 115) == [107, 108, 109, 110]
    set_up.press(120, "orange")
    assert set_up.shown(121) == "25 00"


def test_a_running_clock_keeps_it_awake_until_30_minutes_after_zero(set_up):
    for step in range(3):
        set_up.press(7 + step, "orange")
    set_up.press(10, "purple")
    set_up.skip(2000)
    assert set_up.shown(50.5) == "01 00"
    set_up.at(120)
    set_up.skip(1700)
    assert set_up.shown(209.9) == "00 00"
    assert set_up.shown(210.2) == "dark"
    set_up.press(4000, "orange")
    set_up.press(4003, "orange")
    assert set_up.shown(4005.5) == "02 00"


def test_a_paused_game_comes_back_after_sleep_to_the_millisecond(set_up):
    set_up.press(10, "purple")
    set_up.press(20.7, "purple")
    set_up.skip(1790)
    assert set_up.shown(1900) == "dark"
    set_up.press(1900, "orange")
    assert set_up.shown(1905) == "19 50"
    set_up.press(1905, "purple")
    assert set_up.shown(1905.29) == "19 50"
    assert set_up.shown(1905.37) == "19 49"


def test_set_up_wakes_as_bamboozle(set_up):
    set_up.skip(1790)
    set_up.press(1900, "orange")
    assert set_up.shown(1902) == "00 00"


def test_a_running_game_carries_on_after_a_hang(set_up):
    set_up.press(10, "purple")
    set_up.at(20.5).hang()
    assert set_up.shown(26) == "19 50"
    assert set_up.shown(30.9) in ("19 45", "19 46")


def test_a_paused_game_survives_a_hang(set_up):
    set_up.press(10, "purple")
    set_up.press(20.5, "purple")
    set_up.at(22).hang()
    set_up.press(35, "purple")
    assert set_up.shown(35.4) == "19 50"
    assert set_up.shown(35.6) == "19 49"


def test_when_time_is_up_the_colons_blink_by_the_second(set_up):
    set_up.press(10, "purple")
    set_up.skip(1190)
    seen = [set_up.colons(at + late)[0] for at in range(30, 36) for late in (0.1, 0.9)]
    assert seen == [True, True, False, False] * 3
