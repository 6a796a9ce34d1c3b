"""The finer points of a round of Bamboozle. tests/scenarios has the table of presses."""

import pytest

from tabletop import on_leds_and_lcds

pytestmark = on_leds_and_lcds
LIT, DARK = True, False


@pytest.mark.parametrize("button", ["orange", "purple"])
@pytest.mark.parametrize(("stop_at", "shown"), [(5.998, "04"), (6.002, "05")])
def test_the_time_is_that_of_the_first_closure(table, button, stop_at, shown):
    table.press(1, button)
    table.press(stop_at, button)
    assert shown in table.shown(9)
    assert max(readout.text for _, pair in table.changes for readout in pair) == shown


def test_a_count_down_runs_from_its_own_time_for_exactly_that_long(table):
    table.write(12, 20)
    table.press(30, "purple")
    shown = [table.shown(at) for at in (30.99, 31.1, 49.99, 50.1)]
    assert shown == ["12 20", "12 19", "12 01", "12 00"]


def test_a_timer_that_runs_out_flashes_three_times(table):
    table.write(3, 20)
    table.press(30, "orange")
    shown = [table.shown(33.25 + step / 2) for step in range(9)]
    assert shown == ["00 20", "__ 20"] * 3 + ["00 20"] * 3


def test_a_count_down_ended_by_a_press_freezes_without_flashing(table):
    table.write(12, 20)
    table.press(30, "purple")
    table.press(37.5, "purple")
    assert {table.shown(37.7 + step / 4) for step in range(16)} == {"12 13"}


def test_a_team_that_never_started_is_done(table):
    table.press(1, "orange")
    table.press(11.5, "orange")
    table.press(13, "orange")
    table.press(14.5, "purple")
    assert table.shown(17.5) == "06 00"


@pytest.mark.parametrize("button", ["orange", "purple"])
@pytest.mark.parametrize("at", [46, 60], ids=["still counting", "both done"])
def test_either_button_resets_at_the_end_of_a_round(table, button, at):
    table.write(12, 20)
    table.press(30, "purple")
    table.press(40, "orange")
    table.press(at, button)
    table.press(at + 2, "purple")
    assert table.shown(at + 5.5) == "00 03"


@pytest.mark.parametrize(("at", "shown"), [(34.99, "12 20"), (35.01, "12 15")])
def test_its_own_button_undoes_a_false_start_for_5_s(table, at, shown):
    table.write(12, 20)
    table.press(30, "purple")
    table.press(at, "purple")
    assert table.shown(40) == shown


def test_a_done_timer_neither_resets_nor_revives_during_a_false_start(table):
    table.write(12, 20)
    table.press(30, "purple")
    table.press(40, "orange")
    table.press(42, "purple")
    assert table.shown(42.5) == "10 10"
    table.press(44, "orange")
    table.press(46, "purple")
    assert table.shown(48) == "12 10"


@pytest.mark.parametrize(("seconds", "shown"), [(1.99, "09 13"), (2, "00 00")])
def test_a_hold_needs_2_s(table, seconds, shown):
    table.press(1, "both")
    table.press(10.5, "orange", seconds)
    assert table.shown(14.5) == shown


def test_a_hold_fires_once(table):
    table.down(1, "orange")
    table.press(4, "purple")
    assert table.shown(12.5) == "00 08"


def test_each_button_has_a_hold_of_its_own(table):
    table.down(1, "orange")
    table.down(2.5, "purple")
    table.up(3.1, "orange")
    table.press(3.3, "orange")
    assert table.shown(4.4) == "01 00"
    assert table.shown(5.6) == "00 00"


def test_a_finished_round_blinks_both_colons_until_it_is_reset(table):
    table.press(1, "orange")
    table.press(3.5, "orange")
    table.press(5, "orange")
    assert [table.colons(11.5 + s) for s in range(4)] == [(LIT, LIT), (DARK, DARK)] * 2
    table.press(15, "purple")
    assert {table.colons(15.5 + s) for s in range(4)} == {(LIT, LIT)}


def test_a_late_tick_costs_no_time(table):
    table.press(1, "orange")
    table.at(2.5)
    table.chip.now_us += 3e6  # the chip does nothing at all for 3 s
    assert table.shown(5.6) == "04 00"
    assert table.shown(6.1) == "05 00"
