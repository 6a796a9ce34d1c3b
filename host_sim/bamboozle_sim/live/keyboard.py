"""Keys from a terminal as they are typed, on Windows and elsewhere."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# Waits up to so many seconds, and returns the keys that came: "a", "A", "space", "up".
ReadKeys = Callable[[float], list[str]]

_NAMES = {" ": "space", "\x1b": "escape", "\x03": "escape", "\x04": "escape"}
_ANSI_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_WINDOWS_ARROWS = {"H": "up", "P": "down", "M": "right", "K": "left"}
# An escape sequence, whole, so that its letters are not taken for keys; or else one character.
_ANSI_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O)([@-~])|(\x1b[ -~]|.)", re.DOTALL)
_WINDOWS_POLL_S = 0.015


def read_windows(kbhit: Callable[[], bool], getwch: Callable[[], str], wait_s: float) -> list[str]:
    """`kbhit` and `getwch` are msvcrt's, which has no way to wait for a key with a time limit."""
    while wait_s > 0 and not kbhit():
        time.sleep(min(wait_s, _WINDOWS_POLL_S))
        wait_s -= _WINDOWS_POLL_S
    keys = []
    while kbhit():
        key = getwch()
        keys.append(_WINDOWS_ARROWS.get(getwch(), "") if key in "\0\xe0" else _NAMES.get(key, key))
    return keys


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        yield lambda wait_s: read_windows(msvcrt.kbhit, msvcrt.getwch, wait_s)

else:
    import select
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        """No echo and no waiting for Enter, until the block is left."""
        fd = sys.stdin.fileno()

        def read(wait_s: float) -> list[str]:
            if not select.select([fd], [], [], wait_s)[0]:
                return []
            typed = os.read(fd, 1024).decode(errors="replace") or "\x04"
            return [
                _ANSI_ARROWS.get(final, "") if final else _NAMES.get(key, key)
                for final, key in _ANSI_KEY.findall(typed)
            ]

        kept, mode = termios.tcgetattr(fd), termios.tcgetattr(fd)
        mode[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON)
        mode[tty.CC][termios.VMIN], mode[tty.CC][termios.VTIME] = 1, 0
        # Ctrl-Z and Ctrl-\ would leave the shell on the view's screen, with no cursor.
        mode[tty.CC][termios.VSUSP] = mode[tty.CC][termios.VQUIT] = os.fpathconf(fd, "PC_VDISABLE")
        try:
            termios.tcsetattr(fd, termios.TCSANOW, mode)
            yield read
        finally:
            # A terminal that has hung up has no settings to put back.
            with suppress(termios.error):
                termios.tcsetattr(fd, termios.TCSANOW, kept)
