"""Every file in tests/scenarios on every board, and some on the displays that no board has.

tests/chip/test_pairings.py has the other controllers, and every pairing.
"""

import pytest

from bamboozle_tools import pairings
from tabletop import assert_plays_virtually, case_id, scenario_cases

OTHERS = scenario_cases(map(pairings.load, ("esp32c3+max7219", "esp32c3+ht16k33x2")))
SHARE = [(board, path) for board, path in OTHERS if path.name[:2] in ("07", "11", "14", "22")]


@pytest.mark.parametrize(("board", "path"), [*scenario_cases(), *SHARE], ids=case_id)
def test_scenario(board, path):
    assert_plays_virtually(board, path)
