def test_only_a_press_with_an_effect_clicks(table):
    table.press(1, "orange")
    table.press(1.5, "orange")
    table.press(3, "purple")
    assert table.beeps(0, 10) == [1, 3]


def test_the_last_three_seconds_beep_and_zero_sounds_the_alarm(table):
    table.write(6, 20)
    table.press(30, "orange")
    assert table.beeps(31, 45) == [33, 34, 35, 36]
    alarm = [at for at, hz in table.tones if at > 36]
    assert alarm[-1] - alarm[0] > 0.9


def test_a_count_down_of_3_s_clicks_and_has_all_three_beeps(table):
    table.write(3, 20)
    table.press(30, "orange")
    assert [int(at) for at in table.beeps(29, 45)] == [30, 30, 31, 32, 33]


def test_a_hold_beeps_when_it_fires(table):
    table.press(1, "purple", 4)
    assert table.beeps(0, 10) == [1, 3]


def test_the_alarm_delays_no_press(table):
    table.write(6, 20)
    table.press(30, "orange")
    table.press(36.2, "purple")
    assert table.colons(36.26) == (True, False)


def test_without_a_piezo_nothing_else_differs(make_table, definition):
    tables = [make_table("pico"), make_table(definition("pico", ("[piezo]", ""), ("pin = 16", "")))]
    for table in tables:
        table.write(6, 20)
        table.press(30, "orange")
        table.at(45)
    loud, silent = tables
    assert silent.beeps(0, 45) == [] != loud.beeps(0, 45)
    assert [frame for _, frame in silent.changes] == [frame for _, frame in loud.changes]
    pairs = zip(loud.changes, silent.changes, strict=True)
    assert max(abs(with_it - without) for (with_it, _), (without, _) in pairs) < 0.002


def test_a_release_just_before_a_last_second_does_not_sound_its_beep_again(make_table):
    table = make_table("pico-lcd")
    table.write(3, 20)
    table.press(30, "orange")
    table.press(30.5, "orange", 0.49)  # ignored; its release is known 20 ms into the beep
    table.at(31.5)
    on = next(at for at, hz in table.tones if hz and at > 30.9)
    off = next(at for at, hz in table.tones if not hz and at > on)
    assert round(off - on, 2) == 0.07


def test_a_press_that_comes_before_a_late_tick_finds_the_timer_already_run_out(table):
    table.press(1, "both")
    table.at(99.9).processor.now_us += 300_000
    table.press(100.2, "orange")
    assert table.shown(103) == "99 99"
    assert table.chip.status().ignored[0] == "just_ran_out"
