"""A TM1637 four-digit LED clock module."""

from bamboozle_sim.displays.base import DisplayModel, Readout
from bamboozle_sim.processor import Level

_SLOW_RISE_US = 100  # a module with 10 nF on each line
_DUTY_16THS = (1, 2, 4, 10, 11, 12, 13, 14)


class TM1637(DisplayModel):
    def connect(self) -> None:
        # A board that asks for a shorter step is saying that its modules are faster.
        self.rise_us = min(self._settings["step_us"], _SLOW_RISE_US)
        self._clk = self._dio = self._dio_released = True
        self._clk_ready = self._dio_ready = 0.0  # when a released line has risen
        self._acknowledging = False
        self._bits: int | None = None  # clocks into the current byte; None outside a transfer
        self._byte = 0
        self._address: int | None = None

    def glitch(self) -> None:
        self._memory = bytearray(self._chance.randbytes(6))
        self._advance = self._chance.random() < 0.5
        self._on = False
        self._level = 0
        self._abandon()

    def readouts(self) -> list[Readout]:
        if not self._on:
            return self.unlit()
        colon = bool(self._memory[1] & 0x80)
        return self.clock_face(self._memory, colon, _DUTY_16THS[self._level] / 16)

    def _on_clk(self, level: Level) -> None:
        high = level != 0
        now = self._time.now_us
        if level == 1:  # only a line that is let go has to wait for its pull-up
            self._clk_ready = now
        elif high and not self._clk:
            self._clk_ready = now + self.rise_us
        if high == self._clk:
            return
        self._clk = high
        if self._bits is None:
            return
        if high:
            if now < self._dio_ready and not self._acknowledging:
                self._spoil("CLK rose before DIO had risen")
                return
            if self._bits < 8:
                self._byte |= self._dio << self._bits
            self._bits += 1
        elif now < self._clk_ready:
            self._spoil("CLK fell before it had risen")
        elif self._bits == 8:
            self._acknowledge(True)
            self._take(self._byte)
        elif self._bits == 9:
            self._acknowledge(False)
            self._bits = self._byte = 0
            if self._dio_released:
                self._dio_ready = now + self.rise_us

    def _on_dio(self, level: Level) -> None:
        # Push-pull drivers leave the eighth bit on the line through the ACK, and chips read them.
        if level == 1 and self._acknowledging:
            self._spoil("DIO was driven high against the chip's ACK")
        high = level != 0
        now = self._time.now_us
        self._dio_released = level is None
        if level == 1:
            self._dio_ready = now
        if high == self._dio:
            return
        self._dio = high
        too_soon = now < self._clk_ready or now < self._dio_ready
        self._dio_ready = now + self.rise_us if level is None else 0.0
        if not self._clk or self._acknowledging:
            return
        if too_soon:
            self._spoil("a start or stop came before the lines had risen")
        else:
            self._abandon()
            if not high:
                self._bits = 0
        if high:
            self.on_transfer()

    def _take(self, byte: int) -> None:
        if self._address is not None:
            if self._address < len(self._memory):
                self._memory[self._address] = byte
            self._address += self._advance
        elif byte >> 6 == 1:
            self._advance = not byte & 4
        elif byte >> 6 == 2:
            self._on, self._level = bool(byte & 8), byte & 7
        elif byte >> 6 == 3:
            self._address = byte & 7

    def _acknowledge(self, low: bool) -> None:
        if low != self._acknowledging:
            self._acknowledging = low
            self.on_pull("dio", low)

    def _spoil(self, reason: str) -> None:
        self.on_fault(reason)
        self._abandon()

    def _abandon(self) -> None:
        self._bits = self._address = None
        self._byte = 0
        self._acknowledge(False)
