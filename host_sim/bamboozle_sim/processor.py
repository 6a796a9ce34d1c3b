"""A microcontroller as the rest of the circuit sees it: virtual here, or an emulated RP2040."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# A pin as it is driven: 0, 1, or None when it is let go.
Level = int | None


class Processor(ABC):
    """It starts without power. Its time moves only inside `run_until`."""

    now_us: float

    def __init__(self) -> None:
        self.on_tone: Callable[[int], None] = lambda hz: None
        # Given the traceback of each exception that the firmware prints or does not catch.
        self.on_error: Callable[[str], None] = lambda traceback: None
        self.resetting = False
        self.host_attached = False  # whether a computer is on its USB

    @contextmanager
    def reset_of_pins(self) -> Iterator[None]:
        """While a reset lets go of the pins, no broken rule of a bus is the firmware's fault."""
        self.resetting = True
        try:
            yield
        finally:
            self.resetting = False

    @abstractmethod
    def run_until(self, us: float) -> None: ...

    @abstractmethod
    def stop_by(self, us: float) -> None:
        """From a pin listener: end the current `run_until` no later than this."""

    @abstractmethod
    def set_power(self, on: bool) -> None:
        """Losing power loses everything but flash."""

    @abstractmethod
    def watch(self, pin: int, listener: Callable[[Level], None]) -> None:
        """Call the listener whenever the processor drives the pin differently."""

    @abstractmethod
    def set_input(self, pin: int, level: Level) -> None:
        """What the circuit does to a pin; None leaves it to the pad's own pull."""

    @abstractmethod
    def set_analog(self, pin: int, volts: float) -> None: ...

    @abstractmethod
    def hang(self) -> None:
        """Stop running the firmware until the chip is reset."""

    def close(self) -> None:
        self.set_power(False)
