from datetime import timedelta

import pytest

from bamboozle_sim.live.session import BOTH
from bamboozle_sim.live.view import View
from bamboozle_sim.rig import ORANGE, PURPLE


def speed_up(player):
    while player.session.speed != 60:
        player.session.cycle_speed()


def test_a_second_at_60x_is_a_minute(player):
    player.tap(ORANGE, then=0.5)
    speed_up(player)
    player.wait(1)
    assert player.rig.shown() == "60 00"


def test_a_slow_tap_at_60x_is_not_a_hold(player):
    player.tap(ORANGE, then=7.5)
    speed_up(player)
    player.session.grip("finger", [ORANGE])
    player.wait(0.4)
    player.session.let_go()
    player.wait(0.5)
    assert player.rig.shown() == "07 00"


# The steady clock stands still during a suspend, except on Windows.
@pytest.mark.parametrize(("board", "steady_s"), [("esp32", 0), ("pico-lcd", 0), ("pico", 3600)])
def test_a_lid_closed_for_an_hour_mid_count_is_an_hour_on_the_table(player, steady_s):
    player.tap(*BOTH, then=7.5)
    player.tap(PURPLE, then=1)
    player.notes.clear()
    player.frozen.tick(timedelta(hours=1))
    player.steady += steady_s
    assert player.catch_up() > 10, "the view must get frames while the hour is made up"
    assert player.rig.now == pytest.approx(3608.5, abs=0.01)
    assert player.rig.shown() == "dark"
    player.wait(1)
    assert player.notes == []
    player.tap(ORANGE, then=2)
    assert player.rig.shown() == "99 07"


def test_a_closed_lid_is_not_sped_up_and_holds_no_button(player):
    player.session.grip("finger", [ORANGE])
    player.wait(0.5)
    speed_up(player)
    player.frozen.tick(20)
    player.catch_up()
    assert player.rig.shown() == "20 00"


def test_a_press_while_lost_time_is_made_up_happens_after_it(player):
    player.frozen.tick(600)
    player.frame()
    player.session.tap([ORANGE])
    player.catch_up()
    player.wait(3.5)
    assert player.rig.shown() == "03 00"


def test_a_wall_clock_set_back_neither_stops_nor_rewinds_a_count(player):
    player.tap(ORANGE, then=2.5)
    player.frozen.tick(timedelta(hours=-1))
    player.wait(3)
    assert player.rig.shown() == "05 00"


def test_skip_to_sleep_stops_at_sleep_and_is_silent(player):
    player.tap(ORANGE, then=1)
    player.notes.clear()
    player.session.skip_to_sleep()
    player.catch_up()
    assert (player.rig.shown(), player.notes) == ("dark", [])
    assert player.rig.now == pytest.approx(1800, abs=3)


def test_a_press_ends_a_skip(player):
    player.session.skip_to_sleep()
    player.frame()
    player.tap(ORANGE, then=2.5)
    assert player.rig.shown() == "02 00"


def test_an_idle_session_lets_the_view_wait_and_a_sleeping_one_longer(player):
    player.wait(1)
    idle_s = player.session.wait_s
    assert 0.02 < idle_s <= 0.1
    player.session.skip_to_sleep()
    player.catch_up()
    assert player.session.wait_s > idle_s


def test_a_frame_in_the_middle_of_a_display_write_shows_no_half_changed_number(player):
    player.tap(ORANGE, then=9.9)
    seen = set()
    for _ in range(400):
        player.wait(0.0005, 0.0005)
        seen.add(View.of(player.session).face.readouts[ORANGE].text)
    assert seen == {"09", "10"}
