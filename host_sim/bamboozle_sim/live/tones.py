"""From the piezo's edges, in virtual time, to notes that a speaker can play."""

from collections import deque
from collections.abc import Callable

# Called with hertz and seconds. With no length the note lasts until the next; 0 Hz is silence.
Sound = Callable[[int, float | None], None]

# Sound runs this far behind, so that a click is over, and its length known, before it is played.
DELAY_S = 0.03
_STALE_S = 0.5
# Longer than any rest within a tune.
_REST_S = 0.15


class Tones:
    def __init__(self, sound: Sound) -> None:
        self._sound = sound
        self._edges: deque[tuple[float, int]] = deque()
        self._last = (-_REST_S, 0)
        self._sustained = False

    def edge(self, at: float, hz: int) -> None:
        if hz != self._last[1]:
            self._last = (at, hz)
            self._edges.append(self._last)

    def in_tune(self, now: float) -> bool:
        at, hz = self._last
        return hz != 0 or now < at + _REST_S

    def play(self, now: float, *, silent: bool) -> None:
        """Pass on the notes that are due. Those whose moment has gone are dropped."""
        edges = self._edges
        if silent:
            edges.clear()
            self._stop()
        while edges and edges[0][0] <= now - DELAY_S:
            at, hz = edges.popleft()
            self._stop()
            if hz and now - at < _STALE_S:
                self._sustained = not edges
                self._sound(hz, edges[0][0] - at if edges else None)

    def _stop(self) -> None:
        if self._sustained:
            self._sustained = False
            self._sound(0, None)
