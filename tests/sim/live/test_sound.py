from array import array
from itertools import pairwise

import pytest

from bamboozle_sim.live import audio
from bamboozle_sim.rig import ORANGE


@pytest.mark.parametrize("frame_s", [0.005, 0.2])
def test_a_click_keeps_its_length_however_the_frames_fall(desk, frame_s):
    desk.session.tap([ORANGE])
    desk.wait(0.4, frame_s)
    assert desk.notes == [(2000, pytest.approx(0.015, abs=0.002))]


def test_a_long_note_starts_before_it_is_over_and_is_then_stopped(desk):
    desk.session.hold((ORANGE,))
    desk.wait(1.9)
    desk.notes.clear()
    desk.wait(0.2, 0.005)
    assert desk.notes == [(1600, None)]
    desk.wait(0.2, 0.005)
    assert desk.notes == [(1600, None), (0, None)]


def test_a_tune_at_60x_is_played_at_its_own_pace(desk):
    desk.tap(ORANGE, then=0.5)
    desk.session.cycle_speed()
    desk.session.cycle_speed()
    desk.notes.clear()
    heard_at = []
    for _ in range(450):
        desk.wait(0.005, 0.005)
        if len(desk.notes) > len(heard_at):
            heard_at.append(desk.steady)
    assert [hz for hz, _ in desk.notes] == [2800, 0, 2800, 0]
    assert [b - a for a, b in pairwise(heard_at)] == pytest.approx([0.12, 0.08, 0.12], abs=0.03)


def test_mute_cuts_a_note_short_and_drops_the_rest(desk):
    desk.session.hold((ORANGE,))
    desk.wait(2.1)
    desk.notes.clear()
    desk.session.toggle_mute()
    desk.wait(2)
    desk.tap(ORANGE, then=1)
    assert desk.notes == [(0, None)]


def test_the_speaker_plays_the_pitch_and_length_asked_for(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    mixer = audio.pygame.mixer
    with audio.speaker() as sound:
        sound(2000, 0.5)
        played = mixer.Channel(0).get_sound()
        assert played.get_length() == pytest.approx(0.5)
        rises = sum(a <= 0 < b for a, b in pairwise(array("h", played.get_raw())))
        assert rises == pytest.approx(1000, abs=2)
        sound(0, None)
        assert not mixer.get_busy()


def test_with_no_audio_device_notes_are_dropped_without_a_word(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    with audio.speaker() as sound:
        sound(2000, 0.015)
    assert capfd.readouterr() == ("", "")
