"""The timer on a real Pico W image, whose radio has taken GP24 and shares GP25 and GP29.

The rig counts it a fault if the radio is powered, so each test that finds none shows that too.
"""

import pytest

from bamboozle_sim import boards
from bamboozle_tools import emulator
from bamboozle_tools.bench import measures
from emulated import SHARE, marked_cases
from tabletop import Table, assert_plays, case_id
from usb_host import PICO_LCD, UsbHost

# Weak cells, and a round.
IN_CI = {"pico": ("13",), "pico-lcd": ("04",)}


@pytest.mark.parametrize(("board", "path"), marked_cases(SHARE, IN_CI), ids=case_id)
def test_scenario(micropython_w, board, path):
    assert_plays(emulator.build(board, micropython_w), path)


def test_the_rig_sees_the_radio_powered_when_its_usb_sense_is_read(micropython_w):
    files = {"main.py": b"import machine\nmachine.Pin('WL_GPIO2', machine.Pin.IN)()"}
    with emulator.build(boards.load("pico"), micropython_w, extra=files) as rig:
        rig.set_cells(True)
        while not rig.faults and rig.now < 1:
            rig.run(0.005)
        assert rig.board.controller.name == "pico-w"
        assert "radio was powered" in rig.faults[0].text


@pytest.mark.slow
def test_counting_allocates_nothing(micropython_w):
    assert measures.heap_bytes(measures.Subject("pico-lcd", micropython_w), 5) == 0


def test_usb_keeps_it_out_of_light_sleep_and_hides_weak_cells(micropython_w):
    with emulator.build(boards.load("pico-lcd"), micropython_w) as rig:
        table = Table(rig.start())
        rig.set_battery(2.1)
        table.at(1).set_usb(True)
        table.press(2, "purple", 2.1)
        assert (table.shown(4.5), table.chip.in_light_sleep) == ("00 00", False)
        table.at(5).set_usb(False)
        table.press(6, "purple", 2.1)
        assert (table.shown(8.5), table.chip.in_light_sleep) == ("Lo bA", True)
        assert rig.faults == []


def plug_in_during_light_sleep(unit):
    unit.rig.start().run(0.5)
    assert unit.rig.processor.in_light_sleep
    return unit.plug()


def test_a_cable_plugged_in_during_light_sleep_ends_in_a_working_port(micropython_w, tmp_path):
    with UsbHost(micropython_w, tmp_path, board=PICO_LCD) as unit:
        assert plug_in_during_light_sleep(unit)
        assert (unit.rig.processor.boots, unit.rig.shown()) == (1, "00 00")
        unit.open()
        unit.type("\x03", end="")
        unit.expect(">>> ")
        unit.type("6 * 7", end="\r")
        unit.expect("42")
        assert unit.rig.faults == []


@pytest.mark.slow
def test_the_host_gives_up_on_a_chip_that_does_not_connect_again(micropython_w, sabotage, tmp_path):
    sabotage("hal/rp2", "if on_usb and self._usb_stalled:", "if False:")
    with UsbHost(micropython_w, tmp_path, board=PICO_LCD) as unit:
        assert not plug_in_during_light_sleep(unit)
