"""The block of a guide that has its pictures, and the same wiring as tables."""

from collections.abc import Iterator

from bamboozle_boards import circuit
from bamboozle_boards.board import Board
from bamboozle_boards.netlist import Netlist
from bamboozle_boards.power import Supply
from bamboozle_tools import text


def wiring(board: Board) -> str:
    netlist, header = circuit.of(board), board.controller.header
    pins = netlist["controller"].nets
    rails_first = sorted(pins, key=lambda pin: pin != pins[pin])
    on_pins = (
        (pin, header.positions.get(pin, "none"), _joined(netlist, pins[pin])) for pin in rails_first
    )
    others = (
        (net if net in netlist.marked else "", _joined(netlist, net))
        for net in netlist.nets()
        if net not in pins.values()
    )
    sections = [
        "![Wiring diagram; the tables below list the same connections](wiring.svg)",
        text.table(("Pin", "Header position", "Goes to"), on_pins),
        f"Positions are for the {header.board}. {header.numbering}",
        "Then make the connections that reach no pin: join everything in a row together. "
        "A part that is listed without a lead goes either way round.",
        text.table(("Name", "Joins"), others),
    ]
    sections += _mismatches(board)
    if board.supply is Supply.LATCH:
        sections += ["## The power latch", "![Schematic of the power latch](latch.svg)"]
    return "\n\n".join(sections)


def _mismatches(board: Board) -> Iterator[str]:
    behind_diode = board.reads_vsys and board.supply is Supply.DIODE
    if board.supply is Supply.USB:
        if board.sense is not None and not board.reads_vsys:
            yield (
                f"This unit has no cells to read. Wire {board.controller.header.name(board.sense)} "
                "to GND, or take every `battery` field but `usb_sense` out of the definition."
            )
    elif board.drop_mv and not behind_diode:
        yield "No diode lowers the reading in this wiring: set `battery.drop_mv` to 0."
    elif behind_diode and not board.drop_mv:
        yield "The diode lowers the reading in this wiring: set `battery.drop_mv` to 250."


def _joined(netlist: Netlist, net: str) -> str:
    def leads() -> Iterator[str]:
        for part, lead in netlist.nets()[net]:
            name = part.name if part.kind.letter else f"the {part.name.lower()}"
            if part.job != "controller":
                yield name if lead.isdigit() else f"{lead} of {name}"

    joined = "; ".join(leads())
    return joined[0].upper() + joined[1:]
