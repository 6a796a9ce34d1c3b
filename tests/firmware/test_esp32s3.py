"""What differs on an ESP32-S3."""

import pytest


def test_the_virtual_chip_wakes_at_once_unless_orange_is_held(make_table, sabotage):
    sabotage("hal/esp32s3", "orange.init(hold=True)", "pass")
    table = make_table("esp32s3")
    table.skip(1795)
    assert table.at(10).processor.boots > 1


def test_the_virtual_chip_misreads_orange_unless_it_is_let_go(make_table, sabotage):
    sabotage("hal/esp32s3", ", hold=False", "")
    table = make_table("esp32s3")
    table.fall_asleep()
    table.press(41, "orange")
    table.press(45, "orange")
    assert table.shown(47.5) != "10 20"


@pytest.mark.parametrize("guarded", [True, False])
def test_a_host_that_stops_reading_delays_it_only_once(make_table, sabotage, guarded):
    if not guarded:
        sabotage("hal/esp32s3", "now() - began < _STALLED_MS", "True")
    table = make_table("esp32s3")
    table.chip.console.host_reading = False
    late = 0
    for at in range(1, 80, 5):
        table.press(at, "orange")
        table.press(at + 0.9, "purple")  # logging this may hold up orange's first second
        late += table.shown(at + 1.1) != "01 00"
        table.press(at + 1.7, "orange", 2.1)
    assert (late <= 1) == guarded
