"""What the tests on emulated chips share."""

import pytest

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
