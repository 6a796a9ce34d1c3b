"""What is particular to the ESP32-C3: its two kinds of sleep, and its own USB."""

import pytest

BOARD = "esp32c3-lcd"
ORANGE_PIN = 5


@pytest.fixture
def unit(make_table):
    return make_table(BOARD)


def awake_share(unit, start, end):
    slept_us = unit.at(start).processor.light_slept_us
    return 1 - (unit.at(end).processor.light_slept_us - slept_us) / ((end - start) * 1e6)


def assert_ctrl_c_gets_in(unit):
    """It stays on USB for a minute, and then stops when asked to."""
    sleeps, boots = unit.chip.lightsleeps, unit.chip.boots
    unit.rig.run(60)
    assert (unit.chip.usb_attached, unit.chip.lightsleeps, unit.chip.boots) == (True, sleeps, boots)
    unit.chip.throw(KeyboardInterrupt())
    unit.rig.run(60)
    assert isinstance(unit.chip.console.errors.pop(), KeyboardInterrupt)
    assert (unit.chip.usb_attached, unit.chip.running, unit.chip.boots) == (True, False, boots)


def test_moved_pins_still_wake_it(make_table, definition):
    moves = ("orange = 5", "orange = 0"), ("purple = 6", "purple = 5"), ("e = 4", "e = 1")
    unit = make_table(definition(BOARD, *moves))
    unit.fall_asleep()
    unit.press(50, "orange")
    assert unit.shown(52) == "12 20"
    unit.skip(1800)
    assert unit.at(60).processor.in_deep_sleep
    unit.rig.set_usb(True)
    assert unit.at(61).processor.running


def test_it_light_sleeps_whether_idle_counting_or_jammed(unit):
    assert awake_share(unit, 3, 30) < 0.002
    unit.press(30, "both")
    assert awake_share(unit, 31, 60) < 0.003
    unit.down(60, "orange")
    assert awake_share(unit, 63, 90) < 0.002


def test_no_line_floats_in_light_sleep(unit):
    board = unit.rig.board
    assert unit.at(2.5).processor.in_lightsleep
    assert [unit.chip.pads[pin].driven for pin in board.display_settings.values()] == [1] * 4
    assert unit.chip.pads[board.piezo].driven == 0


def test_no_sleep_cuts_a_note_short(unit):
    unit.press(1, "orange", 2.1)
    unit.at(4)
    heard = [at for at, tone in unit.tones if tone and at > 2.9]
    silenced = next(at for at, tone in unit.tones if not tone and at > heard[0])
    assert silenced - heard[0] == pytest.approx(0.15, abs=0.003)


@pytest.mark.parametrize("waking_us", [100, 500, 2000])
@pytest.mark.parametrize("held", [None, "orange", "purple"])
def test_jolts_and_taps_are_told_apart_while_the_other_button_is_down(unit, waking_us, held):
    unit.chip.waking_us = waking_us
    tapped, counted = ("orange", "02 00") if held == "purple" else ("purple", "00 02")
    if held:
        unit.down(1, held)
    for step in range(50):
        unit.press(4 + step * 0.10137, tapped, 0.00199)
    assert unit.shown(10) == "00 00"
    unit.press(10, tapped, 0.01)
    assert unit.shown(12.5) == counted


@pytest.mark.parametrize(("open_s", "shown"), [(0.0199, "00 00"), (0.04, "02 00")])
def test_only_a_long_opening_ends_a_hold_while_the_other_button_is_down(unit, open_s, shown):
    unit.down(1, "purple")
    unit.press(4, "orange", 0.5)
    unit.press(4.5 + open_s, "orange", 1.8)
    assert unit.shown(6.4) == shown


def test_a_press_dates_from_a_first_closure_that_is_over_before_the_chip_is_up(unit):
    unit.press(1.2, "orange", 0.0001)
    assert not unit.at(1.21).processor.in_lightsleep  # the rest of the bounce is timed awake
    unit.press(1.215, "orange")
    assert unit.shown(2.197) == "00 00"
    assert unit.shown(2.204) == "01 00"


def test_a_rattle_too_quick_to_wake_for_presses_nothing(unit):
    for step in range(2000):
        unit.press(1 + step * 0.00731, "orange", 0.00002)
    assert unit.shown(20) == "00 00"


def test_no_tap_is_lost_or_late_at_any_moment_of_a_sleep_beginning_or_ending(make_table):
    for step in range(120):
        unit = make_table(BOARD)
        unit.press(0.1, "orange")
        at = 1.098 + step * 0.00004
        unit.press(at, "purple", 0.01)
        assert unit.colons(at + 0.011) == (False, False), step
        assert unit.chip.boots == 1


def test_a_whole_tap_during_a_slow_redraw_does_not_wait_for_the_next_tick(unit):
    unit.press(1, "orange")
    unit.at(1.9)
    unit.run_to_edge(1)
    unit.rig.set_button(1, True)
    unit.rig.run(0.00005)
    unit.chip.now_us += 10_000
    unit.rig.set_button(1, False)
    assert unit.colons(unit.rig.now + 0.01) == (False, False)


@pytest.mark.parametrize("error", [-0.003, 0.003])
def test_a_count_is_out_by_no_more_than_the_rc_oscillator(unit, error):
    unit.at(5).processor.clock_error = error
    unit.press(10, "orange")
    due = 10 + 90 / (1 + error)
    assert (unit.shown(due - 0.02), unit.shown(due + 0.02)) == ("89 00", "90 00")


