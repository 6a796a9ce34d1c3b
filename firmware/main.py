# Bamboozle timer: start-up. `bamboozle flash` knows its own main.py by this line.
import sys
import time

import machine

device = None
try:
    try:
        from bamboozle import board

        # The waking press powers a latch for only a second, so this precedes the slow imports.
        if board.HOLD is not None:
            machine.Pin(board.HOLD, machine.Pin.OUT, value=1)

        from bamboozle.device import Device

        device = Device()
        device.run()
    except Exception as error:
        sys.print_exception(error)
        # The pause lets mpremote in even if every start fails.
        time.sleep_ms(3000)
        machine.reset()
except KeyboardInterrupt:
    if device:
        device.stop()
    raise
