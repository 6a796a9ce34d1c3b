"""UF2 images for the Raspberry Pi Pico."""

import re
import struct
from collections.abc import Mapping

from bamboozle_tools.image import common
from bamboozle_tools.image.common import CUT_OFF, SECTOR, Unfit

FILES_AT = 0xA0000  # offsets into the flash
FLASH_BYTES = 2 << 20

_FLASH_ADDRESS = 0x10000000
_PAGE = 256
_BLOCK = struct.Struct("<4s7I476sI")
_SECOND_MAGIC = 0x9E5D5157
_END_MAGIC = 0x0AB16F30
_HAS_FAMILY = 0x2000
_RP2040 = 0xE48BFF56
_RP2350 = range(0xE48BFF57, 0xE48BFF5C)


def combine(uf2: bytes, files: Mapping[str, bytes]) -> bytes:
    flash = read(uf2)
    if len(flash) > FILES_AT:
        raise Unfit("already holds files; start from plain MicroPython")
    volume = common.filesystem(files, FLASH_BYTES - FILES_AT, _PAGE)
    # Whole sectors, for the boot ROM's sake, and the whole filesystem, so that nothing of an old
    # one is left to be mistaken for part of it.
    flash += b"\xff" * (-len(flash) % SECTOR)
    return encode({0: flash, FILES_AT: volume})


def encode(regions: Mapping[int, bytes]) -> bytes:
    """One numbered sequence: the boot ROM restarts the chip as soon as a sequence is complete."""
    pages = [
        (_FLASH_ADDRESS + start + offset, data[offset : offset + _PAGE])
        for start, data in regions.items()
        for offset in range(0, len(data), _PAGE)
    ]
    head = (common.UF2_MAGIC, _SECOND_MAGIC, _HAS_FAMILY)
    return b"".join(
        _BLOCK.pack(*head, address, _PAGE, number, len(pages), _RP2040, page, _END_MAGIC)
        for number, (address, page) in enumerate(pages)
    )


def read(uf2: bytes) -> bytes:
    """The flash that a UF2 file of MicroPython for the Pico fills, from its start."""
    if uf2.startswith(common.ESP_MAGIC):
        raise Unfit("is for an ESP32, not a Pico")
    if not uf2.startswith(common.UF2_MAGIC):
        raise Unfit("is not a UF2 file")
    if len(uf2) % _BLOCK.size:
        raise Unfit(CUT_OFF)
    blocks = list(_BLOCK.iter_unpack(uf2))
    flash = bytearray()
    for index, block in enumerate(blocks):
        first, second, _, address, size, number, count, family, data, end = block
        if (first, second, end) != (common.UF2_MAGIC, _SECOND_MAGIC, _END_MAGIC):
            raise Unfit(CUT_OFF)
        if family in _RP2350:
            raise Unfit("is for the RP2350 of a Pico 2, not the Pico's RP2040")
        if family != _RP2040:
            raise Unfit(f"is for another chip (UF2 family {family:#x}), not the Pico's RP2040")
        if (number, count, size) != (index, len(blocks), _PAGE):
            raise Unfit(CUT_OFF)
        offset = address - _FLASH_ADDRESS
        if not 0 <= offset <= FLASH_BYTES - _PAGE:
            raise Unfit("does not fit the Pico's flash")
        flash += b"\xff" * (offset - len(flash))
        flash[offset : offset + _PAGE] = data[:_PAGE]

    common.check_version(bytes(flash))
    named = re.search(rb"(?:; |\0)([^\0;]{1,60}) with RP2040", flash)
    name = named[1].decode(errors="replace") if named else "board that it does not name"
    if name != "Raspberry Pi Pico":
        raise Unfit(f"is for the {name}, which keeps its files elsewhere than a plain Pico")
    return bytes(flash)
