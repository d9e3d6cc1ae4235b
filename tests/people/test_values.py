from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_ear import BadInput
from edge_ear.people import (
    Window,
    clean_card,
    clean_name,
    format_schedule,
    name_key,
    parse_date,
    parse_schedule,
    parse_time,
)
from edge_ear.people.schedule import covers, minutes_of, windows_of

MINUTES = st.sampled_from([0, 1, 59, 60, 61, 300, 360, 540, 719, 720, 780, 1020, 1320, 1439])
WINDOWS = st.sets(st.builds(Window, st.integers(0, 6), MINUTES, MINUTES))


@pytest.mark.parametrize("clean", [clean_name, clean_card])
@given(st.text(max_size=20) | st.text("0123456789aF:- ", max_size=20))
def test_canonical_forms_are_stable(clean, text):
    try:
        once = clean(text)
    except BadInput:
        return
    assert clean(once) == once


def test_card_spellings():
    assert clean_card("0001234") == "1234"
    assert clean_card("04:a3:2b:1c") == clean_card("04A32B1C")
    assert clean_card("12:345") == str(12 * 65536 + 345)


def test_an_overnight_window_runs_into_the_next_day():
    (window,) = parse_schedule("Sunday 10pm - 6 am")
    sunday, monday = datetime(2027, 1, 3), datetime(2027, 1, 4)
    hours = [day.replace(hour=hour) for day in (sunday, monday) for hour in (5, 6, 21, 22)]
    assert [moment for moment in hours if window.covers(moment)] == [hours[3], hours[4]]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("Mon-Fri 1:00-5:00pm", "Mon-Fri 13:00-17:00"),
        ("Mon-Fri 01:00-05:00 PM", "Mon-Fri 13:00-17:00"),
        ("Mon-Fri 9:00-5:00pm", "Mon-Fri 09:00-17:00"),
        ("Mon-Fri 9-5pm", "Mon-Fri 09:00-17:00"),
        ("Mon-Fri 9:00-17:00", "Mon-Fri 09:00-17:00"),
        ("Mon-Fri 08:00-12:00; 13:00-18:00", "Mon-Fri 08:00-12:00; Mon-Fri 13:00-18:00"),
        ("Mon-Fri\n08:00-18:00", "Mon-Fri 08:00-18:00"),
        ("Mon-Fri\r\n08:00-18:00\r\nSat\r\n09:00-12:00", "Mon-Fri 08:00-18:00; Sat 09:00-12:00"),
        ("weekdays 9am-5pm; Sat", "Mon-Fri 09:00-17:00; Sat 00:00-24:00"),
        ("06:00-22:00", "Mon-Sun 06:00-22:00"),
        ("Fri 22:00-6:00", "Fri 22:00-06:00"),
        ("Fri 6am-6am", "Fri 6:00am-6:00am"),
        ("Sat; Sun", "Sat-Sun 00:00-24:00"),
    ],
)
def test_a_schedule_is_read_as_people_mean_it(text, reading):
    assert format_schedule(parse_schedule(text)) == reading


@pytest.mark.parametrize(
    "text",
    [
        *("Mon-Fri 9:00-5:00", "Mon-Fri 09:00-05:00", "Mon 12:00-8:00", "Mon 1:00-5:00", "Mon 9-5"),
        *("Mon 9am-5:00", "Mon 13:00-5:00", "Mon; Wed; Fri 08:00-12:00", "Mon\nWed 08:00-12:00"),
        *("08:00-18:00 Mon", "08:00-18:00; Mon", "Mon 08:00-10:00, Tue"),
        *("Mon-Fri 08:00-12:00, 01:00-05:00", "Sun 00:00-00:00"),
    ],
)
def test_a_schedule_with_two_readings_is_refused(text):
    with pytest.raises(BadInput, match="ambiguous"):
        parse_schedule(text)


@pytest.mark.parametrize("text", ["Mon 25:00-26:00", "Mon 08:61-09:00", "never", ";", "T"])
def test_what_is_no_schedule_is_refused(text):
    with pytest.raises(BadInput):
        parse_schedule(text)


@given(WINDOWS)
def test_schedules_survive_their_text_form(windows):
    assert set(parse_schedule(format_schedule(windows))) == windows


@given(WINDOWS, st.integers(0, 6), MINUTES)
def test_a_schedule_and_its_minutes_agree(windows, day, minute):
    moment = datetime(2027, 1, 4 + day, minute // 60, minute % 60)
    minutes = minutes_of(windows)
    assert covers(windows, moment) == bool(minutes >> (day * 1440 + minute) & 1)
    assert covers(windows, moment) == covers(windows_of(minutes), moment)


@pytest.mark.parametrize(
    "spelling", ["ada\u200e o'n", "ADA  O\u2019N", "\uff41da o'n", "a\u00adda\u00a0o'n\ufe0f"]
)
def test_names_that_look_alike_are_one_name(spelling):
    assert name_key(clean_name(spelling)) == name_key("Ada O'N")


def test_a_name_must_show():
    with pytest.raises(BadInput, match="empty"):
        clean_name("\u200e\u3164")


@pytest.mark.parametrize("card", ["077, 30211", "1,234,567"])
def test_a_card_with_commas_is_neither_one_card_nor_two(card):
    with pytest.raises(BadInput, match="one card or several"):
        clean_card(card)


@pytest.mark.parametrize("parse", [parse_date, parse_time])
def test_the_year_27_is_refused(parse):
    with pytest.raises(BadInput, match="four digits"):
        parse("0027-03-01")
