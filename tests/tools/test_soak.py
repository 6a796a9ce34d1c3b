import os
import signal
import subprocess
import sys

import pytest

from bamboozle_tools.soak import faults as soak
from tabletop import BOARDS


@pytest.mark.parametrize("first", range(len(soak.FAULTS)))
def test_the_unit_comes_back_from_a_quick_share_of_the_faults(first):
    seeds = range(first, 52, len(soak.FAULTS))
    assert [failure for _, failure in map(soak.trial, seeds) if failure] == []


@pytest.mark.parametrize(
    ("fault", "path", "old", "new"),
    [
        ("hang", "stores/round", "self._memory.remember(record.words)", "pass"),
        ("hang", "games/bamboozle", "now - run_s * 1000", "now - run_s * 1000 - 1000"),
        ("glitch", "device", "_REFRESH_MS = const(4900)", "_REFRESH_MS = const(5900)"),
        ("corrupt state", "record", "bytes(words) != data", "False"),
        ("failing starts", "supervisor", "const(3)", "const(8)"),
        ("ctrl c", "supervisor", "latch.release()", "pass"),
        ("ctrl c", "hal/rp2", "if not self.on_usb():", "if False:"),
        ("weak cells", "stores/round", "= cells_are_weak()", "= False"),
        ("weak cells", "unit", "self.asleep or self.charge == EMPTY)", "self.asleep)"),
        ("purple at sleep", "device", "parts.system.listen(PURPLE, False)", "pass"),
        (
            "cut while storing",
            "hal/file",
            "if data:",
            "if data and not open(self._path, 'wb').__exit__():",
        ),
        ("damaged settings", "stores/settings", " and _sealed(data[:-2]) == data", ""),
        ("usb bus reset", "parts", "in (2, 0)", "in (0,)"),
        ("glitch", "device", "self._parts.latch.release()", "pass"),
    ],
)
def test_the_soak_notices_broken_firmware(sabotage, fault, path, old, new):
    sabotage(path, old, new)
    first = [each.__name__ for each in soak.FAULTS].index("_" + fault.replace(" ", "_"))
    assert any(soak.trial(seed)[1] for seed in range(first, 600, len(soak.FAULTS)))


@pytest.mark.skipif(os.name != "posix", reason="it signals a process group")
def test_ctrl_c_ends_the_soak_with_130_and_no_verdict():
    code = (
        "import sys; from bamboozle_tools.soak import __main__ as m\n"
        "def announce(trials, *a, **k): next(trials); print('begun', flush=True); return trials\n"
        "m.track = announce; sys.exit(m.main([]))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        assert process.stdout.readline() == "begun\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("", 130)


@pytest.mark.parametrize("board", BOARDS)
def test_12_days_across_the_tick_wrap(make_table, board):
    """Play crosses one wrap; another passes in a sleep longer than tick differences can span."""
    day = 86_400
    table = make_table(board, first_tick=2**30 - 5_000)
    table.write(12, 20)
    for visit in (3 * day, 2**30 / 1000):
        assert table.shown(visit) == "dark"
        table.press(visit, "orange")
        table.press(visit + 3, "purple")
        assert table.shown(visit + 6.5) == "12 17"
        table.press(visit + 7, "purple")
        assert table.shown(visit + 9) == "12 20"
