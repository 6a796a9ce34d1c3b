"""Bounce, jolts, and the presses that are ignored."""

import pytest


def edges(table, start, button, offsets_ms):
    for index, offset in enumerate(offsets_ms):
        (table.up if index % 2 else table.down)(start + offset / 1000, button)


def test_presses_in_the_same_millisecond_act_orange_first(table):
    table.write(12, 20)
    table.down(30, "purple")
    table.down(30, "orange")
    table.up(30.1, "both")
    assert table.shown(32.5) == "12 18"


def test_a_closure_under_2_ms_is_a_jolt(table):
    for step in range(100):
        table.press(1 + step * 0.10137, "orange", 0.00199)
    assert table.shown(14) == "00 00"


def test_a_jolt_whose_end_is_stamped_late_is_still_a_jolt(table):
    for step in range(20):
        table.press(1 + step * 0.10105, "orange", 0.00199)
        table.chip.now_us += 600  # interrupts are held off, as while the clocks restart
    assert table.shown(6) == "00 00"


def test_20_ms_of_bounce_is_one_press_from_its_first_closure(table):
    table.press(1, "orange")
    edges(table, 5.995, "orange", [0, 0.5, 6, 6.5, 13, 13.5, 20, 200, 203, 204, 219, 220])
    assert table.shown(9) == "04 00"


@pytest.mark.parametrize(("open_ms", "shown"), [(19.9, "00 00"), (40, "02 00")])
def test_only_a_long_opening_ends_a_hold(table, open_ms, shown):
    edges(table, 1, "orange", [0, 500, 500 + open_ms, 2300])
    assert table.shown(3.4) == shown


def test_a_hold_that_falls_due_in_a_flicker_still_fires(table):
    edges(table, 1, "orange", [0, 1990, 2008, 2300])
    assert table.shown(3.5) == "00 00"


@pytest.mark.parametrize(("gap", "shown"), [(0.99, "04 00"), (1.01, "01 00")])
def test_a_press_guards_its_button_for_1_s(table, gap, shown):
    table.press(1, "orange")
    table.press(1 + gap, "orange")
    assert table.shown(5.5) == shown


def test_a_press_with_no_effect_guards_nothing(table):
    table.press(1, "both")
    table.press(11.5, "orange")
    table.press(13, "orange")
    table.press(13.2, "purple")
    table.press(13.4, "orange")
    assert table.shown(15.6) == "08 12"


@pytest.mark.parametrize(("at", "shown"), [(100.99, "99 00"), (101.01, "97 00")])
def test_stopping_at_99_guards_that_button_for_1_s(table, at, shown):
    table.press(1, "orange")
    table.press(at, "orange")
    assert table.shown(103.5) == shown


@pytest.mark.parametrize(("at", "shown"), [(43.99, "00 10"), (44.01, "00 00")])
def test_reaching_zero_guards_that_button_for_1_s(table, at, shown):
    table.write(3, 20)
    table.press(30, "purple")
    table.press(40, "orange")
    table.press(at, "orange")
    assert table.shown(47) == shown


@pytest.mark.parametrize(("gap", "shown"), [(0.99, "00 00"), (1.01, "02 00")])
def test_a_reset_guards_both_buttons_for_1_s(table, gap, shown):
    table.press(1, "orange")
    table.press(3.5, "orange")
    table.press(5, "orange")
    table.press(12, "purple")
    table.press(12 + gap, "orange")
    assert table.shown(15.5) == shown


@pytest.mark.parametrize(("gap", "shown"), [(0.14, "04 00"), (0.16, "01 00")])
def test_a_release_guards_its_button_for_150_ms(table, gap, shown):
    table.press(1, "orange", 1.5)
    table.press(2.5 + gap, "orange")
    assert table.shown(5.5) == shown


def test_an_ignored_press_can_become_a_hold(table):
    table.press(1, "both")
    table.press(1.5, "orange", 2.1)
    assert table.shown(5) == "00 00"


def test_a_hold_starts_no_guard(table):
    table.down(1, "orange")
    table.press(3.1, "purple")
    assert table.shown(5.5) == "00 02"


def test_a_hold_ends_no_guard(table):
    table.down(1, "orange")
    table.press(2.7, "purple")
    table.press(3.2, "purple")
    assert table.shown(5.5) == "00 00"


def test_no_tap_is_lost_or_late_around_a_redraw_or_the_entry_to_sleep(table):
    """Purple taps at each 0.05 ms, then each 0.4 ms, after orange's next second falls due."""
    offsets_s = [step * 0.00005 for step in range(20)] + [step * 0.0004 for step in range(3, 30)]
    for step, offset in enumerate(offsets_s):
        start = 1 + 5 * step
        table.press(start, "orange")
        table.press(start + 1 + offset, "purple", 0.01)
        assert table.colons(start + 1.1 + offset) == (False, False)
        table.press(start + 1.5, "orange", 2.1)


def test_a_press_microseconds_before_lightsleep_does_not_wait_for_the_next_wake(make_table):
    twin = make_table("pico-lcd")
    while twin.at(max(3.4, twin.rig.now)).processor.in_lightsleep:
        twin.rig.run(0.001)
    while not twin.chip.in_lightsleep:
        twin.rig.run(0.000001)
    for early_us in range(1, 20, 2):
        table = make_table("pico-lcd")
        table.press(twin.rig.now - early_us / 1e6, "orange", 0.02)
        assert table.colons(table.rig.now) == (False, True), early_us


def test_short_closures_add_up_to_a_press_however_late_the_main_loop_comes(make_table, sabotage):
    sabotage(
        "supervisor", "due = device.step()", "due = device.step(); __import__('time').sleep_ms(9)"
    )
    table = make_table("pico-lcd")
    for late_us in range(0, 1000, 125):
        start = table.rig.now + 1.5 + late_us / 1e6
        edges(table, start, "orange", [0, 1.9, 3, 4.9, 6, 7.9])
        assert table.colons(start + 0.1) == (False, True), late_us
        table.press(start + 1.2, "purple", 2.1)
