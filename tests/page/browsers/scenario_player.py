"""Runs in the page's MicroPython: plays a scenario on the page's port, in virtual time.

A page has no display chips to glitch, and a hang is a restart once a watchdog would have fired.
"""

import json

from bamboozle_page.app.port import Board, Settings

WATCHDOG_MS = 6000


class Player:
    def __init__(self):
        self.now = self.closed = 0
        self.mv, self.usb, self.cells = 3000, False, True
        self.heard_at = -WATCHDOG_MS
        self.settings = Settings({"sound": 1, "writing_s": 99}, 30, None)  # outlasts the cells
        self.start([])

    def start(self, record):
        self.board = Board(99, record, None if self.usb else self.mv, self.settings)
        self.board.set_contacts(self.closed)
        self.started_at, self.restart_at = self.now, None

    def run_to(self, at):
        if self.restart_at is not None and at >= self.restart_at:
            self.now = self.restart_at
            self.start(self.board.chip.record)
        while self.board and self.restart_at is None and self.now < at:
            self.now = min(at, max(self.now + 1, self.started_at + self.board.due))
            if self.board.piezo.hz:
                self.heard_at = self.now
            self.board.step(self.now - self.started_at)
        self.now = at

    def act(self, action, sides, value):
        for side in sides:
            self.closed = self.closed & ~(1 << side) | (action == "down") << side
        if action == "battery":
            self.mv = round(value * 1000)
        elif action in ("usb", "cells"):
            setattr(self, action, bool(value))
        elif action == "hang":
            self.restart_at = self.now + WATCHDOG_MS
        else:
            assert action in ("down", "up", "glitch"), action
        if not (self.usb or self.cells):
            self.board = self.restart_at = None
        elif not self.board:
            self.start([])
        elif self.restart_at is None:
            self.board.mv = None if self.usb else self.mv
            if sides:
                self.board.set_contacts(self.closed)


def play(steps):
    """For each expect: the two frames, and whether the piezo has sounded in the last second."""
    player, seen = Player(), []
    for at, action, sides, value in json.loads(steps):
        player.run_to(at)
        if action == "expect":
            frames = list(player.board.displays.frames) if player.board else [0, 0]
            seen.append([frames, at - player.heard_at < 1000])
        else:
            player.act(action, sides, value)
    return json.dumps(seen)
