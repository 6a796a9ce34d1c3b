"""The battery estimates, on made-up parts whose sums are easy to follow."""

import re
from dataclasses import replace
from operator import add

import pytest

from bamboozle_boards import controllers, displays, paths, power
from bamboozle_sim import boards
from bamboozle_tools.bench import cells


@pytest.fixture
def round_figures(monkeypatch):
    currents = power.Currents((8, 16), (4, 8), (2, 4), (1, 2), to_cells=(1, 1))
    for name, real in controllers.CONTROLLERS.items():
        made_up = replace(real, currents=currents, converter=power.Converter("X", idle=2))
        monkeypatch.setitem(controllers.CONTROLLERS, name, made_up)
    for name, real in displays.DISPLAYS.items():
        monkeypatch.setitem(displays.DISPLAYS, name, replace(real, lit_ma=4, dark_ma=(0.5, 1)))
    monkeypatch.setattr(power, "FROM_3V3", (1, 2))
    monkeypatch.setattr(power, "LATCH_OFF", (0.01, 0.1))
    monkeypatch.setattr(power, "CAPACITY_MAH", ((20, 730), (float("inf"), 365)))
    monkeypatch.setattr(power, "KEEPS_MONTHS", (100, 10))
    monkeypatch.setattr(power, "DIODE_LEAVES", 0.5)


@pytest.mark.parametrize(
    ("board", "hours", "months"),
    [
        # The controller takes 5.5 to 11 mA in play. LEDs are lit for an eighth of the time.
        ("pico-lcd", (730 / (5.5 + 8), 365 / (11 + 16)), (1 / 0.02, 1 / 0.2)),
        ("pico", (365 / (5.5 + 1), 365 / (11 + 2)), (1 / 4.01, 1 / 12.1)),
        ("esp32", (730 / (5.5 + 1 + 2), 730 / (11 + 2 + 4)), (1 / 4.01, 1 / 10.1)),
    ],
)
def test_each_part_takes_its_share_of_the_cells(round_figures, board, hours, months):
    assert cells.play_hours(boards.load(board), 0.5, 0.25) == pytest.approx(hours)
    assert cells.shelf_months(boards.load(board)) == pytest.approx(months)


def test_a_controller_with_no_figures_gets_no_estimate():
    board = boards.load("pico-lcd").on("pico2")
    assert (cells.play_hours(board, 0.01, 0.02), cells.shelf_months(board)) == (None, None)
    assert "no figures" in dict(cells.assumptions())["Raspberry Pi Pico 2"]


def test_the_c3_guide_rests_on_the_shares_that_the_benchmark_measured(monkeypatch):
    figures = (paths.BOARDS.parent / "docs" / "figures.md").read_text(encoding="utf-8")
    shares = re.search(r"`pico-lcd` .* ([\d.]+) % and ([\d.]+) % \|", figures).groups()
    awake, sounding = (float(share) / 100 for share in shares)
    guide = (paths.BOARDS / "esp32c3-lcd" / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| (\d+)(?: to (\d+))? µA \| (.*) \|", guide)
    assert len(rows) == 5
    board, c3 = boards.load("esp32c3-lcd"), controllers.ESP32_C3
    assert tuple(int(ua) / 1000 for ua in rows[0][:2]) == c3.currents.asleep
    more = [int(ua) / 1000 for ua in re.search(r"(\d+) to (\d+) µA more", guide).groups()]
    assert c3.currents.between_ticks == pytest.approx([*map(add, c3.currents.asleep, more)])
    for best, worst, stated in rows:
        asleep = int(best) / 1000, int(worst or best) / 1000
        light = asleep[0] + more[0], asleep[1] + more[1]
        currents = replace(c3.currents, asleep=asleep, between_ticks=light)
        monkeypatch.setitem(controllers.CONTROLLERS, c3.name, replace(c3, currents=currents))
        hours = [cells.play_hours(board, awake, share) for share in (sounding, 0)]
        spans = [cells.span(pair, 2) for pair in (*hours, cells.shelf_months(board))]
        assert stated.split(" | ") == spans
