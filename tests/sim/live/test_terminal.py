import os
import re
import sys

import pytest

from bamboozle_boards import paths
from bamboozle_sim.live import keyboard, terminal
from bamboozle_tools.cli import main

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


def test_the_digits_are_big_and_all_the_facts_fit_80_by_24(player):
    screen = player.in_terminal("b", 2.5, "a", 2, "a", 0.5, encoding="ascii")[-1]
    assert [line[5:34].rstrip() for line in screen.splitlines()[2:9]] == [
        "     ##########  ##########",
        "     ##      ##          ##",
        " ##  ##      ##          ##",
        "     ##      ##  ##########",
        " ##  ##      ##  ##",
        "     ##      ##  ##",
        "     ##########  ##########",
    ]
    for fact in (
        "Orange: stopped", "Purple: counting up", "Write five words", "still writing",
        "Hold both 5 s: Buffalo", "in 30:00", "Cells 3.0 V", "n Skip to sleep", "q Quit",
    ):  # fmt: skip
        assert fact in screen


@pytest.mark.parametrize(
    ("board", "row", "marks"),
    [("pico", 2, "c0000c0000"), ("pico+tm1637", 2, "0000c0000"), ("pico+max7219", 6, "__c__c")],
)
def test_colons_and_points_are_where_the_modules_have_them(player, row, marks):
    """Along one row of "00 00": a mark, the side of a nought, or its foot."""
    line = player.in_terminal(0.1, encoding="ascii")[-1].splitlines()[2 + row]
    assert [len(run) for run in re.findall("#+", line)] == [10 if m == "_" else 2 for m in marks]


def test_the_longest_hint_and_a_warning_fit_the_smallest_terminal(player):
    player.in_terminal("b", *[2.5] * 40)
    screen = player.in_terminal("l", 1.5, "l", 1.5, "a", 0.3, "a", 0.3, size=(80, 22))
    words = " ".join(screen[0].split())
    assert "each missing word costs a hole" in words
    assert "the team not guessing presses." in words
    assert all("q Quit" in each for each in screen)


@pytest.mark.parametrize("size", [(79, 24), (80, 21), (30, 6)])
def test_a_terminal_too_small_for_the_digits_says_so_and_still_plays(player, size):
    words = " ".join(player.in_terminal("b", 2.5, size=size)[-1].split())
    assert "Too small for the digits: enlarge to 80 by 22" in words
    assert "Bamboozle: 02 02" in words


def test_a_hold_key_resets_and_then_lets_go(player):
    player.in_terminal("l", 2.5, "A", 2.5)
    assert (player.rig.shown(), player.rig.down) == ("00 00", [False, False])


def test_a_key_that_repeats_is_one_long_press(player):
    player.in_terminal("a", 2.5, *["l", 0.05] * 44, 0.5)
    assert player.rig.shown() == "00 00"


def test_the_controls_have_the_same_keys_as_in_the_window(player):
    screen = player.in_terminal("f", "m", "down", "-")[-1]
    assert all(fact in screen for fact in ("[Speed 10x]", "[Mute]", "Cells 2.8 V"))


def test_an_unchanged_screen_is_not_drawn_again(player):
    assert len(player.in_terminal(*[0.01] * 20)) == 1


def test_windows_arrows_are_one_key_each():
    typed = list("a\xe0K\0; ")
    keys = keyboard.read_windows(lambda: bool(typed), lambda: typed.pop(0), 0)
    assert keys == ["a", "left", "", "space"]


@pytest.fixture
def pty(monkeypatch):
    near, far = os.openpty()
    with open(near, "wb", buffering=0) as keys, open(far) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield keys


@posix
def test_an_escape_sequence_is_one_key_and_needs_no_enter(pty):
    with keyboard.keyboard() as read_keys:
        pty.write(b"a\x1b[A\x1bOD\x1b[15~ \x1b")
        assert read_keys(5) == ["a", "up", "left", "", "space", "escape"]


@posix
def test_the_terminal_is_restored_when_the_view_fails(player, pty, monkeypatch, capsys):
    import termios

    def interrupt():
        assert termios.tcgetattr(sys.stdin) != before
        raise KeyboardInterrupt

    before = termios.tcgetattr(sys.stdin)
    for name, value in {"TERM": "xterm", "FORCE_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(player.session, "advance", interrupt)
    pty.write(b"a\n")
    with pytest.raises(KeyboardInterrupt):
        terminal.play(player.session)
    assert termios.tcgetattr(sys.stdin) == before
    ending = capsys.readouterr().out[-30:]
    assert "\x1b[?1049l" in ending, "the shell's own screen is back"
    assert "\x1b[?25h" in ending, "and so is the cursor"


@pytest.mark.parametrize("clone", [True, False])
def test_with_no_screen_and_no_terminal_only_a_clone_is_pointed_to_the_demo(
    monkeypatch, tmp_path, capsys, clone
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    if not clone:
        monkeypatch.setattr(paths, "FIRMWARE", tmp_path / "firmware")
    assert main(["sim"]) == 2
    said = capsys.readouterr().err
    assert "bamboozle replay FILE" in said
    assert ("make demo" in said) == clone
