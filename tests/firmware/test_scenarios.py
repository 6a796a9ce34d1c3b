"""Every file in tests/scenarios, on every board."""

from pathlib import Path

import pytest

from bamboozle_sim import replay, scenario
from table import BOARDS

SCENARIOS = sorted((Path(__file__).parents[1] / "scenarios").glob("*.txt"))


@pytest.mark.parametrize("first_tick", [0, 2**30 - 9_000], ids=["", "wrapping"])
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_scenario(make_table, path, board, first_tick):
    steps = scenario.load(path)
    assert any(step.action == "expect" for step in steps), "a scenario must expect something"
    failures = replay.play(make_table(board, first_tick=first_tick).rig, steps)
    assert [f"line {failure.step.line}: {failure}" for failure in failures] == []
