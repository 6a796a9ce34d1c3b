"""What each pin of a supported chip can do."""

from enum import Enum, auto


class Job(Enum):
    BUTTON = auto()
    WAKE_BUTTON = auto()
    OUTPUT = auto()
    ANALOG = auto()
    USB_SENSE = auto()


PORTS = ("rp2", "esp32")

PICO_VBUS = 24
PICO_VSYS = 29
_PICO_HEADER = frozenset((*range(23), 26, 27, 28))

ESP32_RTC = frozenset((0, 2, 4, *range(12, 16), *range(25, 28), *range(32, 40)))
_ESP32_PINS = frozenset((*range(20), 21, 22, 23, 25, 26, 27, *range(32, 40)))


def objection(port: str, pin: int, job: Job) -> str | None:
    """Why the pin cannot do the job, or None if it can."""
    return _pico(pin, job) if port == "rp2" else _esp32(pin, job)


def _pico(pin: int, job: Job) -> str | None:
    if job is Job.ANALOG:
        return None if 26 <= pin <= PICO_VSYS else "cannot measure a voltage; use 26 to 29"
    if pin in _PICO_HEADER or (job is Job.USB_SENSE and pin == PICO_VBUS):
        return None
    return "is not on the Pico's header; use 0 to 22 or 26 to 28"


def _esp32(pin: int, job: Job) -> str | None:
    if pin not in _ESP32_PINS:
        return "does not exist on an ESP32"
    if job is Job.ANALOG:
        return None if pin >= 32 else "is not on the first ADC block; use 32 to 39"
    if job is Job.WAKE_BUTTON and pin not in ESP32_RTC:
        return "is not an RTC pin, so it cannot wake the chip; use 4, 13, 14, 25 to 27, 32 or 33"
    if 6 <= pin <= 11 or pin in (16, 17):
        return "belongs to the module's flash or PSRAM"
    if pin in (1, 3):
        return "is the serial port used for flashing"
    if pin in (0, 2, 5, 12, 15):
        return "is a strapping pin: its level at reset changes how the chip boots"
    if pin >= 34:
        return "is input-only" if job is Job.OUTPUT else "has no pull-up, which a button needs"
    return None
