"""The bus half of a display chip that is an I2C slave, at up to 400 kHz."""

import math
from abc import abstractmethod

from bamboozle_sim.displays.base import DisplayModel
from bamboozle_sim.processor import Level

_LOW_US = 1.3  # also the least time between a stop and a start
_HIGH_US = 0.6  # also the least time on each side of a start, and before a stop
_PERIOD_US = 2.5


class I2cSlave(DisplayModel):
    """It has no time-out: left in the middle of a byte, it waits there, and may be holding SDA."""

    def connect(self) -> None:
        self._scl = self._sda = True  # as the master leaves them
        self._rose_us = self._fell_us = self._started_us = self._stopped_us = -math.inf
        self._pulling = False
        self._clocks: int | None = None  # into the current byte; None while it is not listening
        self._byte = 0
        self._count = 0  # of the transfer's whole bytes, with the address
        self._sending: int | None = None  # the byte that the master is reading

    @abstractmethod
    def ready(self) -> bool:
        """Whether it notices a start."""

    @abstractmethod
    def take(self, byte: int, first: bool) -> None:
        """The master has written this, after the address."""

    @abstractmethod
    def give(self) -> int:
        """The next byte for the master to read."""

    def abandon(self) -> None:
        self._clocks = self._sending = None
        self._pull(False)

    def _on_scl(self, level: Level) -> None:
        if level == 1:
            self._spoil("SCL was driven high, and must only be let go")
        if (level != 0) == self._scl:
            return
        self._scl = not self._scl
        now, rose_us, fell_us = self._time.now_us, self._rose_us, self._fell_us
        if self._scl:
            self._rose_us = now
        else:
            self._fell_us = now
        if self._clocks is None:
            return
        if self.bus_held:
            self.abandon()
        elif not self._scl:
            if now - max(rose_us, self._started_us) < _HIGH_US:
                self._spoil(f"SCL was high for under {_HIGH_US} us")
            else:
                self._next_bit(self._clocks)
        elif now - fell_us < _LOW_US:
            self._spoil(f"SCL was low for under {_LOW_US} us")
        elif now - rose_us < _PERIOD_US:
            self._spoil("SCL ran at over 400 kHz")
        else:
            self._byte = self._byte << 1 | (self._sda and not self._pulling)
            self._clocks += 1

    def _on_sda(self, level: Level) -> None:
        if level == 1:
            self._spoil("SDA was driven high, and must only be let go")
        if (level != 0) == self._sda:
            return
        self._sda = not self._sda
        if not self._scl or self._pulling or self.bus_held:
            return
        now, addressed = self._time.now_us, self._clocks is not None
        self.abandon()
        if now - self._rose_us < _HIGH_US:
            self.on_fault(f"a start or a stop came under {_HIGH_US} us after SCL rose")
        elif self._sda:
            self._stopped_us = now
        elif now - self._stopped_us < _LOW_US:
            self.on_fault(f"a start came under {_LOW_US} us after a stop")
        elif self.ready():
            self._started_us = now
            self._clocks = self._byte = self._count = 0
        if addressed:
            self.on_transfer()

    def _next_bit(self, clocks: int) -> None:
        """SCL has fallen."""
        if clocks == 8:
            address = self._settings[f"{self._side}_address" if self._side else "address"]
            if self._count == 0 and self._byte >> 1 != address:
                self.abandon()
                return
            self._pull(self._sending is None)
            if self._count == 0:
                self._sending = 0 if self._byte & 1 else None
            elif self._sending is None:
                self.take(self._byte, first=self._count == 1)
            self._count += 1
            return
        if clocks == 9:
            refused = self._byte & 1
            self._clocks = self._byte = clocks = 0
            if self._sending is None:
                self._pull(False)
            elif refused:
                self.abandon()
            else:
                self._sending = self.give()
        if self._sending is not None:
            self._pull(not self._sending & 0x80 >> clocks)

    def _pull(self, low: bool) -> None:
        if low != self._pulling:
            self._pulling = low
            self.on_pull("sda", low)

    def _spoil(self, reason: str) -> None:
        self.on_fault(reason)
        self.abandon()
