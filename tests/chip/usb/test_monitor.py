import re

import pytest
import serial

from bamboozle_sim.rig import ORANGE, PURPLE
from bamboozle_tools import compiler
from usb_host import PICO, UsbHost

CRASH_AT_A_HOLD = b"""\
from bamboozle.device import HOLD_BEEP
from bamboozle.parts import Piezo
Piezo.tone = lambda self, hz: 1 // (hz - HOLD_BEEP[0])
"""


def test_presses_a_replug_and_a_traceback_are_shown_with_the_time(micropython, tmp_path):
    with UsbHost(
        micropython, tmp_path, compiler.compiled_files(PICO) | {"boot.py": CRASH_AT_A_HOLD}
    ) as host:
        host.rig.start()
        host.plug()
        host.start("monitor")
        host.expect("watching")
        host.press(ORANGE)
        host.expect("orange acted")
        host.expect("bamboozle: orange")

        host.cable.pull()
        host.expect("unplugged")
        host.plug()
        host.expect("watching")
        host.press(PURPLE)
        host.expect("purple acted")
        assert host.rig.processor.boots == 1

        host.press(ORANGE, 2.2)
        host.expect("Traceback")
        host.expect('that is File "bamboozle/device.py", line')
        host.expect("ZeroDivisionError")
        host.expect("restarted")
        host.expect("watching")
        host.interrupt()
        assert host.finish() == 0
        for line in host.output.splitlines():
            assert re.match(r"\d\d:\d\d:\d\d\.\d{3}  ", line)


@pytest.mark.slow
def test_a_host_that_holds_the_port_without_reading_never_stalls_a_count(micropython, tmp_path):
    # Presses alone would take minutes to fill the pty, so a long print does it first.
    fill = "import sys; sys.stdout.buffer.write(bytes(100000)); import timer\r"
    files = compiler.compiled_files(PICO)
    files["timer.py"] = files.pop("main.py")
    with UsbHost(micropython, tmp_path, files) as host:
        host.plug()
        with serial.Serial(str(host.cable.port), timeout=0) as reader:
            host.run(0.1)
            reader.write(fill.encode())
            host.until_shown("00 00")
            assert host.cable.backed_up

            shown_at = {}
            host.rig.on_display = lambda both: shown_at.setdefault(both[ORANGE].text, host.rig.now)
            pressed_at = host.rig.now
            host.press(ORANGE)
            # Each of these logs a line, just before orange's next digit is due.
            for second in range(1, 5):
                host.run(pressed_at + second - 0.15 - host.rig.now)
                host.press(PURPLE)
            assert host.cable.backed_up
            for second in range(1, 5):
                assert shown_at[f"{second:02}"] - pressed_at == pytest.approx(second, abs=0.06)

            heard = bytearray()
            host.until(lambda: heard.extend(reader.read(4096)) or b"orange acted" in heard, "logs")
