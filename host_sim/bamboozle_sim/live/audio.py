"""The piezo's voice, synthesised."""

import math
import os
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import pygame

from bamboozle_sim.live.tones import Sound

_RATE = 44100
_PEAK = 5000
_RAMP_SAMPLES = 64  # a wave that starts or stops dead pops


@contextmanager
def speaker() -> Iterator[Sound]:
    """With no audio device, the notes go nowhere."""
    try:
        with _stderr_dropped():
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        yield lambda hz, seconds: None
        return
    channel = pygame.mixer.Channel(0)

    def sound(hz: int, seconds: float | None) -> None:
        if not hz:
            channel.stop()
        elif seconds is None:
            # Whole cycles of any multiple of 10 Hz, so the loop has no seam.
            channel.play(pygame.mixer.Sound(buffer=_wave(hz, 100, ramp=1)), loops=-1)
        else:
            channel.play(pygame.mixer.Sound(buffer=_wave(hz, max(1, round(seconds * 1000)))))

    try:
        yield sound
    finally:
        pygame.mixer.quit()


@lru_cache(maxsize=64)
def _wave(hz: int, ms: int, ramp: int = _RAMP_SAMPLES) -> bytes:
    """The first two harmonics of a square wave: it sounds like a piezo, and does not alias."""
    count = _RATE * ms // 1000
    samples = array("h")
    for index in range(count):
        angle = math.tau * hz * index / _RATE
        level = min(1, (index + 1) / ramp, (count - index) / ramp)
        samples.append(round(_PEAK * level * (math.sin(angle) + math.sin(3 * angle) / 3)))
    return samples.tobytes()


@contextmanager
def _stderr_dropped() -> Iterator[None]:
    """ALSA prints a screenful of complaints when there is no sound card."""
    kept = os.dup(2)
    try:
        with open(os.devnull, "wb") as null:
            os.dup2(null.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
