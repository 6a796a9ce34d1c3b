"""The file in which a round waits while a latch has the power off."""

import os

_PATH = "/bamboozle.round"


class Shelf:
    def __init__(self) -> None:
        try:
            with open(_PATH, "rb") as file:
                self._data: bytes = file.read(64)
        except OSError:
            self._data = b""

    def read(self) -> bytes:
        return self._data

    def write(self, data: bytes) -> bool:
        """Keep `data`, or no file if it is empty. Returns whether flash had to be touched.

        littlefs commits a file when it is closed, so a power cut leaves no part of one.
        """
        if data == self._data:
            return False
        try:
            if data:
                with open(_PATH, "wb") as file:
                    file.write(data)
            else:
                os.remove(_PATH)
            self._data = data
        except OSError:
            # A full filesystem costs the round. Raising would keep the power on for ever.
            pass
        return True
