# The host generates this module from the board's definition.

NAME: str
PORT: str
BUTTONS: tuple[int, int]
DISPLAY: str
DISPLAY_SETTINGS: dict[str, int]
SENSE: int | None
USB_SENSE: int | None
DIVIDER: int
DROP_MV: int
LOW_MV: int
EMPTY_MV: int
PIEZO: int | None
HOLD: int | None
