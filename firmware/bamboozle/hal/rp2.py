"""The Raspberry Pi Pico. See interfaces.pyi for what each method promises."""

import sys
from array import array

from machine import ADC, Pin, disable_irq, enable_irq, lightsleep, mem32
from micropython import const

from bamboozle import board
from bamboozle.buttons import ORANGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    import select

    from bamboozle.hal.contacts import Contacts

# Addresses are too large for small integers; in a tuple they are allocated once.
_SCRATCH = (0x4005800C, 0x40058010, 0x40058014, 0x40058018)

_USB_SLICE_MS = const(10)
_USB_ASLEEP_SLICE_MS = const(50)


class Port:
    def __init__(self, contacts: Contacts) -> None:
        self._contacts = contacts
        self._hold = None if board.HOLD is None else Pin(board.HOLD, Pin.OUT, value=1)
        # ADC(3) would leave the pad's pull-down across the divider.
        self._sense = None if board.SENSE is None else ADC(Pin(board.SENSE))
        self._usb = Pin(board.USB_SENSE, Pin.IN)
        # USB has no clock in lightsleep, so a cable must end it before the host gives up.
        self._usb.irq(contacts.stamp, Pin.IRQ_RISING, hard=True)
        self._console: select.poll | None = None
        self.listen(ORANGE, True)

    def release(self) -> None:
        if self._hold:
            self._hold(0)

    def listen(self, side: int, on: bool) -> None:
        handler = self._contacts.stamp if on else None
        self._contacts.pins[side].irq(handler, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def wait(self, until: int, sounding: bool) -> None:
        contacts = self._contacts
        # lightsleep stops the PWM, and can break a serial link.
        while not sounding and not self._usb():
            left_ms = until - contacts.clock.now()
            if left_ms <= 0:
                return
            if left_ms == 1:  # so short a lightsleep is a plain delay, which needs interrupts
                break
            # An edge between the check and the sleep stays pending, and ends the sleep at once.
            # From 1.26 the last sleep's own alarm does too, which is one reason for the loop.
            state = disable_irq()
            try:
                if not contacts.waiting():
                    lightsleep(left_ms)  # always timed: an untimed one ignores pin interrupts
            finally:
                enable_irq(state)
            if contacts.waiting():
                return
        contacts.nap(until, _USB_SLICE_MS if self._usb() and not sounding else 1)

    def sleep(self, until: int, jammed: bool) -> None:
        if self._hold:
            self._hold(0)
        if self._usb():
            self._contacts.nap(until, _USB_ASLEEP_SLICE_MS)
        else:
            self.wait(until, False)

    def wake(self) -> None:
        if self._hold:
            self._hold(1)

    def woken(self) -> bool:
        return False

    def remember(self, words: array[int]) -> None:
        for index in range(4):
            mem32[_SCRATCH[index]] = words[index]

    def recall(self) -> bytes:
        return bytes(array("I", [mem32[address] & 0xFFFFFFFF for address in _SCRATCH]))

    def sense_mv(self) -> int | None:
        if self._sense is None:
            return None
        self._sense.read_u16()  # the first conversion after a rest reads low
        return (self._sense.read_u16() >> 4) * 3300 * board.DIVIDER // 4095

    def on_usb(self) -> bool:
        return bool(self._usb())

    may_have_host = on_usb

    def send(self, data: bytes) -> int:
        if self._console is None:
            import select

            self._console = select.poll()
            self._console.register(sys.stdout, select.POLLOUT)
        # "Writable" promises room for one byte, and a write that does not fit stalls 500 ms.
        sent = 0
        while sent < len(data) and self._console.poll(0):
            sys.stdout.buffer.write(data[sent : sent + 1])
            sent += 1
        return sent
