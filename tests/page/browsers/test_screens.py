"""Dialogs and Back, in each engine."""

TOO_WIDE = """[...document.querySelectorAll("main, #cards, dialog[open], dialog[open] *")]
    .filter((each) => getComputedStyle(each).overflowX === "auto")
    .filter((each) => each.scrollWidth > each.clientWidth)
    .map((each) => [each.id, each.className, each.scrollWidth - each.clientWidth])"""


def test_nothing_scrolls_sideways_and_back_closes_one_layer(tab, host):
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
    tab.tap("Let's play", "Shake the letters")
    tap("Menu")
    back(0, "bamboozle")
    back(0, "home")
    tap("Play Buffalo", "Choose players", "Deal")
    tab.tap("Start a new game")
    tap("Menu")
