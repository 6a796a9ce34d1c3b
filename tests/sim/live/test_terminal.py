import io
import os
import re
import subprocess
import sys

import pytest
from rich.console import Console

from bamboozle_sim.live import keyboard, terminal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


def play(desk, *script, encoding="utf-8"):
    """Each step is a key, or seconds to wait. Returns every screen that was drawn, at 80x24."""
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    console = Console(file=file, width=80, height=24, force_terminal=True, legacy_windows=False)
    steps = iter([*script, "q"])

    def read_keys(wait_s):
        step = next(steps)
        if isinstance(step, str):
            return [step]
        desk.tick(step)
        return []

    terminal.show(desk.session, console, read_keys)
    file.seek(0)
    return [re.sub(r"\x1b\[[?\d;]*\w", "", part) for part in file.read().split("\x1b[H")[2:]]


def test_the_digits_are_big_and_all_the_facts_fit_80_by_24(desk):
    screen = play(desk, "b", 2.5, "a", 2, "a", 0.5, encoding="ascii")[-1]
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


def test_a_hold_key_resets_and_then_lets_go(desk):
    play(desk, "l", 2.5, "A", 2.5)
    assert (desk.rig.shown(), desk.rig.down) == ("00 00", [False, False])


def test_the_hold_key_for_both_opens_the_next_game(desk):
    assert "Orange: set-up" in play(desk, "B", 2, 2, 1.5)[-1]


def test_a_key_that_repeats_is_one_long_press(desk):
    play(desk, "a", 2.5, *["l", 0.05] * 44, 0.5)
    assert desk.rig.shown() == "00 00"


def test_the_controls_have_the_same_keys_as_in_the_window(desk):
    screen = play(desk, "f", "m", "down", "-")[-1]
    assert all(fact in screen for fact in ("[Speed 10x]", "[Mute]", "Cells 2.8 V"))


def test_an_unchanged_screen_is_not_drawn_again(desk):
    assert len(play(desk, *[0.01] * 20)) == 1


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
def test_the_terminal_is_restored_when_the_view_fails(desk, pty, monkeypatch, capsys):
    import termios

    def interrupt():
        assert termios.tcgetattr(sys.stdin) != before
        raise KeyboardInterrupt

    before = termios.tcgetattr(sys.stdin)
    for name, value in {"TERM": "xterm", "FORCE_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(desk.session, "advance", interrupt)
    pty.write(b"a\n")
    with pytest.raises(KeyboardInterrupt):
        terminal.play(desk.session)
    assert termios.tcgetattr(sys.stdin) == before
    ending = capsys.readouterr().out[-30:]
    assert "\x1b[?1049l" in ending, "the shell's own screen is back"
    assert "\x1b[?25h" in ending, "and so is the cursor"


def test_with_no_screen_and_no_terminal_the_message_points_to_the_demo():
    result = subprocess.run(
        [sys.executable, "-m", "bamboozle_tools", "sim"],
        env=os.environ | {"SDL_VIDEODRIVER": "dummy"},
        input="",
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert "make demo" in result.stderr
    assert "bamboozle replay FILE" in result.stderr
