"""The battery estimates, against sums worked out separately."""

import pytest

from bamboozle_sim import boards
from bamboozle_tools.bench import cells


def test_hours_of_play():
    # Best: 2 * (0.01 * 26 + 0.02 * 19 + 0.97 * 1) + 2 * 0.165 * 1.65 = 3.76 mA from 1000 mAh.
    # Worst: 2.8 * (0.01 * 26 + 0.02 * 22 + 0.97 * 1.6) + 2 * 0.165 * 2.2 = 7.03 mA.
    assert cells.play_hours(boards.load("pico-lcd"), 0.01, 0.02) == pytest.approx((266, 142), 0.01)


def test_leds_draw_by_their_brightness():
    # Best: 20 * 1.65 + 2 * 7 * 1.65 = 56.1 mA from 900 mAh.
    assert cells.play_hours(boards.load("esp32"), 1, 0)[0] == pytest.approx(900 / 56.1)


def test_months_on_the_shelf():
    # Best: 2 * 1 + 2 * 0.1 * 1.65 = 2.33 mA from the 900 mAh that the diode leaves.
    assert cells.shelf_months(boards.load("pico"))[0] == pytest.approx(900 / 2.33 / 730)
    assert cells.shelf_months(boards.load("pico-lcd")) == (120, 60)
