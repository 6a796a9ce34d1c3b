"""Where the parts go in the schematic of the power latch."""

from bamboozle_boards import circuit
from bamboozle_boards.board import Board
from bamboozle_boards.netlist import Group
from bamboozle_tools import text
from bamboozle_tools.guides.sheet import Sheet

_LEFT, _RIGHT = 21.0, 26.0  # the controller's edges
_RAIL, _GATES, _BUTTON = 3.2, 6.4, 12.4  # the heights of the three long wires


def svg(board: Board) -> str:
    netlist = circuit.of(board)
    sheet = Sheet(netlist)

    sheet.hanging("cells", (2.6, _RAIL), gap=-0.65)
    sheet.part("gate resistor", (4.6, _RAIL), (4.6, _GATES))
    sheet.part("gate capacitor", (7.2, _RAIL), (7.2, _GATES))
    gate_x, _ = sheet.p_fet("power switch", (9.8, _RAIL))
    sheet.hanging("reservoir", (14, _RAIL))
    _, vbus_y = sheet.p_fet("usb switch", (19.8, _RAIL), leftwards=True)
    sheet.hanging("vbus pull-down", (16.6, vbus_y))

    sheet.part("start resistor", (4.6, _GATES), (4.6, 9.4))
    sheet.part("start diode", (4.6, 9.4), (4.6, _BUTTON))
    sheet.part("orange button", (1.4, _BUTTON), (3.6, _BUTTON), gap=0.65)
    sheet.part("button diode", (12, _BUTTON), (8, _BUTTON))

    _, base_y = sheet.npn("hold transistor", (gate_x, 7.9))
    sheet.part("base resistor", (15.4, base_y), (18.4, base_y))
    sheet.hanging("base pull-down", (13.6, base_y))

    latch = netlist.folded(Group.LATCH, "")
    pins = [pin for pin, net in netlist["controller"].nets.items() if net in latch.nets]
    bottom = sheet.controller(board.controller.header, (_LEFT, 1.8), _RIGHT, _BUTTON + 1.2, pins)
    note = "The diode above each FET is inside it. A diode's bar is the end with the band."
    return sheet.svg(f"{text.plain(board.name)}: power latch", note, _RIGHT, bottom)
