"""The main loop: joins the state machine to the board's hardware."""

from micropython import const

from bamboozle import battery, board
from bamboozle.buttons import ORANGE, PURPLE
from bamboozle.hal.clock import Clock
from bamboozle.hal.contacts import Contacts
from bamboozle.hal.piezo import Piezo
from bamboozle.hal.shelf import Shelf
from bamboozle.record import Record
from bamboozle.unit import Unit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bamboozle.hal.interfaces import Displays, Port
    from bamboozle.log import Log

# A display chip cannot say that it has lost its settings, so it is told them again and again:
# early if there is a lull, so that no digit and no note waits for it. The same period keeps the
# watchdog fed.
_REFRESH_MS = const(4500)
_REFRESH_EARLY_MS = const(3500)
_LULL_MS = const(200)


def _hal(name: str) -> Any:
    return __import__("bamboozle.hal." + name, None, None, ("*",))


class Device:
    def __init__(self) -> None:
        self.clock = Clock()
        self.contacts = Contacts(self.clock, board.BUTTONS)
        self.port: Port = _hal(board.PORT).Port(self.contacts)
        self.displays: Displays = _hal(board.DISPLAY).Displays(**board.DISPLAY_SETTINGS)
        self.piezo = Piezo(board.PIEZO)
        self.cells = battery.Battery(self._sample_cells, board.LOW_MV, board.EMPTY_MV)
        self.unit: Unit | None = None
        self._record = Record()
        self._shelf = Shelf() if board.HOLD is not None else None
        self._log: Log | None = None

    def run(self, feed: Callable[[], None]) -> None:
        """Play and sleep for ever, feeding the watchdog on each pass."""
        unit = self._boot()
        try:
            while True:
                if not unit.asleep:
                    self._play(unit, feed)
                self.clock.restart(self._sleep(unit, feed))
                self.port.wake()
                unit = self._resume()
                unit.wake()
        finally:
            self.piezo.tone(0)

    def stop(self) -> None:
        """Leave the board to whoever pressed Ctrl-C. The next start is awake."""
        self.port.release()
        if self.unit:
            self.unit.asleep = False
            self._keep(self.unit)

    def _boot(self) -> Unit:
        remembered = self._record.read(self.port.recall())
        if not remembered and self._shelf:
            self._record.read(self._shelf.read())
        self.clock.restart(self.clock.now())
        self.contacts.start()
        unit = self._resume()
        # Power reaches a latched board only through its orange button.
        if self.port.woken() or (self._shelf and not remembered):
            unit.wake()
        elif remembered:
            unit.asleep = self._record.asleep()
        else:
            unit.check_cells(0)
        return unit

    def _resume(self) -> Unit:
        self.port.listen(PURPLE, True)
        self.unit = unit = Unit(self.cells, self.contacts.closed)
        unit.restore(self._record)
        return unit

    def _play(self, unit: Unit, feed: Callable[[], None]) -> None:
        """Returns when the unit falls asleep."""
        port, clock, displays, sound = self.port, self.clock, self.displays, unit.sound
        refreshed_at = None
        while True:
            feed()
            due = unit.tick(self.contacts.deliver(unit))
            if unit.asleep:
                return
            if refreshed_at is None:
                refreshed_at = self._light_up(unit)
            displays.show(unit.frames, unit.dim)
            self._keep(unit)
            self._report(unit)

            now = clock.now()
            if sound.due is not None:
                sound.tick(now)
                self.piezo.tone(sound.hz)
                if due is None or (sound.due is not None and sound.due < due):
                    due = sound.due
            age = now - refreshed_at
            if age >= _REFRESH_MS or (
                age >= _REFRESH_EARLY_MS and (due is None or due - now >= _LULL_MS)
            ):
                refreshed_at = now
                displays.refresh(unit.frames, unit.dim)
            if due is None or due > refreshed_at + _REFRESH_MS:
                due = refreshed_at + _REFRESH_MS
            port.wait(due, self.piezo.hz != 0)

    def _light_up(self, unit: Unit) -> int:
        now = self.clock.now()
        self.displays.refresh(unit.frames, unit.dim)
        self._keep(unit)
        # Empty cells are going straight back to sleep, and might not last through two writes.
        if self._shelf and unit.charge != battery.EMPTY:
            self._shelf.write(b"")
        return now

    def _sleep(self, unit: Unit, feed: Callable[[], None]) -> int:
        """Returns the time of the waking press, unless the board loses power or reboots first."""
        port, contacts = self.port, self.contacts
        self.piezo.tone(0)
        self._keep(unit)
        if self._shelf:
            kept = bytes(self._record.words) if unit.game.unfinished() else b""
            # Interrupts are off while flash is written, so a whole tap may have left one edge.
            if self._shelf.write(kept) and contacts.waiting():
                return self.clock.now()
        self.displays.off()
        port.listen(PURPLE, False)
        while True:
            feed()
            now = contacts.deliver(unit)
            due = unit.tick(now)
            if unit.woken_at is not None:
                return unit.woken_at
            self._report(unit)
            if due is None:
                port.sleep(now + _REFRESH_MS, unit.buttons[ORANGE].down)
            else:
                port.wait(due, False)

    def _keep(self, unit: Unit) -> None:
        if unit.save(self._record):
            self.port.remember(self._record.words)

    def _report(self, unit: Unit) -> None:
        if self.port.may_have_host():
            if self._log is None:
                from bamboozle.log import Log

                self._log = Log(self.port.send)
            self._log.report(unit)

    def _sample_cells(self) -> int | None:
        mv = self.port.sense_mv()
        return None if mv is None or self.port.on_usb() else mv + board.DROP_MV
