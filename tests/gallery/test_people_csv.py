from contextlib import suppress
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from edge_ear import BadInput
from edge_ear.spreadsheets.people_csv import apply_people, read_people

ZOE = {"cards": ("1234567",), "valid_until": date(2027, 3, 14)}


@pytest.fixture
def read(tmp_path):
    def rows(text, *arguments, saved_as="utf-8", **options):
        (tmp_path / "people.csv").write_bytes(text.encode(saved_as))
        return read_people(tmp_path / "people.csv", *arguments, **options)

    return rows


@pytest.mark.parametrize(
    "text",
    [
        "name,card,valid_until\nZoë Li,1234567,2027-03-14",
        "\ufeffName;Card No.;Valid until\r\nZoë Li;0001234567;14.03.2027\r\n;;\r\n",
        'sep=,\n"Full name","Badge","Expires"\n"Zoë Li","1234567.0","3/14/2027 0:00"\n',
        "Staff, March\n\n\tname\tcard\tuntil\n\tZoë Li\t'1234567\t14-Mar-27\n",
        'First name,Surname,Room,Card 1,Card 2,End date\rZoë,Li,4,,1234567,"March 14, 2027"\r',
        "name,card,to\nZoë Li,1.234567E+06,2027/3/14\nname,card,to\nTotal,1234567,\n",
        "name,card,to\nZoë Li,18:54919,20270314\n",
    ],
)
def test_every_spelling_gives_the_same_person(read, text):
    assert [(row.name, row.changes) for row in read(text)] == [("Zoë Li", ZOE)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,until\na,01/02/2027", "line 2: .*01/02/2027.*--date-order"),
        ("name,until\na,13/02/2027\nb,02/13/2027", "--date-order"),
        ("name,until\na,27/01/05", "--date-order"),
        ("name,until\na,46402", "count of days"),
        ("name,until\na,2027-02-30", "not a date"),
        ("name,until\na,2027-02-03 14:00", "no time of day"),
        ("name,from,until\na,2027-02-03,2027-02-02", "before the first"),
        ("name,card\na,1.23457E+11", "rounded card"),
        ("name,card\na,1234567890123450", "into zeros"),
        ('name,card\na,"1,234"', "formatted number"),
        ("name,card\na,12:34:00", "or a time"),
        ("name,pin\na,815", "leading zero"),
        ("name,suspended\na,maybe", "yes or no"),
        ("name,Valid thru\na,2027-01-01", "may limit who enters"),
        ("name,card\nLi, Zoë,12", "more cells"),
        ("name,card\na,1\nA,2", "line 3: A is also on line 2"),
        ('name,card\n"a,1\nb,2', "unexpected end"),
        ("a,1", "no row of headings"),
        ("name,card\n", "nobody"),
    ],
)
def test_what_is_unclear_is_named(read, text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


def test_the_date_order_comes_from_the_option_or_the_file(read):
    assert read("name,to\na,1/2/27", "mdy")[0].changes == {"valid_until": date(2027, 1, 2)}
    assert read("name,to\na,1/2/2027\nb,13/2/2027")[0].changes == {"valid_until": date(2027, 2, 1)}


def test_other_encodings_are_asked_for(read):
    with pytest.raises(BadInput, match="CSV UTF-8"):
        read("name\nZoë", saved_as="cp1252")
    assert read("name\nZoë", saved_as="cp1252", encoding="cp1252")[0].name == "Zoë"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(
    st.sampled_from(["card", "pin", "until", "schedule"]),
    st.text('0123456789²٣-/.:;,"E+ amon\n', max_size=24),
)
def test_any_cell_gives_rows_or_a_clear_error(read, column, cell):
    with suppress(BadInput):
        assert read(f"name,{column}\nada,{cell}")[0].name == "ada"


def test_a_file_applies_whole_or_not_at_all(read, gallery):
    apply_people(gallery, read("name,card,pin,until\na,1,1111,2030-01-01\nb,2,2222,2030-01-01"))
    a, b = apply_people(gallery, read("name,card,pin,until\na,2,2222,\nb,1,1111,none"))
    assert (a.rights.valid_until, b.rights.valid_until) == (date(2030, 1, 1), None)
    assert gallery.find_by_card("2") == gallery.find_by_pin("2222") == a
    last = gallery.last_seq()
    apply_people(gallery, read("name,card,pin\na,2,2222"))
    with pytest.raises(BadInput, match="line 3: card 1 already belongs to b"):
        apply_people(gallery, read("name,card\nc,3\nd,1"))
    assert (gallery.people(), gallery.last_seq()) == ([a, b], last)
