"""Board definitions: read, checked, and turned into the module that the firmware imports."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from bamboozle_sim import files, pinout
from bamboozle_sim.chips import CHIPS
from bamboozle_sim.errors import UserError
from bamboozle_sim.pinout import Job

DEFAULT = "pico"
SIDES = ("orange", "purple")


@dataclass(frozen=True)
class Board:
    name: str
    description: str
    port: str
    pins: Mapping[str, int]  # every pin in use, by its field: "buttons.orange"
    display: str
    display_settings: Mapping[str, int]  # the [display] section: pins and options
    divider: int
    drop_mv: int
    low_mv: int
    empty_mv: int

    @property
    def buttons(self) -> tuple[int, int]:
        return self.pins["buttons.orange"], self.pins["buttons.purple"]

    @property
    def sense(self) -> int | None:
        return self.pins.get("battery.sense")

    @property
    def usb_sense(self) -> int | None:
        return self.pins.get("battery.usb_sense")

    @property
    def piezo(self) -> int | None:
        return self.pins.get("piezo.pin")

    @property
    def hold(self) -> int | None:
        return self.pins.get("latch.hold")

    def module_source(self) -> str:
        """The text of `bamboozle/board.py`, which firmware/bamboozle/board.pyi describes."""
        names = (
            "name port buttons display sense usb_sense divider drop_mv low_mv empty_mv piezo hold"
        )
        values = {name: getattr(self, name) for name in names.split()}
        values["display_settings"] = dict(self.display_settings)
        return "".join(f"{name.upper()} = {value!a}\n" for name, value in values.items())


def names() -> list[str]:
    return sorted(path.parent.name for path in files.BOARDS.glob("*/board.toml"))


def load(name_or_path: str) -> Board:
    """A board by its name, or from a definition file or the folder that holds one."""
    if name_or_path.lower() in names():
        return _Reader(files.BOARDS / name_or_path.lower() / "board.toml").board()
    path = Path(name_or_path)
    if path.is_dir():
        path /= "board.toml"
    elif not path.exists():
        raise UserError(
            f"There is no board named {name_or_path!r}. "
            f"Use {', '.join(names())}, or the path of a board definition."
        )
    return _Reader(path).board()


class _Reader:
    """Takes fields out of the document one by one; whatever is left over is a mistake."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            document = tomllib.loads(files.read_text(path))
        except tomllib.TOMLDecodeError as error:
            self._refuse(f"not valid TOML: {error}")
        self._sections = {key for key, value in document.items() if isinstance(value, dict)}
        self._fields: dict[str, Any] = {}
        for key, value in document.items():
            if isinstance(value, dict):
                self._fields.update({f"{key}.{inner}": item for inner, item in value.items()})
            else:
                self._fields[key] = value
        self._known: list[str] = []
        self._pins: dict[str, int] = {}

    def board(self) -> Board:
        description = self._take("description", "")
        if not isinstance(description, str):
            self._refuse("description must be text in quotes")
        self._port = self._choice("port", pinout.PORTS)
        self._pin("buttons.orange", Job.WAKE_BUTTON)
        self._pin("buttons.purple", Job.BUTTON)

        display = self._choice("display.chip", tuple(CHIPS))
        chip = CHIPS[display]
        settings = {field: self._pin(f"display.{field}", Job.OUTPUT) for field in chip.pin_fields()}
        for field, (default, least, most) in chip.OPTIONS.items():
            settings[field] = self._number(f"display.{field}", least, most, default)

        sensed = "battery" in self._sections
        if sensed:
            self._pin("battery.sense", Job.ANALOG)
        divider = self._number("battery.divider", 1, 4, None if sensed else 1)
        if self._pins.get("battery.sense") == pinout.PICO_VSYS and divider != 3:
            self._refuse(f"battery.divider = {divider}, but the Pico divides VSYS by 3 for pin 29")
        if self._port == "rp2":
            self._pin("battery.usb_sense", Job.USB_SENSE, pinout.PICO_VBUS)
        drop_mv = self._number("battery.drop_mv", 0, 700, 0)
        low_mv = self._number("battery.low_mv", 1000, 5500, 2200)
        empty_mv = self._number("battery.empty_mv", 1000, 5500, 2000)
        if empty_mv > low_mv:
            self._refuse(f"battery.empty_mv = {empty_mv} is above battery.low_mv = {low_mv}")

        if "piezo" in self._sections:
            self._pin("piezo.pin", Job.OUTPUT)
        if "latch" in self._sections:
            if self._port != "rp2":
                self._refuse("[latch] needs the rp2 port; an ESP32 uses deep sleep instead")
            self._pin("latch.hold", Job.OUTPUT)
        for field in self._fields:
            self._refuse(f"{field} is not a field of this board. It has: {', '.join(self._known)}")

        path = self._path.resolve()
        return Board(
            name=path.parent.name if path.name == "board.toml" else path.stem,
            description=description,
            port=self._port,
            pins=self._pins,
            display=display,
            display_settings=settings,
            divider=divider,
            drop_mv=drop_mv,
            low_mv=low_mv,
            empty_mv=empty_mv,
        )

    def _take(self, field: str, default: object = None) -> object:
        self._known.append(field)
        value = self._fields.pop(field, default)
        if value is None:
            self._refuse(f"{field} is missing")
        return value

    def _choice(self, field: str, choices: tuple[str, ...]) -> str:
        value = self._take(field)
        if not isinstance(value, str) or value.lower() not in choices:
            self._refuse(f"{field} = {value!r} is not one of {', '.join(choices)}")
        return value.lower()

    def _number(self, field: str, least: int, most: int, default: int | None = None) -> int:
        value = self._take(field, default)
        if type(value) is not int or not least <= value <= most:
            self._refuse(f"{field} = {value!r} must be a whole number from {least} to {most}")
        return value

    def _pin(self, field: str, job: Job, default: int | None = None) -> int:
        pin = self._take(field, default)
        if type(pin) is not int:
            self._refuse(f"{field} = {pin!r} must be a GPIO number with no quotes, such as 14")
        if objection := pinout.objection(self._port, pin, job):
            self._refuse(f"{field} = {pin}: that pin {objection}")
        for other, used in self._pins.items():
            if used == pin:
                self._refuse(f"pin {pin} is used twice: by {other} and by {field}")
        self._pins[field] = pin
        return pin

    def _refuse(self, reason: str) -> NoReturn:
        raise UserError(f"{self._path}: {reason}")
