"""How much real time has passed, on a computer that may be suspended or have its clock set."""

from collections.abc import Callable
from typing import NamedTuple

# The views ask several times a second, so a longer silence means that nobody was playing.
_AWAY_S = 3.0


class Lapse(NamedTuple):
    seconds: float
    away: bool  # the computer was suspended, or the process stopped


class Pacer:
    """Each clock covers for the other.

    The steady one stands still during a suspend on Linux and macOS, and the wall one can step back.
    """

    def __init__(self, steady: Callable[[], float], wall: Callable[[], float]) -> None:
        self._clocks = (steady, wall)
        self._last = (steady(), wall())

    def lapse(self) -> Lapse:
        """The time since the last call."""
        last, self._last = self._last, (self._clocks[0](), self._clocks[1]())
        steady_s, wall_s = (
            max(0.0, now - then) for now, then in zip(self._last, last, strict=True)
        )
        longest_s = max(steady_s, wall_s)
        return Lapse(longest_s, True) if longest_s > _AWAY_S else Lapse(steady_s, False)
