from dataclasses import replace

import pytest

from bamboozle_boards import definition
from bamboozle_boards.displays import SIDES
from bamboozle_sim.rig import ORANGE, PURPLE
from bamboozle_tools import compiler, pairings
from usb_host import PICO, PICO_LCD, UsbHost


def selftest(host, displays=(ORANGE, PURPLE), buttons=(ORANGE, PURPLE)):
    """Answer as somebody looking at the unit would. Returns the exit status and the verdict."""
    rig, tones = host.rig, []
    rig.processor.on_tone = tones.append
    host.plug()
    host.start("selftest")
    if len(rig.displays) == 1:
        host.expect("Does the display show or")
        host.type("y" if rig.shown() == "or PU" else "n")
    for side, colour in enumerate(SIDES if len(rig.displays) == 2 else ()):
        host.expect(f"What does the {colour} team's display show?")
        text = rig.readouts()[side].text
        host.type(text if text in ("or", "PU") else "neither")
    for side in displays:
        host.expect(f"Does the {SIDES[side]} one show 88")
        readout = rig.readouts()[side]
        host.type("y" if readout.text == "88" and readout.colon else "n")
    for side in buttons:
        host.expect(f"Press the {SIDES[side]} button")
        rig.set_button(side, True)
        host.expect("let go")
        rig.set_button(side, False)
    host.expect("Did it beep?")
    host.type("y" if any(tones) else "n")
    status = host.finish()
    assert rig.processor.boots == 2
    return status, host.output.partition("then check:")[2]


@pytest.mark.parametrize("name", ["pico", pytest.param("pico-lcd", marks=pytest.mark.slow)])
def test_a_unit_wired_right_passes_and_is_restarted(micropython, tmp_path, name):
    with UsbHost(micropython, tmp_path, board=definition.load(name)) as host:
        assert selftest(host) == (0, ""), host.output
        assert "4.70 V. That is USB, not the cells" in host.output
        host.until_shown("00 00")


@pytest.mark.slow
def test_a_pico_w_passes_without_powering_its_radio(micropython_w, tmp_path):
    with UsbHost(micropython_w, tmp_path) as host:
        assert selftest(host) == (0, ""), host.output
        assert not [fault for fault in host.rig.faults if "radio" in fault.text]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flashed", "held", "said"),
    [
        ({"address": 0x73}, None, "has a module at 0x70"),
        ({"sda": 1, "scl": 0}, None, "SDA and SCL are swapped"),
        ({}, "scl", "SCL, on GP1 (pin 2), is held low"),
    ],
)
def test_what_is_wrong_on_an_i2c_bus_is_found(micropython, tmp_path, flashed, held, said):
    wired = pairings.load("pico+ht16k33")
    board = replace(wired, display_settings={**wired.display_settings, **flashed})
    with UsbHost(micropython, tmp_path, compiler.compiled_files(board), wired) as host:
        if held:
            host.rig.hold_line(ORANGE, held)
        assert selftest(host, displays=())[0] == 1
        assert said in host.output


def pull_the_cable_part_way(host):
    host.plug()
    host.rig.set_cells(True)
    host.start("selftest")
    host.expect("display show?")
    host.cable.pull()
    host.type("or\npu")
    assert host.finish() == 2
    assert "stopped answering" in host.output


def test_pulling_the_cable_leaves_a_latched_unit_off(micropython, tmp_path):
    with UsbHost(micropython, tmp_path, board=PICO_LCD) as host:
        pull_the_cable_part_way(host)
        host.rig.run(10)
        assert not host.rig.powered


@pytest.mark.slow
@pytest.mark.parametrize("plain", ["micropython", "micropython_w"])
def test_pulling_the_cable_restarts_a_unit_with_no_latch(request, tmp_path, plain):
    with UsbHost(request.getfixturevalue(plain), tmp_path) as host:
        pull_the_cable_part_way(host)
        host.rig.run(3)
        assert (host.rig.processor.boots, host.rig.shown()) == (2, "00 00")


@pytest.mark.slow
def test_a_missing_display_and_a_stuck_button_are_named_with_their_pins(micropython, tmp_path):
    with UsbHost(micropython, tmp_path) as host:
        host.rig.set_plugged(PURPLE, False)
        host.rig.set_button(ORANGE, True)
        status, verdict = selftest(host, displays=[ORANGE], buttons=[PURPLE])
    assert status == 1
    assert "purple display does not answer: CLK to GP4 (pin 6), DIO to GP5 (pin 7)" in verdict
    assert "orange button is stuck down: GP14 (pin 19)" in verdict
    assert verdict.count("\n- ") == 2


@pytest.mark.slow
def test_swapped_displays_and_buttons_are_named(micropython, tmp_path):
    crossed = replace(
        PICO,
        pins={**PICO.pins, "buttons.orange": 15, "buttons.purple": 14},
        display_settings={
            **PICO.display_settings,
            "orange_clk": 4,
            "orange_dio": 5,
            "purple_clk": 2,
            "purple_dio": 3,
        },
    )
    with UsbHost(micropython, tmp_path, compiler.compiled_files(PICO), crossed) as host:
        status, verdict = selftest(host)
    assert status == 1
    assert "displays are swapped. Orange's needs CLK to GP2 (pin 4)" in verdict
    assert "buttons are swapped. Orange goes to GP14 (pin 19)" in verdict
    assert verdict.count("\n- ") == 2


@pytest.mark.slow
def test_ctrl_c_in_the_middle_restarts_the_timer(micropython, tmp_path):
    with UsbHost(micropython, tmp_path) as host:
        host.plug()
        host.start("selftest")
        host.expect("display show?")
        host.interrupt()
        assert host.finish() == 130
        host.until_shown("00 00")
