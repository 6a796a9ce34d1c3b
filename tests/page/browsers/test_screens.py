"""Dialogs and Back, in each engine."""

TOO_WIDE = """[...document.querySelectorAll("main, #cards, dialog[open], dialog[open] *")]
    .filter((each) => getComputedStyle(each).overflowX === "auto")
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => [each.id, each.className, each.scrollWidth - each.clientWidth])"""


def test_nothing_scrolls_sideways_and_back_closes_one_layer_and_at_last_the_page(tab, host):
    def back(dialogs, screen):
        tab.run("history.back()")
        tab.until(f"""document.querySelectorAll("dialog[open]").length === {dialogs}
            && document.body.dataset.screen === "{screen}" """)

    def tap(*names):
        for name in names:
            tab.tap(name)
            tab.until("document.querySelector('dialog[open]')?.id")
            assert tab.run(TOO_WIDE) == []

    tab.open(host.url)
    tap("Play Bamboozle", "Settings")
    back(1, "home")
    tab.tap("Let's play", "Shake the letters", "Menu", "New game", "Keep it", "Close")
    tab.says("On three")
    tab.tap("Orange button", "Menu", "New game")
    tab.reload()
    tap("Menu", "New game")
    back(1, "bamboozle")
    back(0, "bamboozle")
    back(0, "home")
    tab.tap("Back to your game of Bamboozle")
    tab.says("Paused")
    tab.tap("Menu", "Other games")
    tap("Play Buffalo", "Choose players", "Deal")
    tab.tap("Start a new game")  # it asks, as Bamboozle is unfinished
    assert tab.texts("#players b") == ["0", "0"]
    tap("Menu")
    tab.tap("Other games")
    tab.run("history.back()")
    tab.until("location.href === 'about:blank'")
