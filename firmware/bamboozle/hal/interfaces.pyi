# What a port's module and a display driver's module must offer. Times are those of `Clock`.

from array import array
from typing import Protocol

class Port(Protocol):
    """Made as `Port(contacts)`."""

    def release(self) -> None:
        """Let go of a latch, so that a board left at the REPL does not drain its cells."""

    def listen(self, side: int, on: bool) -> None:
        """Attach or detach a button's interrupt. Orange is attached from the start."""

    def wait(self, until: int, sounding: bool) -> None:
        """Save power until then, or until a contact changes. May return early."""

    def sleep(self, until: int, jammed: bool) -> None:
        """As `wait`, but as deeply as the board can: it may lose power, or reboot to wake."""

    def wake(self) -> None:
        """Undo `sleep`, on a board that came back from it."""

    def woken(self) -> bool:
        """Whether the chip knows that a press of orange caused this boot."""

    def remember(self, words: array[int]) -> None:
        """Keep four words through a reboot, without writing flash or allocating."""

    def recall(self) -> bytes:
        """What `remember` was given, or anything at all."""

    def sense_mv(self) -> int | None:
        """One sample of the supply before its divider; None if the board has no sense pin."""

    def on_usb(self) -> bool:
        """Whether the board can tell that it is on USB power."""

    def may_have_host(self) -> bool:
        """Whether logging is worth its time."""

    def send(self, data: bytes) -> int:
        """Write what the console takes without waiting; returns how many bytes that was."""

class Displays(Protocol):
    """Made with the definition's [display] fields as keywords. Frames are orange, then purple."""

    # For each display, whether its chip acknowledged the last write; None if it cannot.
    answered: list[bool | None]

    def show(self, frames: list[int], dim: bool) -> None:
        """Send what changed. Allocates nothing."""

    def refresh(self, frames: list[int], dim: bool) -> None:
        """Send the settings and everything shown. Needed first, and after `off`."""

    def off(self) -> None:
        """Go dark, drawing as little as the chip can."""
