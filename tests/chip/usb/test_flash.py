import re
import signal
import subprocess
import sys

import pytest

from bamboozle_boards import definition
from bamboozle_sim.rig import ORANGE
from bamboozle_tools import compiler
from usb_host import PICO, UsbHost

TIMER = compiler.compiled_files(PICO)
# A version that starts and plays, but differs in two files: one more byte is harmless in a .mpy.
OLDER = TIMER | {
    path: TIMER[path] + b"\0" for path in ("bamboozle/board.mpy", "bamboozle/device.mpy")
}
STRANGERS_MAIN = """\
# Somebody's thermostat, in °C. It survives one Ctrl-C, and leaves its watchdog running.
import machine, time
watchdog = machine.WDT(timeout=4000)
def loop():
    while True:
        watchdog.feed()
        time.sleep_ms(100)
try:
    loop()
except KeyboardInterrupt:
    loop()
""".encode()


def flash(host):
    host.start("flash", "--board", "pico")
    assert host.finish() == 0, host.output


def test_a_first_flash_saves_a_strangers_main_and_leaves_their_other_files(micropython, tmp_path):
    theirs = {"lib/sensor.py": b"x = 1\n", "notes.txt": b"mine", "bamboozle.round": b"round"}
    stale = {"bamboozle/device.py": b"raise SystemExit\n", "bamboozle/old/gone.mpy": b"M"}
    (tmp_path / "main.py.1.bak").write_bytes(b"an earlier backup")
    with UsbHost(micropython, tmp_path, theirs | stale | {"main.py": STRANGERS_MAIN}) as host:
        host.plug()
        host.run(0.5)
        host.start("flash", "--board", "pico")
        host.expect("Copying")
        host.run(5)  # longer than their watchdog
        assert host.finish() == 0, host.output

        assert host.files() == theirs | TIMER
        assert (tmp_path / "main.py.1.bak").read_bytes() == b"an earlier backup"
        assert (tmp_path / "main.py.2.bak").read_bytes() == STRANGERS_MAIN
        assert "main.py.2.bak" in host.output
        assert host.rig.processor.boots == 2
        host.until_shown("00 00")


def test_the_running_timers_watchdog_does_not_cut_an_upload(micropython, tmp_path):
    with UsbHost(micropython, tmp_path, OLDER) as host:
        host.plug()
        host.until_shown("00 00")
        host.press(ORANGE)
        host.until_shown("01 00")
        host.start("flash", "--board", "pico")
        host.expect("Copying")
        host.run(7)
        assert host.rig.processor.boots == 1
        assert host.finish() == 0, host.output
        assert host.rig.processor.boots == 2
        assert host.files() == TIMER
        assert f"Copied 3 of {len(TIMER)} files" in host.output
        assert not list(tmp_path.glob("*.bak"))


@pytest.mark.slow
def test_a_unit_asleep_on_usb_is_flashed_and_restarts_awake(micropython, tmp_path):
    with UsbHost(micropython, tmp_path, OLDER) as host:
        host.rig.start()
        host.rig.set_battery(1.9)
        host.press(ORANGE, 2.2)
        host.run(3)
        host.plug()
        host.run(1)
        assert host.rig.shown() == "dark"
        flash(host)
        assert host.files() == TIMER
        host.until_shown("00 00")


@pytest.mark.slow
@pytest.mark.parametrize("cells", [True, False])
def test_flashing_again_mends_a_board_whose_cable_was_pulled(micropython, tmp_path, cells):
    """With cells in, the chip is left in the middle of a command, with a file open."""
    with UsbHost(micropython, tmp_path, OLDER) as host:
        host.plug()
        host.rig.set_cells(cells)
        host.start("flash", "--board", "pico")
        host.expect("device.mpy")
        host.run(0.02)
        host.cable.pull()
        assert host.finish() == 2
        assert "run the same command again" in host.output
        assert "main.py" not in host.files()

        host.plug()
        flash(host)
        assert host.files() == TIMER


@pytest.mark.slow
@pytest.mark.parametrize("broken", ["unit", "board"])
def test_firmware_that_is_failing_at_every_start_lets_a_flash_in(micropython, tmp_path, broken):
    """With its definition broken, not even the count of failed starts works."""
    with UsbHost(micropython, tmp_path, TIMER | {f"bamboozle/{broken}.py": b"1 / 0\n"}) as host:
        host.plug()
        host.run(4)
        flash(host)
        assert host.files() == TIMER
        host.until_shown("00 00")


@pytest.mark.slow
def test_firmware_that_rests_after_failed_starts_lets_a_flash_in(micropython, tmp_path):
    with UsbHost(micropython, tmp_path, TIMER | {"bamboozle/device.py": b"1 / 0\n"}) as host:
        host.rig.set_cells(True)
        host.rig.run(30)
        assert host.rig.processor.boots == 4
        host.plug()
        flash(host)
        assert host.files() == TIMER
        assert host.rig.processor.boots == 5


@pytest.mark.slow
def test_a_pico_w_is_recognised_and_gets_its_own_files(micropython_w, tmp_path):
    with UsbHost(micropython_w, tmp_path, TIMER) as host:
        host.plug()
        flash(host)
        assert "Raspberry Pi Pico W, MicroPython 1.27.0" in host.output
        assert host.files() == compiler.compiled_files(PICO.on("pico-w")) != TIMER
        host.until_shown("00 00")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "status", "said"),
    [
        (TIMER | {"boot.py": b"import network\n"}, 1, "boot.py fails"),
        ({"photos.bin": bytes(344 * 4088)}, 2, "filesystem is full"),
    ],
)
def test_what_keeps_the_timer_from_starting_is_reported(micropython, tmp_path, files, status, said):
    with UsbHost(micropython, tmp_path, files) as host:
        host.plug()
        host.start("flash", "--board", "pico")
        assert (host.finish(), said in host.output) == (status, True)
        assert host.files().items() >= files.items()


@pytest.mark.slow
def test_a_builder_with_no_hardware_can_flash_a_new_pico_and_press_a_button(micropython, tmp_path):
    command = [sys.executable, "-m", "bamboozle_tools.emulated_usb", "--board", "pico", micropython]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as pico:
        # A reader of its output has no other way to give up.
        previous = signal.signal(signal.SIGALRM, lambda *_: pico.kill())
        signal.alarm(240)
        try:
            port = re.search(r"is on (\S+)\.", pico.stdout.readline())[1]
            flashing = [*command[:2], "bamboozle_tools", "flash", "--board", "pico", "--port", port]
            subprocess.run(flashing, cwd=tmp_path, check=True)
            assert any(line.endswith("00 00\n") for line in pico.stdout)
            print("p", file=pico.stdin, flush=True)
            assert any(line.endswith("00 01\n") for line in pico.stdout)
        finally:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, previous)
            pico.terminate()
    assert pico.returncode == 0


def test_a_zero_knows_of_the_computer_and_is_flashed_while_it_counts(micropython, tmp_path):
    zero = definition.load("zero")
    timer = compiler.compiled_files(zero)
    with UsbHost(micropython, tmp_path, timer | {"bamboozle/stale.mpy": b"M"}, zero) as host:
        host.plug()
        host.until_shown("00 00")
        host.start("monitor")
        host.expect("watching")
        host.press(ORANGE)
        host.expect("orange acted")
        host.interrupt()
        host.finish()
        host.start("flash", "--board", "zero")
        assert (host.finish(), host.files()) == (0, timer), host.output
        host.until_shown("00 00")
