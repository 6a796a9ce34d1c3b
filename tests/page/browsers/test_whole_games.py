"""A game of each kind in each engine, on the smallest phone, with a reload and no host."""

import pytest

from tab import ORANGE, PURPLE


@pytest.fixture
def offline(tab, host, await_offline_copy):
    tab.open(host.url)
    await_offline_copy()
    host.stop()
    yield tab
    assert tab.run("sessionStorage.thrown") is None


def write(tab):
    tab.tap("Shake the letters")
    tab.skip(2)
    tab.write()


def test_a_game_of_bamboozle_with_a_tie_and_a_slip(offline):
    tab = offline
    tab.tap("Play Bamboozle", "Settings")
    tab.fill("[name=team]", "<b>Bats</b> 🦇", 1)
    tab.fill("[name=holes]", "10")
    tab.tap("Save", "Let's play")

    for first, second in [(ORANGE, PURPLE), (PURPLE, ORANGE)]:
        write(tab)
        tab.tap(first)
        if first == ORANGE:
            tab.reload()
            tab.skip(10)
            counting, standing = tab.seconds()
            assert 0 < counting <= standing - 10
        tab.skip(99)
        tab.tap("1 missing", "2 guessed", second)
        tab.skip(6)
        tab.tap(second, "3 guessed")
    tab.says("A tie!")

    write(tab)
    for button in (ORANGE, PURPLE):
        tab.tap(button)
        tab.skip(99)
        tab.tap("5 guessed")
    tab.tap("Undo", "4 guessed")
    tab.says("Victory for <b>Bats</b> 🦇!")
    assert tab.texts(".team b") == ["14", "16"]


def test_a_game_of_buffalo_with_a_repeat_and_two_at_once(offline):
    tab = offline
    tab.tap("Play Buffalo", "Choose players", "Add a player")
    for index, name in enumerate(["Ann", "<i>Bo", "Zoë"]):
        tab.fill("#names input", name, index)
    tab.tap("Deal")

    tab.fill("#shout", "Émile Zola")
    tab.tap("Ann 0")
    tab.fill("#shout", "emile zola")
    tab.says("Ann already used Émile Zola")
    tab.fill("#shout", "")
    tab.tap("stumped")
    cards = tab.texts("button.card")
    tab.reload()
    assert tab.texts("button.card") == cards

    tab.tap(*cards, "Two at once", "<i>Bo 0", "Zoë 0", "Only Zoë")
    tab.skip(1200)
    tab.says("Time is up")
    tab.tap("stumped")
    tab.says("Victory for Zoë!")
    assert tab.texts("#ranking li") == ["Zoë 4", "Ann 2", "<i>Bo 0"]
