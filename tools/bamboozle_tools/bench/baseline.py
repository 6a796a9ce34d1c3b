"""The main.py of the usual design, for comparison: poll every 10 ms and redraw.

It runs on the board, with the timer's own display driver. A press starts or stops a count-up.
"""

import time

from machine import Pin

from bamboozle import board
from bamboozle.glyphs import COLON, number
from bamboozle.hal.ht1621 import Displays


def main() -> None:
    Pin(board.HOLD, Pin.OUT, value=1)
    pins = [Pin(gpio, Pin.IN, Pin.PULL_UP) for gpio in board.BUTTONS]
    displays = Displays(**board.DISPLAY_SETTINGS)
    displays.refresh([number(0) | COLON] * 2, False)
    last = [pin() for pin in pins]
    steady = list(last)
    started = [time.ticks_ms()] * 2
    counting = [False, False]
    shown = [0, 0]
    while True:
        now = time.ticks_ms()
        for side in range(2):
            level = pins[side]()
            # Two polls in a row must agree, which is the debounce.
            if level == last[side] and level != steady[side]:
                steady[side] = level
                if not level:
                    counting[side] = not counting[side]
                    started[side] = now
            last[side] = level
            if counting[side]:
                shown[side] = min(99, time.ticks_diff(now, started[side]) // 1000)
            displays._write(side, number(shown[side]) | (0 if counting[side] else COLON), True)
        time.sleep_ms(10)


main()
