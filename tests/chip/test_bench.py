import pytest

from bamboozle_tools.bench.__main__ import main

pytestmark = [pytest.mark.chip, pytest.mark.slow]


def test_the_benchmark_prints_its_tables(micropython, capsys):
    assert main([str(micropython), "--quick"]) == 0
    rows = [
        [cell.strip() for cell in line.split("|")] for line in capsys.readouterr().out.splitlines()
    ]
    table = {row[1]: row[2:-1] for row in rows if len(row) > 2}
    _, ours, *_, baseline = (float(cell.split()[0]) for cell in table["CPU awake, idle"])
    assert 0 < ours < baseline
    assert table["pico-lcd"][1] == "60 to 120"
