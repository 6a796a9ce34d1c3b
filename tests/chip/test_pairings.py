"""Every layout of every display, on every controller: on virtual hardware, and on the RP2040."""

import pytest

from bamboozle_boards import definition
from bamboozle_boards.chips import RP2040
from bamboozle_sim.rig import PURPLE
from bamboozle_tools import emulator, pairings
from tabletop import Table, assert_plays, assert_plays_virtually, case_id, scenario_cases

# The Pico plays every scenario. The others, which are slower to emulate, play a hold, a dropped
# unit, and the menu with a power cut.
SHARE = ("07", "14", "22")
IN_CI = {"pico+max7219": "07", "pico+ht16k33x2": "07"}


def on_rp2040():
    boards = (board for board in pairings.boards().values() if board.controller.chip == RP2040)
    for board, path in scenario_cases(boards):
        if board.controller.name == "pico" or path.name[:2] in SHARE:
            quick = path.name[:2] == IN_CI.get(board.name)
            yield pytest.param(board, path, marks=() if quick else pytest.mark.slow)


def on_virtual_hardware():
    shipped = map(definition.load, definition.names())
    yield from scenario_cases(b.on(other.name) for b in shipped for other in b.controllers[1:])
    for case in scenario_cases(pairings.boards().values()):
        yield pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(("board", "path"), list(on_virtual_hardware()), ids=case_id)
def test_on_virtual_hardware(board, path):
    assert_plays_virtually(board, path)


@pytest.mark.parametrize(("board", "path"), list(on_rp2040()), ids=case_id)
def test_on_the_rp2040(request, board, path):
    image = "micropython_w" if board.controller.name == "pico-w" else "micropython"
    assert_plays(emulator.build(board, request.getfixturevalue(image)), path)


def test_micropython_s_own_i2c_outlasts_a_stuck_line_and_a_reset_in_an_answer(micropython):
    with emulator.build(pairings.load("pico+ht16k33x2"), micropython) as rig:
        table = Table(rig.start())
        table.press(0.1, "both")
        table.at(0.5).hold_line(PURPLE, "scl")
        table.at(1.5).hold_line(PURPLE, "sda")
        assert table.shown(2.5) == "00 __"
        rig.set_plugged(PURPLE, True)
        assert table.shown(5.5) == "05 05"

        display = rig.displays[0]
        pull = display.on_pull

        def hang(line, low):
            pull(line, low)
            display.on_pull = pull
            table.chip.stop_by(table.chip.now_us)
            rig.hang()

        display.on_pull = hang
        assert table.shown(11) == "05 05"
        assert not table.chip.mcu.gpio[rig.board.pins["display.sda"]].input_value
        assert table.shown(14.9) in ("07 07", "08 08")
        assert (table.chip.boots, rig.faults) == (2, [])
