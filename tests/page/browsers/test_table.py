"""A table's own cards and letters, in each engine, which has its own way with files and text."""

CHOOSE = """((chooser, chosen) => {{
    chosen.items.add(new File([new Uint8Array({data})], "cards.txt"));
    chooser.files = chosen.files;
    chooser.dispatchEvent(new Event("change"));
}})(document.querySelector(".orange [type=file]"), new DataTransfer())"""
BLUE = ["<b>Spy</b>", "מורה!", "先生", "Aunt", "Cook"]
ORANGE = ["Trägt Hüte", "Tall, dark", "Old", "Rich", "Kind"]


def test_own_cards_and_letters_are_typed_opened_kept_and_played(tab, host):
    tab.open(host.url)
    tab.tap("Play Buffalo", "Choose players")
    tab.fill("[name=decks]", "own")
    tab.tap("Edit your own cards")
    tab.fill("textarea", "\n".join(BLUE))
    export = "".join(f'"{card}"\t\r\n' for card in ORANGE)
    for encoding, said in [
        ("cp1252", "Save the file as UTF-8"),
        ("utf-16", "Added 5 cards"),
        ("utf-8-sig", "already has every card"),
    ]:
        tab.run(CHOOSE.format(data=list(export.encode(encoding))))
        tab.says(said)
    tab.reload()
    tab.tap("Play Buffalo", "Choose players", "Deal", *["stumped"] * 4)
    assert sorted(tab.texts(".card")) == sorted(BLUE + ORANGE)
    assert tab.texts(".card:dir(rtl)") == ["מורה!"]
    tab.tap("stumped")
    tab.says("10 cards in all: 10 left on the table.")

    tab.tap("Other games", "Play Bamboozle", "Settings")
    for name, value in [("timers", "false"), ("shaker", "own"), ("own_letters", "किЖ, A\u0308ש;ß")]:
        tab.fill(f"[name={name}]", value)
    tab.tap("Save", "Let's play", "Shake the letters", "Score Purple's turn", "4 guessed")
    assert tab.texts("#letters b") == ["Ä", "ß", "Ж", "ש", "कि"]
    assert (tab.texts(".team b"), tab.run("sessionStorage.thrown")) == (["1", "4"], None)
