"""The circuit that a board definition implies, so that its table, pictures and parts agree."""

from enum import Enum, auto

from bamboozle_sim import pinout
from bamboozle_sim.boards import Board
from bamboozle_sim.chips import CHIPS
from bamboozle_tools.header import pin_label

CELLS = "2 × AAA"  # noqa: RUF001
RESERVOIR = "1000 µF"
SCHOTTKY = "1N5817"
P_FET = "DMG2305UX"
PIEZO_RESISTOR = "220 Ω"
SENSE_CAPACITOR = "100 nF"
USB_DIVIDER = ("5.6 kΩ", "10 kΩ")


class Supply(Enum):
    """What stands between the cells and the controller."""

    DIODE = auto()
    FET = auto()
    LATCH = auto()
    BOOST = auto()


def supply(board: Board) -> Supply:
    if board.port == "esp32":
        return Supply.BOOST
    if board.hold is not None:
        return Supply.LATCH
    # A board that reads VSYS and adds nothing back has no diode in the way.
    return Supply.FET if reads_vsys(board) and not board.drop_mv else Supply.DIODE


def reads_vsys(board: Board) -> bool:
    return board.port == "rp2" and board.sense == pinout.PICO_VSYS


def has_sense_wire(board: Board) -> bool:
    return board.sense is not None and not reads_vsys(board)


def has_usb_wire(board: Board) -> bool:
    return board.usb_sense not in (None, pinout.PICO_VBUS)


def sensed_node(board: Board) -> str:
    """Where a sense wire starts. Behind a latch, it cannot drain the cells while that is off."""
    return "MID" if supply(board) is Supply.LATCH else "BAT+"


def sense_divider(board: Board) -> tuple[str, str | None]:
    """The resistor from the cells, and the one to ground unless the board divides by 1."""
    if board.divider == 1:
        return "100 kΩ", None
    # Only an ESP32 sleeps on so little that the divider's own current matters.
    size, unit = (1, "MΩ") if board.port == "esp32" else (100, "kΩ")
    return f"{size * (board.divider - 1)} {unit}", f"{size} {unit}"


def display_field(board: Board, side: str, line: str) -> str:
    return f"display.{CHIPS[board.display].pin_field(side, line)}"


def label(board: Board, field: str) -> str:
    """Such as "GP14 (pin 19)" for "buttons.orange"."""
    return pin_label(board.port, board.pins[field])
