"""A virtual chip's time, interrupts, watchdog and reboots.

The firmware runs in a greenlet. Each of its hardware calls spends virtual time, and hands
control back when the time that the caller of `run_until` asked for has been reached. Python
between two hardware calls takes no time.
"""

import math
import random
import signal
import threading
from abc import abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import ClassVar

from greenlet import GreenletExit, getcurrent, greenlet

from bamboozle_boards.chips import Chip
from bamboozle_sim.processor import Level, Processor
from bamboozle_sim.virtual.pads import Pad

_SCHEDULE_DEPTH = 8
_HANDLER_ENTRY_US = 20


class _Program(greenlet):
    """Firmware that is running."""

    exits = 0  # how often it has been told to end


# Firmware that swallows every exception cannot be ended, only never run again.
_MOST_EXITS = 100
_abandoned: list[_Program] = []


def _interrupt_host(_number: int, _frame: FrameType | None) -> None:
    """The user's Ctrl-C is meant for the simulator, so the firmware must never get to catch it."""
    current = getcurrent()
    if isinstance(current, _Program) and current.parent:
        current.parent.throw(KeyboardInterrupt)
    else:
        raise KeyboardInterrupt


class Cpu(Processor):
    BOOT_US: ClassVar[int]  # from reset to the first line of main.py
    BACKUP_BYTES: ClassVar[int]  # how long `backup` is at power-on
    PWRON_RESET: ClassVar[int] = 1
    WDT_RESET: ClassVar[int] = 3

    in_lightsleep = False
    in_deep_sleep = False

    def __init__(self, record: Chip, seed: int, first_tick: int) -> None:
        super().__init__()
        self.now_us = 0.0
        self.record = record
        self.chance = random.Random(seed)
        self.first_tick = first_tick
        self.pads: dict[int, Pad] = defaultdict(Pad)
        self.backup = bytearray()  # the memory that outlives a reset, but not a loss of power
        self.boots = 0
        self.booted_us = 0.0
        self.reset_cause = self.PWRON_RESET
        self.irq_enabled = True
        self.stray_samples: deque[float] = deque()  # volts that the ADC gives before true ones
        self._program: _Program | None = None
        self._request: Callable[[], None] | None = None
        self._exception: BaseException | None = None
        self._takes_ctrl_c = True
        self._hard: list[Pad] = []
        self._soft: deque[Pad] = deque()
        self._in_handler = False
        self._timer: tuple[float, Callable[[], object]] | None = None
        self._boot_at = self._watchdog_at = self._timer_at = math.inf
        self._horizon = self._attention = 0.0
        in_main_thread = threading.current_thread() is threading.main_thread()
        if in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _interrupt_host)

    # What the circuit does.

    def run_until(self, us: float) -> None:
        self._horizon = us
        while self.now_us < self._horizon:
            if self._program is None:
                due = min(self._horizon, self._boot_at, self._watchdog_at, self._timer_at)
                self.now_us = max(self.now_us, due)
            else:
                self._program.parent = getcurrent()
                self._program.switch()
                if self._request or self._program.dead:
                    request = self._request
                    self.halt()
                    if request:
                        request()
            if self.now_us >= self._watchdog_at:
                self._watchdog_at = math.inf
                self.watchdog_expired()
            elif self.now_us >= self._boot_at:
                self._boot()
            elif self._timer and self._program is None and self.now_us >= self._timer_at:
                self.set_timer(*self._timer)
                self._begin(self._timer[1])

    def stop_by(self, us: float) -> None:
        self._horizon = min(self._horizon, us)
        self._attention = min(self._attention, us)

    def set_power(self, on: bool) -> None:
        self.backup = bytearray(self.BACKUP_BYTES)
        self.reset(self.PWRON_RESET)
        if not on:
            self._boot_at = math.inf

    def watch(self, pin: int, listener: Callable[[Level], None]) -> None:
        self.pads[pin].listeners.append(listener)

    def set_input(self, pin: int, level: Level) -> None:
        pad = self.pads[pin]
        before = pad.level()
        pad.external = level
        self.note_edge(pad, before)

    def note_edge(self, pad: Pad, before: int) -> None:
        if pad.handler and pad.level() != before and pad.edges[pad.level()]:
            if pad.hard and pad not in self._hard:
                self._hard.append(pad)
            elif not pad.hard and len(self._soft) < _SCHEDULE_DEPTH:
                self._soft.append(pad)
            self._attention = -math.inf

    def set_analog(self, pin: int, volts: float) -> None:
        self.pads[pin].volts = volts

    def hang(self) -> None:
        self._timer_at = math.inf
        self.halt()

    def throw(self, exception: BaseException) -> None:
        """Raise this in the firmware at its next chance, as Ctrl-C raises KeyboardInterrupt."""
        if self._program is not None and self._takes_ctrl_c:
            self._exception = exception
            self._attention = -math.inf

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Lets the caller run firmware code as a debugger would, with time standing still."""
        kept = self.now_us, self._attention
        self._attention = math.inf
        try:
            yield
        finally:
            self.now_us, self._attention = kept

    @property
    def running(self) -> bool:
        """Whether main.py is running: not hung, ended, booting, in deep sleep or off."""
        return self._program is not None

    # What the port's modules do, from inside the firmware.

    def spend(self, us: float) -> None:
        end = self.now_us + us
        if end < self._attention:
            self.now_us = end
        else:
            self.wait(end, wake=False)

    def wait(self, end_us: float, *, wake: bool) -> None:
        """Let time pass, running handlers. With `wake`, a pending interrupt ends it instead."""
        while True:
            self._check_running()
            if wake and (self._hard or self._soft):
                return
            if self.irq_enabled and not self._in_handler:
                self._serve()
            limit = min(self._horizon, self._watchdog_at)
            waiting = self._hard or self._soft or self._exception
            self._attention = -math.inf if waiting else limit
            if end_us < limit:
                self.now_us = max(self.now_us, end_us)
                return
            self.now_us = max(self.now_us, limit)
            self._yield()

    def set_watchdog(self, timeout_ms: float) -> None:
        self._watchdog_at = self.now_us + timeout_ms * 1000
        self._attention = min(self._attention, self._watchdog_at)

    @contextmanager
    def watchdog_paused(self) -> Iterator[None]:
        left_us, self._watchdog_at = self._watchdog_at - self.now_us, math.inf
        try:
            yield
        finally:  # also when it hangs there
            self.set_watchdog(left_us / 1000)

    def set_timer(self, period_ms: float, callback: Callable[[], object]) -> None:
        """A periodic timer, of which only what it does at the REPL is modelled."""
        self._timer, self._timer_at = (period_ms, callback), self.now_us + period_ms * 1000

    def set_ctrl_c(self, character: int) -> None:
        """One that has already come is still raised."""
        self._check_running()
        self._takes_ctrl_c = character != -1

    def leave(self, then: Callable[[], None]) -> None:
        """End the firmware here and now, as a reset or deep sleep does. Never returns."""
        self.spend(0)
        self._request = then
        self._yield()

    # What each port decides.

    @abstractmethod
    def load(self) -> Callable[[], None]:
        """What a boot runs."""

    @abstractmethod
    def report(self, error: BaseException) -> None:
        """An exception has left main.py or a handler."""

    def watchdog_expired(self) -> None:
        self.reset(self.WDT_RESET)

    def reset(self, cause: int, *, boot: bool = True) -> None:
        self.halt()
        self.reset_cause = cause
        self.irq_enabled = True
        self._watchdog_at = self._timer_at = math.inf
        self._boot_at = self.now_us + self.BOOT_US if boot else math.inf
        self.booted_us = self.now_us
        self.on_tone(0)
        with self.reset_of_pins():
            for pad in self.pads.values():
                pad.reset()

    def halt(self) -> None:
        program, self._program = self._program, None
        self._attention = -math.inf
        if program:
            program.parent = getcurrent()
            program.throw(GreenletExit)
        self._request = self._exception = None
        self._hard.clear()
        self._soft.clear()
        self._in_handler = False

    def _boot(self) -> None:
        self._boot_at = math.inf
        self.boots += 1
        self._begin(self.load())

    def _begin(self, program: Callable[[], object]) -> None:
        def run() -> None:
            try:
                program()
            except (Exception, KeyboardInterrupt) as error:
                self.report(error)  # and the board then sits at its REPL

        self._takes_ctrl_c = True
        self._program = _Program(run)

    def _check_running(self) -> None:
        """A `finally` of firmware that has been halted must not reach the hardware."""
        program = getcurrent()
        if program is not self._program:
            assert isinstance(program, _Program)
            program.exits += 1
            if program.exits > _MOST_EXITS:
                _abandoned.append(program)
                self._yield()
            raise GreenletExit

    def _yield(self) -> None:
        parent = getcurrent().parent
        assert parent is not None
        parent.switch()

    def _serve(self) -> None:
        self._in_handler = True
        while self._hard or self._soft:
            pad = self._hard.pop(0) if self._hard else self._soft.popleft()
            self.spend(_HANDLER_ENTRY_US)
            try:
                if pad.handler:
                    pad.handler()
            except Exception as error:
                self.report(error)
                if pad.hard:
                    pad.handler = None
        self._in_handler = False
        if self._exception:
            exception, self._exception = self._exception, None
            raise exception
