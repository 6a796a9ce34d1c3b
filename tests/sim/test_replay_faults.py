"""A replay never passes firmware that raised or misused a bus."""

import re

import pytest

from bamboozle_sim import boards, replay, scenario, virtual
from bamboozle_tools.cli import main

PRESS = "    def press("
MISSPELT = ("games/bamboozle", PRESS, "    def press(self, *_):\n        nmae\n\n    def old(")
SYNTAX = ("games/bamboozle", PRESS, "    def press((")
PLACE = r'File "bamboozle/games/bamboozle.py", line \d+'


@pytest.fixture
def game(tmp_path):
    def write(text):
        (tmp_path / "game.txt").write_text(text)
        return tmp_path / "game.txt"

    return write


@pytest.mark.parametrize("board", boards.names())
def test_an_exception_fails_a_replay_whose_expects_held_and_is_given_once(
    sabotage, game, capsys, board
):
    sabotage(*MISSPELT)
    again = "".join(f"{at} press orange\n" for at in (11, 21, 31))
    path = game(f"0.5 expect 00 00\n1 press orange\n9 expect 00 00\n{again}")
    assert main(["replay", "--board", board, str(path)]) == 1
    out, err = capsys.readouterr()
    assert err.startswith(f"{path}:2: at 0:01.0")
    assert re.search(PLACE + ", in press\nNameError: name 'nmae'", err)
    assert err.count("Traceback") == 1
    assert "4 times, the last at 0:31.0" in err
    assert "NameError" in out
    assert out.splitlines()[-1].startswith("FAILED")


@pytest.mark.parametrize("board", boards.names())
def test_firmware_that_never_starts_gives_its_traceback(sabotage, game, capsys, board):
    sabotage(*SYNTAX)
    assert main(["replay", "--board", board, str(game("1 expect dark"))]) == 1
    out, err = capsys.readouterr()
    assert re.search(PLACE + "\nSyntaxError", err)
    assert "0 of 1 expects held" in out


def test_play_returns_an_exception_that_the_last_step_causes(sabotage, game):
    sabotage(*MISSPELT)
    with virtual.build(boards.load("pico")) as rig:
        (failure,) = replay.play(rig.start(), scenario.load(game("1 down orange")))
    assert failure.step.line == 1
    assert "NameError" in str(failure)


def test_play_returns_a_fault_from_before_time_0(game):
    with virtual.build(boards.load("pico")) as rig:
        rig.processor.on_error("Traceback (most recent call last):\nOSError: 5")
        (failure,) = replay.play(rig.start(), scenario.load(game("1 expect 00 00")))
    assert re.match("(?s)while the unit was starting.*OSError: 5", str(failure))


def test_play_leaves_the_rig_just_after_the_last_step_with_its_own_listeners(game):
    with virtual.build(boards.load("pico")) as rig:
        tones = []
        rig.processor.on_tone = tones.append
        assert replay.play(rig.start(), scenario.load(game("1 down orange"))) == []
        assert rig.now == pytest.approx(1.1)
        assert any(tones)
        assert rig.processor.on_tone == tones.append


def test_the_command_waits_for_what_the_last_step_has_set_going(sabotage, game, capsys):
    sabotage("games/bamboozle", "    def _ran_out(", "    def _ran_uot(")
    assert main(["replay", str(game("1 press orange\n98.5 expect 97 00"))]) == 1
    assert "_ran_out" in capsys.readouterr().err


def test_a_bus_fault_fails_a_replay(game):
    with virtual.build(boards.load("pico")) as rig:
        rig.start()
        for _ in range(2):
            rig.displays[0].on_fault("the clock was too quick")
        (failure,) = replay.play(rig, scenario.load(game("1 expect 00 00")))
    assert "orange display's bus: the clock was too quick" in str(failure)
