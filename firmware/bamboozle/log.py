"""Lines about presses and phases, for `bamboozle monitor`."""

from micropython import const

from bamboozle import battery
from bamboozle.buttons import NAMES, ORANGE, PURPLE
from bamboozle.games.base import ACTED, RESET
from bamboozle.unit import HELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bamboozle.unit import Unit

_BACKLOG_BYTES = const(512)
_DEEDS = {ACTED: "pressed", RESET: "pressed: reset", HELD: "held: reset"}


class Log:
    def __init__(self, send: Callable[[bytes], int]) -> None:
        """`send` writes as much as it can without waiting, and returns how much that was."""
        self._send = send
        self._backlog = b""
        self._dropped = False
        self._unit: Unit | None = None
        self._outcome_at = [0, 0]
        self._phases = ["", ""]
        self._asleep = False
        self._charge: int = battery.GOOD

    def report(self, unit: Unit) -> None:
        """Say what has changed since the last call. Allocates nothing if nothing has."""
        if unit is not self._unit:
            self._unit = unit
            self._outcome_at = [0, 0]
            self._phases = ["", ""]
            self._asleep = not unit.asleep
            self._charge = battery.GOOD
        for side in range(2):
            if unit.outcome_at[side] != self._outcome_at[side]:
                self._outcome_at[side] = unit.outcome_at[side]
                outcome = unit.outcome[side]
                self._say(NAMES[side] + " " + _DEEDS.get(outcome, "ignored: " + outcome))
        if unit.asleep != self._asleep:
            self._asleep = unit.asleep
            self._say("asleep" if unit.asleep else "awake")
        if unit.charge != self._charge:
            self._charge = unit.charge
            self._say("cells " + ("good", "low", "empty")[unit.charge])
        orange, purple = unit.game.phase(ORANGE), unit.game.phase(PURPLE)
        if orange != self._phases[ORANGE] or purple != self._phases[PURPLE]:
            self._phases = [orange, purple]
            self._say(f"{unit.game.NAME}: orange {orange}, purple {purple}")
        if self._backlog:
            sent = self._send(self._backlog)
            if sent:
                self._backlog = self._backlog[sent:]
        if self._dropped and not self._backlog:
            self._dropped = False
            self._say("(some lines were dropped while nobody was reading)")

    def _say(self, line: str) -> None:
        if len(self._backlog) < _BACKLOG_BYTES:
            self._backlog += line.encode() + b"\r\n"
        else:
            self._dropped = True
