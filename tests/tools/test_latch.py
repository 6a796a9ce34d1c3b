"""The power latch, simulated by ngspice from the parts and nets of its schematic."""

import math
import re
from dataclasses import replace
from functools import cache

import pytest

import spice
from bamboozle_boards import circuit, definition, paths
from bamboozle_sim.latch import Latch
from spice import Trial

pytestmark = pytest.mark.spice

LATCH = circuit.of(definition.load("pico-lcd"))
BUSY_MA, DOZING_MA = 73, 2.5  # the most and the least that a unit takes from two cells
START_S = 0.4  # allowed from power-on, or from a watchdog reset, until HOLD is raised
LOW_V = 0.8  # the most that a pin is sure to read as low
TAP = (0.5, 0.54)
TAPPED = Trial(6, presses=(TAP,), load_ma=BUSY_MA)
ON = replace(TAPPED, seconds=4, holds=((TAP[0] + START_S, 99),))
RELEASED = replace(TAPPED, seconds=7, holds=((TAP[0] + START_S, 1),))
ON_USB = replace(ON, usb=((1, 3),))
USB_ALONE = Trial(3, usb=((1, 99),), knocks=((0.001, 99),))
HOT = Trial(30, cells_v=3.2, celsius=70, threshold_v=0.5)
CORNERS = [
    {"cells_v": cells_v, "threshold_v": threshold_v, "celsius": celsius}
    for cells_v in (2.0, 3.2)
    for threshold_v in (0.5, 0.9)
    for celsius in (0, 35)
]
PICO, PICO_W = {"vbus_ohms": 15.6e3, "leak_ua": 27}, {"vbus_ohms": 20e3, "leak_ua": 68}
picos = pytest.mark.parametrize("pico", [PICO, PICO_W], ids=["pico", "pico-w"])
corners = pytest.mark.parametrize("corner", CORNERS, ids=lambda c: "-".join(map(str, c.values())))


@cache
def run(trial, **changes):
    return spice.run(LATCH, replace(trial, **changes))


def built_with(name, **changes):
    parts = (replace(part, **changes) if part.name == name else part for part in LATCH.parts)
    return replace(LATCH, parts=tuple(parts))


def stays_on(waves):
    return [end for _, end in waves.powered()] == [math.inf]


def seconds_on(waves):
    ((start, end),) = waves.powered()
    return end - start


def seconds_after_release(waves):
    ((_, end),) = waves.powered()
    return end - RELEASED.holds[0][1]


def cell_ua(waves):
    return waves.cell_amps[-1] * 1e6


def cell_ua_on_usb(waves):
    return [amps * 1e6 for amps in waves.during(waves.cell_amps, 1.1, 3)]


def pressed_v(waves):
    return max(waves.during(waves.volts["ORANGE"], TAP[0] + 0.02, TAP[1]))


def assert_off(waves):
    assert not waves.powered(), "it started by itself"
    assert cell_ua(waves) < 2, "it drains the cells"


def assert_usb_spares_the_cells(waves):
    assert min(cell_ua_on_usb(waves)) > 0, "USB charges the cells"
    assert max(cell_ua_on_usb(waves)) < 20


@corners
def test_fitting_the_cells_leaves_it_off_even_if_they_rattle(corner):
    assert_off(run(Trial(5, knocks=((0.011, 0.02), (0.03, 0.5))), **corner))


@corners
def test_a_tap_lasts_twice_as_long_as_the_firmware_needs_and_then_ends(corner):
    assert 2 * START_S < seconds_on(run(TAPPED, **corner)) < 5


def test_a_tap_is_enough_with_a_capacitor_that_has_lost_two_fifths_of_its_value():
    worst = replace(TAPPED, cells_v=2.0, threshold_v=0.9, celsius=0)
    assert seconds_on(spice.run(built_with("C1", value="6 µF"), worst)) > START_S


@corners
def test_hold_keeps_it_on_through_a_watchdog_reboot(corner):
    holds = ((TAP[0] + START_S, 2), (2 + START_S, 99))
    assert stays_on(run(ON, seconds=8, holds=holds, **corner))


@corners
def test_the_pico_reads_a_press_and_does_not_take_hold_for_one(corner):
    waves = run(ON, **corner)
    assert pressed_v(waves) < LOW_V
    assert min(waves.during(waves.volts["ORANGE"], 1, 4)) > 3


@corners
def test_the_power_goes_within_5_s_of_hold_falling_and_the_drain_ends(corner):
    waves = run(RELEASED, seconds=20, load_ma=DOZING_MA, **corner)
    assert START_S < seconds_after_release(waves) < 5
    assert cell_ua(waves) < 2


def test_a_press_before_the_power_has_gone_keeps_it():
    presses, holds = (TAP, (1.9, 1.94)), (*RELEASED.holds, (1.9 + START_S, 99))
    assert stays_on(run(RELEASED, presses=presses, holds=holds, cells_v=2.0, threshold_v=0.9))


def test_a_jammed_button_holds_it_on():
    assert stays_on(run(Trial(20, presses=((0.5, 99),))))


@picos
@pytest.mark.parametrize("cells_v", [2.0, 3.2])
def test_usb_comes_and_goes_without_a_gap_and_never_charges_the_cells(cells_v, pico):
    waves = run(ON_USB, cells_v=cells_v, threshold_v=0.9, **pico)
    assert stays_on(waves)
    assert_usb_spares_the_cells(waves)
    assert waves.volts["VSYS"][-1] > cells_v - 0.1


def test_vsys_tells_a_pico_w_whether_usb_is_in():
    waves = run(ON_USB, cells_v=3.6)
    assert min(waves.during(waves.volts["VSYS"], 1.01, 3)) > 3.8
    assert max(waves.during(waves.volts["VSYS"], 3.01, 4)) < 3.8


