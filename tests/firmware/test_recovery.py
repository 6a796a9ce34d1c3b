"""After a knock: glitches, hangs, exceptions and saved state."""

import pytest

from tabletop import BOARDS

ROUND_FILE = "/bamboozle.round"


@pytest.fixture(params=["hang", "exception"])
def knock(request, table):
    def knock(at):
        table.at(at)
        if request.param == "hang":
            table.rig.hang()
        else:
            table.chip.throw(MemoryError())

    yield knock
    table.chip.console.errors[:] = [
        e for e in table.chip.console.errors if type(e) is not MemoryError
    ]


@pytest.mark.parametrize("counting", [False, True])
def test_a_display_that_lost_its_settings_is_right_within_5_s(table, counting):
    if counting:
        table.press(1, "both")
    for step in range(12):
        at = 2.2 + step * 6.05
        table.at(at).glitch()
        assert table.rig.shown() == "dark"
        seconds = int(at + 4) if counting else 0
        assert table.shown(at + 5) == f"{seconds:02} {seconds:02}"
    assert not any(readout.stray for _, readouts in table.changes for readout in readouts)


def test_a_count_up_carries_on_from_what_was_shown(table, knock):
    table.press(1, "both")
    table.press(8.5, "orange")
    knock(20.5)
    table.changes.clear()
    table.at(30.5)
    assert table.chip.boots == 2
    shown = [readouts[1].text for _, readouts in table.changes]
    assert shown == [str(20 + step) for step in range(len(shown))]
    assert len(shown) >= 3
    assert table.rig.shown().startswith("07 ")


def test_a_count_down_carries_on_and_can_still_be_a_false_start(table, knock):
    table.write(12, 20)
    table.press(30, "purple")
    knock(30.5)
    while table.rig.shown() != "12 18":
        assert table.rig.now < 42
        table.rig.run(0.1)
    table.press(table.rig.now, "purple")
    assert table.shown(50) == "12 20"


def test_a_second_hang_at_any_point_of_the_restart_is_survived_too(table):
    table.write(12, 20)
    # Until HOLD is raised, a hang lets a latch cut the power instead.
    for step in range(0 if table.rig.board.hold is None else 2, 13):
        table.rig.hang()
        while not table.chip.running:
            table.rig.run(0.005)
        table.rig.run(0.001 + step * 0.028)
        table.rig.hang()
        table.rig.glitch()
        assert table.shown(table.rig.now + 10) == "12 20"


def test_a_finished_round_is_still_finished(table, knock):
    table.write(12, 20)
    table.press(30, "purple")
    table.press(37.5, "orange")
    knock(60)
    assert table.shown(70) == "00 13"
    table.press(70, "purple")
    assert table.shown(73) == "00 00"


def test_a_sleeping_unit_stays_dark(table, knock):
    table.write(12, 20)
    table.skip(1790)
    knock(31.7)
    table.changes.clear()
    table.at(1900)
    assert table.changes == []
    table.press(1900, "orange")
    assert table.shown(1902) == "12 20"


def test_a_jammed_button_does_not_reset_the_recovered_round(table, knock):
    table.down(1, "orange")
    table.press(5, "purple")
    table.press(12.5, "purple")
    knock(15)
    assert table.shown(30) == "00 07"


@pytest.mark.parametrize("board", BOARDS)
def test_an_exception_in_the_interrupt_handler_leaves_no_button_dead(make_table, sabotage, board):
    sabotage("hal/contacts", "= ticks_ms()", "= ticks_ms() // (not 30_000 < ticks_ms() < 33_000)")
    table = make_table(board)
    table.write(12, 20)
    table.press(31, "purple")
    table.press(41, "purple")
    assert table.shown(43.5) == "12 18"
    assert [type(error) for error in table.chip.console.errors] == [ZeroDivisionError]
    table.chip.console.errors.clear()


@pytest.mark.parametrize("table", ["esp32c3-lcd", "pico-lcd"], indirect=True)  # both memories
def test_any_flipped_bit_of_the_saved_state_gives_a_ready_unit(table):
    for bit in range(128):
        start = table.rig.now + 2
        table.press(start, "orange")
        table.at(start + 1.2).hang()
        table.chip.corrupt(bit)
        assert table.shown(start + 9) == "00 00", bit


def wake_with(table, data):
    table.at(table.rig.now + 1).set_cells(False)
    table.chip.flash.files[ROUND_FILE] = data
    table.at(table.rig.now + 10).set_cells(True)
    table.press(table.rig.now, "orange")
    return table.shown(table.rig.now + 0.5)


def test_any_flipped_bit_or_wrong_length_of_the_file_gives_a_ready_unit(make_table):
    table = make_table("pico-lcd")
    table.fall_asleep()
    good = table.chip.flash.files[ROUND_FILE]
    flipped = [(int.from_bytes(good) ^ 1 << bit).to_bytes(16) for bit in range(128)]
    for bad in [*flipped, b"", good[:15], good + b"\0", b"\xff" * 4096]:
        assert wake_with(table, bad) == "00 00", bad
    assert wake_with(table, good) == "12 20"


def record(*words):
    """A saved round made as docs/design.md describes it."""
    check = (words[0] * 61 * 61 + words[1] * 61 + words[2]) % 8388593
    return b"".join(word.to_bytes(4, "little") for word in (*words, check))


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("0101ba000c0c02001414020059c71800", "12 20"), ("0301ba0014020000b4251200e4952c00", "19 50")],
    ids=["Bamboozle", "Buffalo"],
)
def test_files_of_format_1_still_open(make_table, stored, shown):
    assert wake_with(make_table("pico-lcd"), bytes.fromhex(stored)) == shown


@pytest.mark.parametrize(
    "words",
    [
        (0xBA0201, 0x020C0C, 0x021414),
        (0xBA0165, 0x020C0C, 0x021414),
        (0xBA0101, 0x020C0C, 0x071414),
        (0xBA0101, 0x020C0C, 0x0214FF),
        (0xBA0103, 0x0215, 1000),
        (0xBA0103, 0x0214, 9_000_000),
    ],
    ids=["later version", "unknown game", "phase", "seconds", "length", "time left"],
)
def test_a_well_formed_file_that_makes_no_sense_gives_a_ready_unit(make_table, words):
    assert wake_with(make_table("pico-lcd"), record(*words)) == "00 00"


def test_the_file_is_written_as_documented_and_only_to_keep_a_round_through_sleep(make_table):
    table = make_table("pico-lcd")
    flash = table.chip.flash
    table.fall_asleep()
    table.rig.set_battery(1.9)
    table.press(40, "orange")  # on empty cells it goes back to sleep
    assert not table.at(50).powered
    assert (flash.writes, flash.files) == (1, {ROUND_FILE: record(0xBA0101, 0x020C0C, 0x021414)})
    table.rig.set_battery(3)
    table.press(50, "orange", 3)  # a reset, which leaves nothing to keep
    table.skip(1790)
    assert (table.at(70).powered, flash.writes, flash.files) == (False, 2, {})


def test_a_full_filesystem_does_not_keep_the_power_on(make_table):
    table = make_table("pico-lcd")
    table.chip.flash.full = True
    table.fall_asleep()
    assert not table.rig.powered
