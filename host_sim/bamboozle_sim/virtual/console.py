"""The board's serial console, which stalls as USB does when a host stops reading."""

from __future__ import annotations

import traceback
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bamboozle_sim.virtual.core import VirtualChip

_FIFO_BYTES = 256
_STALL_US = 500_000
_KEPT_BYTES = 100_000


class Console:
    def __init__(self, chip: VirtualChip) -> None:
        self.host_reading = True
        self.errors: list[BaseException] = []  # every exception that was printed
        self._chip = chip
        self._received = bytearray()
        self._unread = 0

    @property
    def text(self) -> str:
        return self._received.decode(errors="replace").replace("\r\n", "\n")

    def writable(self) -> bool:
        return self.host_reading or self._unread < _FIFO_BYTES

    def write(self, data: bytes) -> int:
        self._unread = 0 if self.host_reading else self._unread + len(data)
        if self._unread > _FIFO_BYTES:
            self._chip.spend(_STALL_US)
        else:
            self._received += data
            del self._received[:-_KEPT_BYTES]
        return len(data)

    def print(self, *values: object) -> None:
        self.write(" ".join(map(str, values)).encode() + b"\n")

    def print_exception(self, error: BaseException) -> None:
        self.errors.append(error)
        for line in traceback.format_exception(error):
            self.write(line.encode())
