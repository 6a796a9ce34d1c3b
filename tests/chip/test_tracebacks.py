"""An exception on the emulated chip is a fault, with its file and line, though no host listens."""

import pytest

from bamboozle_boards import firmware
from bamboozle_sim import boards
from bamboozle_sim.rig import NotStarted
from bamboozle_tools import emulator
from bamboozle_tools.cli import main
from usb_host import UsbHost

MESSAGE = "far longer than the console's buffer " * 20
PROGRAM = f"""import machine, micropython, sys, time
micropython.alloc_emergency_exception_buf(100)
def handler(pin):
    misspelt
machine.Pin(9, machine.Pin.IN).irq(handler, machine.Pin.IRQ_RISING, hard=True)
print("Traceback (most recent call last):")
try:
    1 // 0
except Exception as error:
    sys.print_exception(error)
time.sleep_ms(500)
raise ValueError("{MESSAGE}")
"""


def traceback(line, function, error):
    place = f'File "main.py", line {line}, in {function}'
    return f"Traceback (most recent call last):\n  {place}\n{error}"


def place_of(text, module):
    path = f"bamboozle/{module}.py"
    source = firmware.sources(boards.load("pico"))[path]
    return f'File "{path}", line {source[: source.index(text)].count(chr(10)) + 1}'


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("0.1 expect 00 00\n0.2 press orange\n0.5 expect 00 00")
    return str(path)


@pytest.mark.parametrize(
    "image",
    [
        pytest.param("micropython", id="pico"),
        pytest.param("micropython_w", id="pico_w"),
        pytest.param("micropython_2", id="pico_2", marks=pytest.mark.slow),
    ],
)
def test_every_exception_is_reported_whole_printed_uncaught_or_in_an_interrupt(request, image):
    files = {"main.py": PROGRAM.encode()}
    with emulator.build(boards.load("pico"), request.getfixturevalue(image), extra=files) as rig:
        for _ in range(2):
            rig.processor.set_input(9, 0)
            rig.set_cells(True)
            rig.run(0.4)
            rig.processor.set_input(9, 1)
            rig.run(0.6)
            rig.set_cells(False)
        assert [fault.text for fault in rig.faults] == 2 * [
            traceback(8, "<module>", "ZeroDivisionError: divide by zero"),
            traceback(4, "handler", "NameError: name 'misspelt' isn't defined"),
            traceback(12, "<module>", f"ValueError: {MESSAGE.rstrip()}"),
        ]


def test_a_mistake_at_the_repl_is_no_fault_of_the_firmware(micropython, tmp_path):
    with UsbHost(micropython, tmp_path, {}) as unit:
        unit.open()
        unit.type("misspelt", end="\r")
        unit.expect("isn't defined\n>>> ")
        assert unit.rig.faults == []


def test_replay_fails_on_a_ready_made_image_that_raises_though_every_expect_holds(
    micropython, sabotage, game, tmp_path, capsys
):
    sabotage("hal/contacts", "contact(self.closed,", "contact(self.misspelt,")
    image = str(tmp_path / "mine.uf2")
    assert main(["image", "--board", "pico", "--micropython", str(micropython), "-o", image]) == 0
    assert main(["replay", "--board", "pico", "--chip", image, game]) == 1
    assert place_of("misspelt", "hal/contacts") in capsys.readouterr().err


def test_a_file_that_cannot_be_compiled_is_a_fault_of_the_firmware(
    micropython, sabotage, game, capsys
):
    sabotage("hal/rp2", "elif sounding or", "elif sounding misspelt or")
    with pytest.raises(NotStarted):
        emulator.build(boards.load("pico"), micropython)
    assert main(["replay", "--board", "pico", "--chip", str(micropython), game]) == 1
    assert place_of("misspelt", "hal/rp2") in capsys.readouterr().err
