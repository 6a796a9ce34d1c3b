"""Groups of symbols that both pictures use."""

from schemdraw import elements

from bamboozle_tools.guides import circuit
from bamboozle_tools.guides.sheet import GREY, SIDE_COLOURS, Point, Sheet


def cells(sheet: Sheet, plus: Point) -> None:
    sheet.to_ground(elements.Battery, plus, circuit.CELLS, gap=-0.65)
    sheet.text((plus[0] - 0.3, plus[1] + 0.22), "+")


def reservoir(sheet: Sheet, plus: Point, name: str = circuit.RESERVOIR) -> None:
    sheet.dot(plus)
    sheet.to_ground(elements.Capacitor2, plus, name)
    sheet.text((plus[0] - 0.3, plus[1] + 0.5), "+")


def button(sheet: Sheet, contact: Point, side: str) -> None:
    """A button from `contact` leftwards to ground."""
    x, y = contact
    sheet.part(elements.Button, (x - 2, y), contact, "")
    sheet.text((x - 1, y - 0.75), f"{side.capitalize()} button", colour=SIDE_COLOURS[side])
    sheet.ground((x - 2, y))


def legend(sheet: Sheet, y: float, note: str) -> None:
    joins = "All ground symbols are joined. Crossing wires are joined only where there is a dot."
    sheet.text((0.6, y), f"{joins}\n{note}", "left", GREY)