def test_the_freshest_cells_are_within_the_adcs_range(unit):
    unit.rig.set_battery(3.6)
    parts = unit.chip.interpreter.main_global("parts")
    with unit.chip.paused():
        assert parts.battery.millivolts() == 3600


def test_in_deep_sleep_only_orange_is_pulled_up_and_nothing_is_driven(unit):
    unit.down(1, "purple")
    unit.skip(1790)
    pads = unit.at(20).processor.pads
    assert [pin for pin, pad in pads.items() if pad.pull_up] == [ORANGE_PIN]
    assert [pin for pin, pad in pads.items() if pad.driven is not None] == []
    assert (unit.at(30 * 86400).processor.in_deep_sleep, unit.chip.boots) == (True, 1)


@pytest.mark.parametrize("jammed", [False, True])
def test_it_light_sleeps_again_after_deep_sleep(unit, jammed):
    unit.rig.set_button(0, jammed)
    unit.skip(1790)
    unit.up(100, "orange")
    unit.press(200, "orange")
    assert awake_share(unit, 205, 230) < 0.002
    assert unit.rig.shown() != "dark"


def test_it_light_sleeps_again_after_usb_has_ended_a_jammed_deep_sleep(unit):
    unit.down(1, "orange")
    unit.skip(1790)
    unit.at(100).set_usb(True)
    unit.up(110, "orange")
    unit.press(120, "orange")
    unit.rig.set_usb(False)
    assert awake_share(unit, 130, 140) < 0.002


def test_a_jammed_orange_starts_it_only_every_ten_minutes_and_lights_nothing(unit):
    unit.down(1, "orange")
    unit.at(1802)
    unit.changes.clear()
    assert (unit.at(1802 + 3500).processor.boots, unit.changes) == (6, [])


def test_a_release_that_deep_sleep_misses_is_found_within_ten_minutes(make_table, sabotage):
    sabotage("hal/esp32c3", "orange.init(hold=True)", "pass")
    unit = make_table(BOARD)
    unit.press(1, "orange", 1900)
    unit.press(2000, "orange")
    assert unit.shown(2410) == "dark"
    unit.press(2410, "orange")
    assert unit.shown(2412) == "00 00"


def test_plugging_usb_in_ends_light_sleep_at_once(unit):
    assert not unit.at(3).processor.usb_attached
    unit.rig.set_usb(True)
    assert unit.at(3.002).processor.usb_attached
    assert_ctrl_c_gets_in(unit)


@pytest.mark.parametrize("jammed", [False, True])
def test_plugging_usb_in_ends_deep_sleep_and_the_unit_stays_dark(unit, jammed):
    unit.rig.set_button(0, jammed)
    unit.skip(1790)
    assert unit.at(20).processor.in_deep_sleep
    unit.rig.set_usb(True)
    assert unit.shown(22) == "dark"
    assert_ctrl_c_gets_in(unit)


def test_on_usb_it_only_goes_dark_and_deep_sleeps_once_the_cable_is_out(unit):
    unit.rig.set_usb(True)
    unit.fall_asleep()
    unit.press(50, "orange", 0.04)
    assert (unit.shown(50.1), unit.chip.boots) == ("12 20", 1)
    unit.skip(1800)
    assert (unit.shown(60), unit.chip.usb_attached) == ("dark", True)
    unit.rig.set_usb(False)
    assert unit.at(65).processor.in_deep_sleep


def test_a_host_keeps_it_on_usb_without_the_sense_wire_until_it_has_gone(unit):
    unit.chip.host_attached = True
    unit.rig.set_cells(False)
    unit.rig.set_cells(True)
    assert awake_share(unit, 1, 60) == 1
    unit.chip.host_attached = False
    assert awake_share(unit, 65, 95) < 0.002


@pytest.fixture
def failing(unit):
    """A unit that has given up after three failed starts. Call the result to mend it."""
    sound = dict(unit.chip.sources)
    unit.chip.sources["bamboozle/unit.py"] = "raise OSError"
    unit.rig.hang()
    assert unit.at(60).processor.in_deep_sleep
    yield lambda: unit.chip.sources.update(sound)
    unit.chip.console.errors[:] = [e for e in unit.chip.console.errors if type(e) is not OSError]


def test_usb_reaches_a_unit_that_rests_after_failed_starts(unit, failing):
    unit.rig.set_usb(True)
    unit.at(80)
    assert_ctrl_c_gets_in(unit)


@pytest.mark.parametrize("usb", [False, True])
def test_orange_tries_again_after_failed_starts(unit, failing, usb):
    unit.rig.set_usb(usb)
    unit.at(80)
    failing()
    unit.press(90, "orange", 0.04)
    assert unit.shown(92) == "00 00"


def test_a_resting_unit_deep_sleeps_once_the_cable_is_out(unit, failing):
    unit.rig.set_usb(True)
    unit.at(80).set_usb(False)
    assert unit.at(81).processor.in_deep_sleep


def test_lines_longer_than_a_packet_arrive_without_waiting_for_the_next_tick(unit):
    unit.rig.set_usb(True)
    unit.press(1, "orange", 0.5)
    unit.press(1.8, "both")
    text = unit.at(1.92).processor.console.text
    assert text.endswith("bamboozle: orange counting_up, purple counting_up\n")
