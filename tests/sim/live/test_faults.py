"""Both views show what went wrong in the firmware, even in firmware that never starts."""

import re

import pygame
import pytest

from bamboozle_sim import boards, live
from bamboozle_sim.live import fault_card
from bamboozle_sim.live.window import Window
from bamboozle_sim.rig import ORANGE

GAME = "games/bamboozle"
MISSPELT = (GAME, "    def press(", "    def press(self, *_):\n        nmae\n\n    def old(")
SYNTAX = (GAME, "    def press(", "    def press((")
PLACE = r'File "bamboozle/games/bamboozle.py", line \d+'


def broken(*change):
    return pytest.mark.parametrize("flaw", [change], ids=[""])


@broken(*MISSPELT)
def test_the_terminal_shows_an_exception_until_it_is_hidden(player):
    screen = player.in_terminal("a", 0.5)[-1]
    assert re.search(PLACE + r", in press\s+NameError: name 'nmae'", screen)
    assert "Crashed" in screen
    screen = player.in_terminal(2.5, 2.5, "x", 0.1)[-1]
    assert "NameError" not in screen
    assert all(fact in screen for fact in ("Bamboozle", "q Quit", "x shows the fault"))
    assert "2 times" in player.in_terminal("a", 0.5)[-1]


@broken(*MISSPELT)
def test_the_window_shows_an_exception_until_it_is_clicked(player):
    def carded():
        inside = fault_card.AREA.move(10, -10).bottomleft
        colour = pygame.display.get_surface().get_at(inside)
        return tuple(colour) == pytest.approx(tuple(pygame.Color(fault_card.BACKGROUND)), abs=4)

    pygame.display.init()
    player.frame = Window(player.session).step
    player.wait(0.1)
    assert not carded()
    player.tap(ORANGE, then=0.5)
    assert carded()
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(232, 450), button=1))
    player.wait(0.1)
    assert (carded(), player.rig.down) == (False, [False, False])
    pygame.display.quit()


@pytest.mark.parametrize("board", boards.names())
@broken(*SYNTAX)
def test_firmware_that_never_starts_is_shown_and_then_rests_until_orange(player):
    assert re.search(PLACE + r"\s+SyntaxError", player.in_terminal()[-1])
    player.wait(15)
    status = player.session.status()
    assert (status.title, status.dormant) == ("Resting", True)
    assert "failed to start" in status.hint
    player.tap(ORANGE, then=2)
    assert player.session.status().title == "Crashed"


@pytest.mark.parametrize("board", ["esp32", "pico-lcd"])
@broken(*MISSPELT)
def test_a_unit_that_has_recovered_sleeps_and_does_not_rest(player):
    player.tap(ORANGE, then=6)
    player.session.skip_to_sleep()
    player.catch_up()
    player.wait(5)
    assert player.session.status().title == "Asleep"


@broken(GAME, 'return "start", {}', "nmae")
def test_an_exception_in_a_hint_is_shown_once_and_does_not_end_the_simulator(player):
    screen = player.in_terminal(0.5, 0.5)[-1]
    assert re.search(PLACE + ", in hint", screen)
    assert "times" not in screen


def test_a_bus_fault_is_shown_and_its_repeats_do_not_undo_hiding_it(player):
    player.rig.displays[0].on_fault("the clock was too quick")
    assert "orange display's bus: the clock was too quick" in player.in_terminal()[-1]
    player.in_terminal("x")
    player.rig.displays[0].on_fault("the clock was too quick")
    assert "too quick" not in player.in_terminal()[-1]


def test_the_command_opens_on_a_syntax_error_and_leaves_it_in_the_shell(
    sabotage, monkeypatch, capsys
):
    sabotage(*SYNTAX)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    seen = []
    monkeypatch.setattr("bamboozle_sim.live.window.has_screen", lambda: True)
    monkeypatch.setattr("bamboozle_sim.live.window.play", lambda s: seen.append(s.alert.report))
    assert live.run(boards.load("pico")) == 1
    assert re.search(PLACE, seen[0].text)
    assert len(re.findall(PLACE, capsys.readouterr().err)) == 1
