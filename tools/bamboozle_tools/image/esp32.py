"""Flash images for the classic ESP32, to be loaded by esptool."""

import hashlib
import struct
from collections.abc import Mapping

from bamboozle_tools.image import common
from bamboozle_tools.image.common import CUT_OFF, SECTOR, Unfit

LOAD_AT = 0x1000  # where the boot loader goes, and so where MicroPython's own .bin starts

_TABLE_AT = 0x8000
_ROW = struct.Struct("<2sBBII16sI")
_ROW_MAGIC = b"\xaa\x50"
_APP = 0
_HEADER_BYTES = 24
_PROG_SIZE = 32
_CHIPS = {2: "ESP32-S2", 5: "ESP32-C3", 9: "ESP32-S3", 12: "ESP32-C2", 13: "ESP32-C6"}


def combine(micropython: bytes, files: Mapping[str, bytes], flash_mb: int) -> bytes:
    if micropython.startswith(common.UF2_MAGIC):
        raise Unfit("is a UF2 file, for a Pico or the like; an ESP32 needs a .bin")
    if not micropython.startswith(common.ESP_MAGIC):
        raise Unfit("is not an ESP32 firmware file")
    chip = int.from_bytes(micropython[12:14], "little")
    if chip:
        raise Unfit(f"is for {_CHIPS.get(chip, 'another chip')}, not the classic ESP32")

    flash = b"\xff" * LOAD_AT + micropython
    partitions = _partitions(flash)
    apps = [start for kind, start, _ in partitions.values() if kind == _APP]
    if not apps:
        raise Unfit("has no partition table; use the whole .bin, not the .app-bin")
    _check_whole(flash[apps[0] :])
    common.check_version(flash)

    # Up to 1.25 the table fixes the filesystem; later it takes the rest of the flash.
    if "vfs" in partitions:
        _, start, size = partitions["vfs"]
    else:
        start = max(start + size for _, start, size in partitions.values())
        size = (flash_mb << 20) - start
    if size < 32 * SECTOR or start + size > flash_mb << 20:
        raise Unfit(f"needs more than {flash_mb} MB of flash; give --flash-size")
    if len(flash) > start:
        raise Unfit("already holds files; start from plain MicroPython")
    return (flash.ljust(start, b"\xff") + common.filesystem(files, size, _PROG_SIZE))[LOAD_AT:]


def _partitions(flash: bytes) -> dict[str, tuple[int, int, int]]:
    """Type, start and size by label."""
    table = flash[_TABLE_AT : _TABLE_AT + SECTOR]
    if len(table) < SECTOR:
        raise Unfit(CUT_OFF)
    found = {}
    for magic, kind, _, start, size, label, _ in _ROW.iter_unpack(table):
        if magic != _ROW_MAGIC:
            break
        found[label.rstrip(b"\0").decode(errors="replace")] = (kind, start, size)
    return found


def _check_whole(app: bytes) -> None:
    """An application is a header, segments, a checksum byte, and usually a SHA-256 of all that."""
    if len(app) < _HEADER_BYTES or not app.startswith(common.ESP_MAGIC):
        raise Unfit(CUT_OFF)
    end = _HEADER_BYTES
    for _ in range(app[1]):
        end += 8 + int.from_bytes(app[end + 4 : end + 8], "little")
    end += 16 - end % 16
    hashed = app[_HEADER_BYTES - 1]
    if len(app) < end or (hashed and app[end : end + 32] != hashlib.sha256(app[:end]).digest()):
        raise Unfit(CUT_OFF)
