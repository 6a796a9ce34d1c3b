"""A page to draw on with schemdraw. Positions count from the top left, in half inches."""

import re
from typing import Literal
from xml.etree import ElementTree

import schemdraw
from schemdraw import elements
from schemdraw.segments import Segment, SegmentCircle, SegmentPoly, SegmentText

Point = tuple[float, float]
Symbol = type[elements.Element2Term]
Align = Literal["left", "center", "right"]

INK = "#1a1a1a"
GREY = "#555555"
RED = "#c62828"
BLUE = "#1558b0"
SIDE_COLOURS = {"orange": "#c75b00", "purple": "#7b2fa8"}

_PIXELS = 36  # to a unit
_FONT = "Helvetica, Arial, sans-serif"
_LINE_HEIGHT = 0.45
_DECIMAL = re.compile(r"-?\d+\.\d+(?:e-?\d+)?|-?\d+e-\d+|-0\b")


class Sheet:
    def __init__(self, title: str) -> None:
        # Otherwise the letters become outlines wherever ziamath happens to be installed.
        schemdraw.svgconfig.text = "text"
        self._title = title
        self._drawing = schemdraw.Drawing(canvas="svg", show=False)
        self._drawing.config(inches_per_unit=_PIXELS / 72, color=INK, lw=1.6)
        # Everything but the stock symbols goes into one element: placing each is far slower.
        self._marks = elements.Element()
        self.text((0.6, 0.8), title, "left", size=18)

    def text(
        self, at: Point, text: str, align: Align = "center", colour: str = INK, size: int = 13
    ) -> None:
        """Write lines whose middle is level with `at`."""
        lines = text.split("\n")
        baseline = at[1] + 0.35 * size / _PIXELS - _LINE_HEIGHT * (len(lines) - 1) / 2
        for index, line in enumerate(lines):
            place = _flip((at[0], baseline + index * _LINE_HEIGHT))
            self._marks.segments.append(
                SegmentText(place, line, (align, "base"), color=colour, fontsize=size)
            )

    def wire(self, *points: Point, colour: str = INK) -> None:
        self._marks.segments.append(Segment([_flip(point) for point in points], color=colour))

    def dot(self, at: Point, colour: str = INK) -> None:
        self._marks.segments.append(SegmentCircle(_flip(at), 0.09, color=colour, fill=colour))

    def node(self, at: Point, name: str) -> None:
        """A junction, with its name above it."""
        self.dot(at)
        self.text((at[0], at[1] - 0.4), name, colour=BLUE)

    def box(self, corner: Point, opposite: Point, colour: str = INK) -> None:
        (left, top), (right, bottom) = _flip(corner), _flip(opposite)
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self._marks.segments.append(SegmentPoly(corners, color=colour, fill="#f4f4f0", zorder=0))

    def ground(self, at: Point) -> None:
        self._drawing.add(elements.Ground().at(_flip(at)).theta(0))

    def part(self, symbol: Symbol, start: Point, end: Point, name: str, gap: float = 0.45) -> None:
        """A part with two leads, named above or to its right; a negative gap is the other side.

        `start` is a diode's anode, and the + of cells or of an electrolytic capacitor.
        """
        self._drawing.add(symbol().endpoints(_flip(start), _flip(end)))
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        if start[0] == end[0]:
            self.text((x + gap, y), name, "left" if gap > 0 else "right")
        else:
            rise = 0.1 + _LINE_HEIGHT * name.count("\n") / 2
            self.text((x, y - gap - (rise if gap > 0 else -rise)), name)

    def to_ground(self, symbol: Symbol, top: Point, name: str, gap: float = 0.45) -> None:
        bottom = (top[0], top[1] + 1.7)
        self.part(symbol, top, bottom, name, gap)
        self.ground(bottom)

    def npn(self, collector: Point, name: str) -> Point:
        """A transistor with its emitter grounded. Returns its base, which is on the right."""
        symbol = elements.BjtNpn(circle=True).theta(0).reverse().anchor("collector")
        anchors = self._drawing.add(symbol.at(_flip(collector))).absanchors
        base, emitter = _flip(anchors["base"]), _flip(anchors["emitter"])
        self.ground(emitter)
        self.text((collector[0] - 0.5, base[1]), name, "right")
        self.text((collector[0] + 0.25, collector[1] - 0.1), "C", colour=GREY, size=11)
        self.text((emitter[0] + 0.25, emitter[1] + 0.1), "E", colour=GREY, size=11)
        self.text((base[0] + 0.15, base[1] - 0.25), "B", colour=GREY, size=11)
        return base

    def p_fet(self, source: Point, drain: Point, name: str) -> Point:
        """A P-FET in a level wire, with the body diode that decides its way round.

        Returns its gate, which is below.
        """
        x, y = (source[0] + drain[0]) / 2, source[1]
        way = 1 if drain[0] > source[0] else -1

        def at(towards_drain: float, down: float) -> Point:
            return x + way * towards_drain, y + down

        self.wire(source, at(0, 0), at(0, 0.5))
        self.wire(drain, at(0.4, 0), at(0.4, 0.5))
        self.wire(at(-0.4, 0), at(-0.4, 0.5))
        self.wire(at(-0.1, 0.3), at(0, 0.1), at(0.1, 0.3))
        for along in (-0.4, 0, 0.4):
            self.wire(at(along - 0.12, 0.5), at(along + 0.12, 0.5))
        self.wire(at(-0.5, 0.66), at(0.5, 0.66))
        self.wire(at(0, 0.66), at(0, 1.2))
        self.wire(at(-0.7, 0), at(-0.7, -0.45), at(-0.15, -0.45))
        self.wire(at(0.7, 0), at(0.7, -0.45), at(0.15, -0.45))
        self.wire(at(-0.15, -0.45), at(0.15, -0.62), at(0.15, -0.28), at(-0.15, -0.45))
        self.wire(at(-0.15, -0.62), at(-0.15, -0.28))
        for letter, place in (("S", at(-0.9, 0.3)), ("D", at(0.9, 0.3)), ("G", at(0.25, 1))):
            self.text(place, letter, colour=GREY, size=11)
        self.text(at(0, -1), name)
        return at(0, 1.2)

    def svg(self, width: float, height: float) -> str:
        """The page, on white. Its text is the same on every machine."""
        self._drawing.add(self._marks.at((0, 0)).theta(0))
        drawn = ElementTree.fromstring(self._drawing.get_imagedata("svg"))
        # schemdraw's own frame follows font metrics, and its background is a style that some
        # viewers ignore.
        size = {"width": str(round(width * _PIXELS)), "height": str(round(height * _PIXELS))}
        frame = "0 0 {width} {height}".format(**size)
        page = ElementTree.Element("svg", size, viewBox=frame, xmlns="http://www.w3.org/2000/svg")
        ElementTree.SubElement(page, "title").text = self._title
        ElementTree.SubElement(page, "rect", size, fill="white")
        for shape in drawn.iter():
            shape.tag = shape.tag.rpartition("}")[2]
            shape.attrib = {key: _DECIMAL.sub(_rounded, text) for key, text in shape.items()}
            if shape.tag == "text":
                shape.attrib.pop("font-family")
        page.set("font-family", _FONT)
        page.extend(drawn)
        page.text = "\n"
        for shape in page:
            shape.tail = "\n"
        return ElementTree.tostring(page, encoding="unicode") + "\n"


def _flip(point: Point) -> Point:
    return point[0], -point[1]


def _rounded(number: re.Match[str]) -> str:
    # The last bits of a sine differ between machines. The nudge keeps them from deciding a tie.
    return f"{round(float(number[0]) + 1e-6, 2) + 0.0:g}"
