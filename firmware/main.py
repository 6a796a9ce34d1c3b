# Bamboozle timer: start-up. `bamboozle flash` knows its own main.py by this line.
import sys
import time

import machine

device = None
try:
    # The watchdog is started and stopped here, so that it also covers a package that hangs or
    # fails as it is imported.
    watchdog = machine.WDT(timeout=6000)
    try:
        from bamboozle import board

        # The waking press powers a latch for only a second, so this precedes the slow imports.
        if board.HOLD is not None:
            machine.Pin(board.HOLD, machine.Pin.OUT, value=1)

        from bamboozle.device import Device

        device = Device()
        device.run(watchdog.feed)
    except Exception as error:
        sys.print_exception(error)
        # The pause lets mpremote in even if every start fails.
        time.sleep_ms(3000)
        machine.reset()
except KeyboardInterrupt:
    # A watchdog would cut an upload short. Neither port has a call to stop it.
    if "rp2" in sys.platform:
        machine.mem32[0x4005B000] = 1 << 30  # clears the enable bit
    else:
        machine.WDT(timeout=24 * 3600 * 1000)
    if device:
        device.stop()
    raise
