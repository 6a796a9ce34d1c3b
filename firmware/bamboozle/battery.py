"""Judges the cells from samples of their voltage."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

GOOD = const(0)
LOW = const(1)
EMPTY = const(2)

# No chip runs on less, so a lower reading means that the sense wire is not fitted.
UNWIRED_MV = const(1000)


class Battery:
    def __init__(self, sample_mv: Callable[[], int | None], low_mv: int, empty_mv: int) -> None:
        """`sample_mv` gives None when there are no cells to judge, as on USB power."""
        self._sample_mv = sample_mv
        self._low_mv = low_mv
        self._empty_mv = empty_mv

    def millivolts(self) -> int | None:
        """The median of three samples, to the nearest 10 mV: a converter resolves no finer."""
        samples = []
        for _ in range(3):
            sample = self._sample_mv()
            if sample is None:
                return None
            samples.append(sample)
        samples.sort()
        return (samples[1] + 5) // 10 * 10

    def state(self) -> int:
        mv = self.millivolts()
        if mv is None or mv < UNWIRED_MV or mv >= self._low_mv:
            return GOOD
        return EMPTY if mv < self._empty_mv else LOW
