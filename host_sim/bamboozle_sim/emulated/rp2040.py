"""An emulated RP2040 running real MicroPython, as a processor for the rig."""

import random
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bamboozle_boards import packages
from bamboozle_boards.controllers import PICO
from bamboozle_sim.emulated import tracebacks
from bamboozle_sim.emulated.base import EmulatedChip
from bamboozle_sim.processor import Level

CYCLES_PER_US = 125

_TIMER_RAW_LOW = 0x28
_WATCHDOG_CTRL = 0
_WATCHDOG_ENABLED = 1 << 30
_USB_CLOCK_CTRL = 0x54
_CLOCK_ENABLED = 1 << 11
_PWM_SLICE_BYTES = 0x14
_SPIN_GAP_NS = 800
_SPIN_SKIP_NS = 20_000
_LONGEST_WAIT_US = 1000
_BREAKPOINT = b"\x00\xbe"
_STACK_POINTER = 13


@dataclass
class _Printout:
    """An exception that MicroPython is printing."""

    stack: int  # the stack pointer as it began
    writer: int  # the address of the function that takes the text
    text: bytes = b""


class EmulatedPico(EmulatedChip):
    """Runs in step with its caller, with no threads.

    `usb_host` attaches a host to `cdc`, and the CPU then never sleeps. Busy-waits are skipped:
    if `exact`, only where that moves nothing by a cycle, or else all, ending up to 20 us late.
    """

    def __init__(self, uf2: bytes, *, usb_host: bool = False, exact: bool = False) -> None:
        super().__init__()
        try:
            from rp2040py.boards import BOARDS, BoardSpec
            from rp2040py.device.base_device import BaseDevice, ResetCause
        except ImportError:
            raise packages.missing("rp2040py") from None

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "image.uf2")
            path.write_bytes(uf2)
            device: Any = BaseDevice(board=BoardSpec(image=path, extras=BOARDS["pico"].extras))
        self.mcu = device.mcu
        self.cdc = device.cdc
        self._simulator = device.simulator
        self._hard_reset = device.hard_reset
        self._causes = ResetCause
        self._clock = self.mcu.clock
        self._running = False
        self._horizon_us = 0.0
        self._earlier_cycles = 0
        self._exact = exact
        self._timer_read = (0.0, 0.0, 0)  # when, how long after the one before, and at which cycle
        self._stop = self._clock.create_alarm(self._simulator.stop)
        self._nudge = self._clock.create_alarm(self._wake_if_pending)
        self._printer = tracebacks.printer_address(bytes(self.mcu.flash[: PICO.flash_bytes]))
        at = self._printer - tracebacks.FLASH_ADDRESS
        self._patch = slice(at, at + len(_BREAKPOINT))
        self._patched = bytes(self.mcu.flash[self._patch])
        self._await_exception()

        self.mcu.on_break = self._on_break
        self.mcu.watchdog.on_watchdog_trigger = lambda: self._reset(ResetCause.WATCHDOG)
        if not usb_host:
            self.mcu.usb_ctrl.on_usb_enabled = lambda: None
        self.mcu.timer.read_uint32 = partial(self._read_timer, self.mcu.timer.read_uint32)
        self.mcu.pwm.write_uint32 = partial(self._write_pwm, self.mcu.pwm.write_uint32)

    @property
    def now_us(self) -> float:  # type: ignore[override]
        nanos: float = self._clock.nanos
        return nanos / 1000

    @property
    def awake_us(self) -> float:
        """For how long the CPU has executed instructions. True only if `exact`."""
        cycles: int = self._earlier_cycles + self.mcu.core.cycles
        return cycles / CYCLES_PER_US

    @property
    def in_light_sleep(self) -> bool:
        """Told by the USB clock, which light sleep stops unless a host has set the device up."""
        return not self.mcu.clocks.read_uint32(_USB_CLOCK_CTRL) & _CLOCK_ENABLED

    @property
    def watchdog_running(self) -> bool:
        return bool(self.mcu.watchdog.read_uint32(_WATCHDOG_CTRL) & _WATCHDOG_ENABLED)

    @property
    def flash(self) -> bytes:
        flash = bytearray(self.mcu.flash[: PICO.flash_bytes])
        flash[self._patch] = self._patched
        return bytes(flash)

    def run_until(self, us: float) -> None:
        self._horizon_us = float("inf")
        self.stop_by(us)
        self._simulator.stopped = False
        while not self._simulator.stopped:
            if not self._running or (self._printout and self.mcu.core.waiting):
                self._clock.tick(self._clock.nanos_to_next_alarm)
            elif self._printout:
                self._follow(self._printout)
            else:
                self._simulator._execute_batch()

    def stop_by(self, us: float) -> None:
        if us < self._horizon_us:
            self._horizon_us = us
            self._stop.schedule(max(0.0, us * 1000 - self._clock.nanos) + 1)

    def set_power(self, on: bool) -> None:
        if on:
            self.mcu.sram[:] = bytearray(random.Random(self.boots).randbytes(len(self.mcu.sram)))
        self._reset(self._causes.POWER_ON, run=on)

    def watch(self, pin: int, listener: Callable[[Level], None]) -> None:
        if pin not in self._listeners:
            # The emulator's states 0 and 1 are driven levels; the rest are kinds of input.
            self.mcu.gpio[pin].add_listener(
                lambda state, _: self._drive(pin, int(state) if state < 2 else None)
            )
        super().watch(pin, listener)

    def set_input(self, pin: int, level: Level) -> None:
        if level is None:
            self.mcu.gpio[pin].release_input()
        else:
            self.mcu.gpio[pin].set_input_value(bool(level))
        self._nudge.schedule(0)

    def hang(self) -> None:
        self._running = False

    def _set_reading(self, channel: int, reading: int) -> None:
        self.mcu.adc.channel_values[channel] = reading

    def _reset(self, cause: Any, run: bool = True) -> None:
        self._earlier_cycles += self.mcu.core.cycles
        # A real reset stops the watchdog; the emulator's does not.
        self.mcu.watchdog.write_uint32(_WATCHDOG_CTRL, 0)
        with self.reset_of_pins():
            self._hard_reset(cause=cause)
        self._running = run
        self._note_reset(run)
        self._await_exception()

    def _await_exception(self) -> None:
        """A breakpoint costs no time until it is reached."""
        self._printout: _Printout | None = None
        self.mcu.flash[self._patch] = _BREAKPOINT

    def _on_break(self, _code: int) -> None:
        core = self.mcu.core
        self._simulator.stop()
        if core.pc - len(_BREAKPOINT) == self._printer:
            core.pc = self._printer
            self.mcu.flash[self._patch] = self._patched
            writer = self.mcu.read_uint32(core.registers[0] + 4) & ~1
            self._printout = _Printout(core.registers[_STACK_POINTER], writer)

    def _follow(self, printout: _Printout) -> None:
        """Execute one instruction of the printing."""
        core = self.mcu.core
        handler = core.ipsr
        cycles = core.execute_instruction()
        if core.pc == printout.writer and core.ipsr == handler:  # not back from an interrupt
            start, length = core.registers[1], core.registers[2]
            printout.text += bytes(map(self.mcu.read_uint8, range(start, start + length)))
        elif core.registers[_STACK_POINTER] >= printout.stack and core.pc != self._printer:
            self._await_exception()
            self._note_printed(printout.text)
        self._clock.tick(cycles * 1000 / CYCLES_PER_US)

    def _wake_if_pending(self) -> None:
        """The emulator's WFI sleeps through an interrupt that is already pending; silicon wakes."""
        core = self.mcu.core
        if self._running and core.pending_interrupts & core.enabled_interrupts:
            core.waiting = False
            self._nudge.schedule(5000)

    def _read_timer(self, read: Callable[[int], int], offset: int) -> int:
        """`sleep_us` reads the timer in a loop, and keeps the time of its end in a register."""
        if offset == _TIMER_RAW_LOW:
            clock, core = self._clock, self.mcu.core
            last_ns, last_turn_ns, last_cycles = self._timer_read
            turn_ns = clock.nanos - last_ns
            spinning = max(turn_ns, last_turn_ns) < _SPIN_GAP_NS
            if spinning and not self._exact:
                clock.tick(_SPIN_SKIP_NS)
            elif spinning and turn_ns == last_turn_ns > 0:
                now_us = read(offset)
                ends = [us for us in core.registers if now_us < us <= now_us + _LONGEST_WAIT_US]
                left_ns = (min(ends, default=now_us) - now_us - 1) * 1000
                if (turns := int(min(left_ns, clock.nanos_to_next_alarm - 1) // turn_ns)) > 0:
                    clock.tick(turns * turn_ns)
                    core.cycles += turns * (core.cycles - last_cycles)
            self._timer_read = (clock.nanos, turn_ns, core.cycles)
        return read(offset)

    def _write_pwm(self, write: Callable[[int, int], None], offset: int, value: int) -> None:
        write(offset, value)
        hz = 0
        for base in range(0, 8 * _PWM_SLICE_BYTES, _PWM_SLICE_BYTES):
            control, divider, top = (self.mcu.pwm.read_uint32(base + at) for at in (0, 4, 16))
            if control & 1 and divider:
                hz = round(CYCLES_PER_US * 16e6 / divider / (top + 1))
        self._sound(hz)
