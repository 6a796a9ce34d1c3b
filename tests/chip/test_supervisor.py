"""Failed starts and Ctrl-C on real MicroPython: neither may leave a unit to empty its cells."""

import multiprocessing

import pytest

from bamboozle_sim import boards
from bamboozle_tools import emulator
from tabletop import Table
from usb_host import PICO_LCD, UsbHost

CTRL_C = "\x03"
# Each comes just after the digits, so that there is something to darken.
RAISES = ("hal/rp2", "elif sounding or", "elif misspelt or")
HANGS = ("hal/rp2", "while left_ms > 0:", "while True: sleep_ms(1000)\n        while left_ms > 0:")


@pytest.mark.parametrize("name", ["pico-lcd", pytest.param("pico", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("failure", "tracebacks"), [(RAISES, 3), pytest.param(HANGS, 0, marks=pytest.mark.slow)]
)
def test_after_three_failed_starts_it_is_off_or_in_light_sleep_until_orange(
    micropython, sabotage, name, failure, tracebacks
):
    sabotage(*failure)
    with emulator.build(boards.load(name), micropython) as rig:
        table = Table(rig.start())
        table.press(40, "purple")
        assert table.shown(600) == "dark"
        assert table.chip.in_light_sleep if name == "pico" else not rig.powered
        assert (table.chip.boots, len(rig.faults)) == (4, tracebacks)
        table.press(600, "orange")
        assert table.shown(600.5) == "00 00"


class Interrupted(UsbHost):
    """`pico-lcd` as it starts on USB."""

    def __init__(self, micropython, folder):
        super().__init__(micropython, folder, board=PICO_LCD)
        self.rig.set_cells(True)
        self.holding = False
        self.rig.processor.watch(self.rig.board.hold, self._on_hold)
        self.open()

    def state(self):
        return self.holding, self.rig.processor.watchdog_running, self.rig.faults

    def state_after_ctrl_c(self, again_s=None):
        """It is tried in a copy of this process, so that one start serves for many tries."""
        forking = multiprocessing.get_context("fork")
        answers = forking.SimpleQueue()

        def interrupt():
            self.type(CTRL_C, end="")
            if again_s is not None:
                self.run(again_s)
                self.type(CTRL_C, end="")
            self.expect(">>> ")
            self.run(0.01)
            answers.put(self.state())

        copy = forking.Process(target=interrupt)
        copy.start()
        copy.join()
        assert copy.exitcode == 0
        return answers.get()

    def _on_hold(self, level):
        self.holding = level == 1


HOLDING, LET_GO = (True, True, []), (False, False, [])


@pytest.mark.parametrize("every_ms", [30, pytest.param(7, marks=pytest.mark.slow)])
def test_ctrl_c_during_a_start_leaves_hold_low_and_the_watchdog_stopped(
    micropython, tmp_path, every_ms
):
    with Interrupted(micropython, tmp_path) as unit:
        for at_ms in range(20, 351, every_ms):
            unit.run(at_ms / 1000 - unit.rig.now)
            assert unit.state_after_ctrl_c() == LET_GO, f"at {at_ms} ms"
        assert unit.state() == HOLDING


@pytest.mark.parametrize(
    ("at_s", "every_us"),
    [
        (1, 50),
        pytest.param(0.15, 25, marks=pytest.mark.slow),
    ],
)
def test_a_second_ctrl_c_does_not_undo_the_first(micropython, tmp_path, at_s, every_us):
    with Interrupted(micropython, tmp_path) as unit:
        unit.run(at_s - unit.rig.now)
        assert unit.state() == HOLDING
        for again_us in range(0, 1001, every_us):
            assert unit.state_after_ctrl_c(again_us / 1e6) == LET_GO, f"{again_us} us later"


@pytest.mark.parametrize("at_s", [1, pytest.param(0.01, marks=pytest.mark.slow)])
def test_a_pico_left_at_its_repl_restarts_when_the_cable_is_pulled(micropython, tmp_path, at_s):
    with UsbHost(micropython, tmp_path) as unit:
        unit.rig.set_cells(True)
        unit.open()
        unit.run(at_s)
        unit.type(CTRL_C, end="")
        unit.expect(">>> ")
        unit.run(8)
        assert unit.rig.processor.boots == 1
        unit.cable.pull()
        unit.run(2)
        assert (unit.rig.shown(), unit.rig.processor.boots, unit.rig.faults) == ("00 00", 2, [])
        assert unit.rig.processor.watchdog_running