def test_usb_starts_it_and_leaves_mid_empty():
    waves = run(USB_ALONE)
    assert stays_on(waves)
    assert max(waves.volts["MID"]) < 1


def test_it_stays_off_at_70_degrees():
    assert_off(run(HOT))


@pytest.mark.parametrize(("load_ma", "gap_s"), [(5, 0.05), (BUSY_MA, 0.004)])
def test_a_knock_is_bridged_on_low_cells(load_ma, gap_s):
    assert stays_on(run(ON, cells_v=2.2, load_ma=load_ma, knocks=((2, 2 + gap_s),)))
    assert not stays_on(run(ON, cells_v=2.2, load_ma=load_ma, knocks=((2, 2 + 2 * gap_s),)))


@picos
@pytest.mark.parametrize(("cells_v", "celsius"), [(2.0, 25), (2.0, 35), (2.2, 45), (3.2, 45)])
def test_the_picos_leak_takes_nothing_off_the_reading_of_the_cells(pico, cells_v, celsius):
    waves = run(ON, cells_v=cells_v, celsius=celsius, threshold_v=0.9, load_ma=5, **pico)
    assert waves.volts["VSYS"][-1] > cells_v - 0.05


@pytest.mark.parametrize(
    ("pico", "cells_v", "celsius", "works"),
    [
        (PICO, 2.0, 25, True),
        (PICO, 2.0, 35, False),
        (PICO_W, 2.8, 25, True),
        (PICO_W, 2.2, 25, False),
        (PICO_W, 2.8, 30, False),
    ],
)
def test_a_unit_built_without_r6_reads_its_cells_until_they_are_low_and_warm(
    pico, cells_v, celsius, works
):
    built = replace(LATCH, parts=tuple(part for part in LATCH.parts if part.name != "R6"))
    trial = replace(ON, cells_v=cells_v, celsius=celsius, threshold_v=0.9, load_ma=5, **pico)
    assert (spice.run(built, trial).volts["VSYS"][-1] > cells_v - 0.05) == works


def test_a_reversed_q2_is_caught():
    nets = LATCH["usb switch"].nets
    wrong = built_with("Q2", nets={**nets, "source": nets["drain"], "drain": nets["source"]})
    with pytest.raises(AssertionError, match="USB charges the cells"):
        assert_usb_spares_the_cells(spice.run(wrong, ON_USB))
    # The guide's check, made before the cells go in, shows it too.
    assert spice.run(wrong, USB_ALONE).volts["MID"][-1] > 3.5


def test_a_bat85_as_d2_is_caught():
    with pytest.raises(AssertionError, match=r"started by itself|drains the cells"):
        assert_off(spice.run(built_with("D2", value="BAT85"), HOT))


def test_a_unit_that_was_built_with_a_bat85_as_d2_works_up_to_40_degrees():
    built = built_with("D2", value="BAT85")
    assert_off(spice.run(built, replace(HOT, celsius=40)))
    assert cell_ua(spice.run(built, replace(HOT, celsius=55))) > 1000
    waves = spice.run(built, replace(RELEASED, cells_v=2.0, threshold_v=0.9))
    assert pressed_v(waves) < LOW_V
    assert START_S < seconds_after_release(waves) < 5


@pytest.mark.parametrize("cells_v", [2.0, 3.2])
def test_the_simulators_latch_is_a_little_harsher_than_the_worst_corner(cells_v):
    def modelled_s(button, hold, driven_s):
        latch = Latch()
        latch.drive(0, cells_v, button, hold)
        latch.drive(driven_s * 1e6, cells_v, button=False, hold=False)
        return latch.next_change_us(driven_s * 1e6) / 1e6

    worst = [corner for corner in CORNERS if corner["cells_v"] == cells_v]
    tap_s = min(seconds_on(run(TAPPED, **corner)) for corner in worst)
    release_s = min(seconds_after_release(run(RELEASED, **corner)) for corner in worst)
    assert 0.75 < modelled_s(True, False, 0.04) / tap_s <= 1
    assert 0.75 < (modelled_s(False, True, 1) - 1) / release_s <= 1


def spread(values):
    values = list(values)
    return [min(values), max(values)]


FIGURES = {
    "A 40 ms tap gives power for": lambda: spread(seconds_on(run(TAPPED, **c)) for c in CORNERS),
    "After HOLD falls, the power goes in": lambda: spread(
        seconds_after_release(run(RELEASED, load_ma=load_ma, **corner))
        for corner in CORNERS
        for load_ma in (BUSY_MA, DOZING_MA)
    ),
    "A press leaves on ORANGE": lambda: spread(pressed_v(run(ON, **c)) for c in CORNERS),
    "On USB, the cells give": lambda: spread(cell_ua_on_usb(run(ON_USB, **c))[-1] for c in CORNERS),
    "Off, at 70 °C, the cells give": lambda: [cell_ua(run(HOT))],
}


@pytest.mark.parametrize("row", FIGURES)
def test_the_guides_figures_are_the_simulated_ones(row):
    guide = (paths.BOARDS / "pico-lcd" / "README.md").read_text(encoding="utf-8")
    (cell,) = re.findall(rf"^\| {row} \|(.*)\|$", guide, re.MULTILINE)
    stated = [float(number) for number in re.findall(r"[\d.]+", cell)]
    assert stated == pytest.approx(FIGURES[row](), rel=0.05)  # it gives two digits


def test_a_simulation_that_fails_is_an_error():
    with pytest.raises(RuntimeError, match="did not finish"):
        spice.run(built_with("D2", value="unknown"), HOT)
