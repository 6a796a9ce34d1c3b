"""Each trap of the ESP32-C3, and plain firmware that falls into it."""

import pytest

ORANGE, PURPLE = 5, 6
PRELUDE = """
import esp32, machine, select, sys, time
from machine import Pin, deepsleep, lightsleep
from esp32 import wake_on_gpio
orange, purple = Pin(5, Pin.IN, Pin.PULL_UP), Pin(6, Pin.IN, Pin.PULL_UP)
"""


@pytest.fixture
def run(run_main):
    return lambda main, closed=(): run_main("esp32c3", PRELUDE + main, closed)


def wait(chip, seconds):
    chip.run_until(chip.now_us + seconds * 1e6)
    return chip


def move(chip, pin, level):
    chip.set_input(pin, level)
    return wait(chip, 1)


@pytest.mark.parametrize(
    ("main", "error"),
    [
        ("esp32.wake_on_ext0", AttributeError),
        ("machine.freq(240_000_000)", ValueError),
        ("machine.ADC(Pin(6))", ValueError),
        ("wake_on_gpio([purple], False); deepsleep()", ValueError),
    ],
)
def test_what_a_c3_refuses_is_refused(run, main, error):
    assert [type(raised) for raised in run(main).console.errors] == [error]


def test_an_edge_interrupt_neither_ends_light_sleep_nor_hears_a_tap_in_it(run):
    chip = run("orange.irq(print, 12); lightsleep(5000); print('woke')")
    move(move(chip, ORANGE, 0), ORANGE, None)
    assert chip.console.text == ""
    assert wait(chip, 5).console.text == "woke\n"


@pytest.mark.parametrize(
    ("irq", "said"),
    [("", "woke\n"), ("orange.irq(id, 12)", ""), ("orange.irq(id, 12); orange.irq(None, 12)", "")],
    ids=["never set", "set", "removed"],
)
def test_waking_on_a_pin_that_has_had_a_handler_hangs_the_chip(run, irq, said):
    chip = run(f"{irq}\nwake_on_gpio([orange], False); lightsleep(60000); print('woke')")
    move(chip, ORANGE, 0)
    assert (chip.console.text, chip.reset_cause == chip.WDT_RESET) == (said, not said)


def test_the_interrupt_is_still_a_level_one_after_the_sleep(run):
    main = "orange.irq(id, 12); wake_on_gpio([orange], False); lightsleep(10); time.sleep_ms(9000)"
    chip = run(main)
    assert chip.running
    assert move(chip, ORANGE, 0).reset_cause == chip.WDT_RESET


def test_one_level_serves_all_wake_pins_so_a_release_goes_unseen(run):
    main = "wake_on_gpio([orange], True); wake_on_gpio([purple], False); lightsleep(60000)"
    chip = run(main, closed=[ORANGE])
    assert move(chip, ORANGE, None).in_lightsleep
    assert not move(chip, PURPLE, 0).in_lightsleep


def test_a_pin_stays_armed_after_it_is_left_out(run):
    main = "for pin in orange, purple: wake_on_gpio([pin], False); lightsleep(60000)"
    assert not run(main, closed=[ORANGE]).running


@pytest.mark.parametrize(
    ("then", "said"), [("", "0\n"), ("orange.init(Pin.IN, hold=False)", "1\n")]
)
def test_the_wake_pin_is_stuck_after_deep_sleep_until_it_is_released(run, then, said):
    chip = run("wake_on_gpio([orange], False); deepsleep()")
    chip.sources["main.py"] = f"{PRELUDE}{then}\nprint(orange())"
    chip.set_input(ORANGE, 0)
    assert move(chip, ORANGE, None).console.text == said


def test_a_pin_left_armed_by_deep_sleep_ends_light_sleep(run):
    chip = run("orange.init(hold=True); wake_on_gpio([orange], True); deepsleep()", [ORANGE])
    main = "orange.init(Pin.IN, hold=True); wake_on_gpio([purple], False); lightsleep(60000)"
    chip.sources["main.py"] = PRELUDE + main
    move(chip, ORANGE, None)
    assert (chip.boots, chip.running) == (2, False)


def test_a_write_that_polling_allows_still_stalls(run):
    main = """
time.sleep_ms(1000)
start = time.ticks_ms()
for _ in range(2):
    if select.poll().poll(0): sys.stdout.buffer.write(b'x')
stalled_ms = time.ticks_ms() - start
"""
    chip = run(main)
    chip.console.host_reading = False
    assert wait(chip, 2).interpreter.main_global("stalled_ms") == 200
