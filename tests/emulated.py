"""What the tests on emulated chips share."""

import os
from contextlib import ExitStack, suppress

import pytest

from bamboozle_sim import boards
from bamboozle_sim.emulated.cable import Cable
from bamboozle_tools import emulator
from tabletop import scenario_cases

# Between them: boot, a round, bounce, the hold, the latch, sleep and wake, weak cells and the
# watchdog. It is what every MicroPython plays.
SHARE = {"pico": ("07", "13", "14"), "pico-lcd": ("04", "10", "11", "14")}


def cases(numbers=None):
    """Boards with the scenarios that `numbers` gives for them, or else with all."""
    for board, path in scenario_cases():
        if _among(numbers, board, path) and board.controller.name in emulator.EMULATORS:
            yield board, path


def marked_cases(numbers, in_ci):
    """As `cases`, for pytest, with those that CI leaves out marked as slow."""
    return [
        pytest.param(*case, marks=() if _among(in_ci, *case) else pytest.mark.slow)
        for case in cases(numbers)
    ]


def _among(numbers, board, path):
    return numbers is None or path.name[:2] in numbers.get(board.name, ())


class Terminal(ExitStack):
    """A unit with its cells in, and a serial terminal on a cable that is not yet plugged in."""

    def __init__(self, board, micropython, folder, **options):
        super().__init__()
        self.rig = emulator.build(boards.load(board), micropython, usb_host=True, **options)
        self.cable = self.enter_context(Cable(self.enter_context(self.rig), folder / "port"))
        self.output = ""
        self._port = None
        self.rig.set_cells(True)

    def plug(self, patience_s=1):
        """Returns whether the port appeared, within that much of the chip's time."""
        self.cable.plug()
        if not self.until(self.cable.port.exists, patience_s, step_s=0.001):
            return False
        self._port = os.open(self.cable.port, os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY)
        self.callback(os.close, self._port)
        return True

    def type(self, text):
        self.output = ""
        os.write(self._port, text.encode())

    def expect(self, text):
        assert self.until(lambda: text in self.output, 1), self.output

    def run(self, seconds):
        self.until(lambda: False, seconds, step_s=min(seconds, 0.005))

    def until(self, condition, patience_s, step_s=0.005):
        give_up = self.rig.now + patience_s - 1e-6
        while not condition():
            if self.rig.now >= give_up:
                return False
            self.cable.step(paced=False, seconds=step_s)
            if self._port is not None:
                with suppress(OSError):  # nothing to read, or the chip has hung up
                    self.output += os.read(self._port, 4096).decode(errors="replace")
        return True
