"""Random presses, against what must hold whatever is pressed."""

from itertools import pairwise

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tabletop import BOARDS, Table

seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)
buttons = st.sampled_from(["orange", "purple", "both"])


def timed(presses):
    at = 0
    for wait_s, button, closed_s in presses:
        at += wait_s
        yield at, button, closed_s
        at += closed_s


def play(board, presses, **options):
    table = Table.of(board, **options)
    for press in timed(presses):
        table.press(*press)
    return table


wild = st.lists(
    st.tuples(
        st.one_of(st.floats(0.0005, 0.2), st.floats(0.2, 15)),
        buttons,
        st.one_of(st.floats(0.0002, 0.03), st.floats(0.03, 4.5)),
    ),
    max_size=14,
)


@seeded
@given(st.sampled_from(BOARDS), wild)
def test_timers_move_by_seconds_and_a_hold_always_gives_a_working_unit(board, presses):
    table = play(board, presses)
    with table.rig:
        # Long presses with next to no gap add up to the hold that opens Buffalo.
        assume(not any("c" in pair[0].text for _, pair in table.changes))
        # Two presses at once can undo a false start and begin that count-down again.
        both_at = [at for at, button, _ in timed(presses) if button == "both"]
        for side in (0, 1):
            seen = [(at, pair[side]) for at, pair in table.changes if not pair[side].dark]
            assert all(readout.text.isdigit() for _, readout in seen)
            for (_, before), (at, after) in pairwise(seen):
                if not (before.colon or after.colon or any(0 < at - t < 0.05 for t in both_at)):
                    assert abs(int(before.text) - int(after.text)) <= 1
        start = table.rig.now + 1
        table.press(start, "purple", 2.1)
        assert table.shown(start + 2.2) == "00 00"
        table.press(start + 4, "both")
        assert table.shown(start + 6.5) == "02 02"
        assert (table.chip.console.errors, table.chip.boots) == ([], 1)


# Steps of 0.31 s keep a short game's presses clear of every whole-second boundary.
clean = st.lists(
    st.tuples(st.sampled_from([0.31 - 0.06, 1.55 - 0.06, 6.2 - 0.06]), buttons, st.just(0.06)),
    max_size=12,
)


@seeded
@given(clean, st.integers(0, 40_000))
def test_every_board_ends_a_game_alike_wherever_the_ticks_wrap(presses, wrap_ms):
    endings = set()
    for index, board in enumerate(BOARDS):
        table = play(board, presses, first_tick=(2**30 - wrap_ms) * min(index, 1))
        with table.rig:
            table.skip(100)
            endings.add(table.shown(table.rig.now + 5))
    assert len(endings) == 1
