import io
from contextlib import suppress
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edge_ear import BadInput
from edge_ear.spreadsheets import NeedsMapping, SheetMapping, preview_of, read_sheet

ZOE = {"name": "Zoë Li", "cards": ("1234567",), "valid_until": date(2027, 3, 14)}


def read(text, date_order=None, saved_as="utf-8", mapping=None, **options):
    source = ("people.csv", text.encode(saved_as))
    return [
        row.values for row in read_sheet(source, mapping, date_order=date_order, **options).rows
    ]


def workbook(*sheets, formats=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"tab{number}")
        for row in rows:
            sheet.append(row)
        for cell, number_format in formats:
            sheet[cell].number_format = number_format
    book.save(file)
    return "People.XLSX", file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "name,card,valid_until\nZoë Li,1234567,2027-03-14",
        "\ufeffName;Card No.;Valid until\r\nZoë Li;0001234567;14.03.2027\r\n;;\r\n",
        'sep=,\n"Full name","Badge","Expires"\n"Zoë Li","1234567.0","3/14/2027 0:00"\n',
        "Staff, March\n\n\tname\tcard\tuntil\n\tZoë Li\t'1234567\t14-Mar-27\n",
        'First name,Surname,Phone,Card 1,Card 2,End date\rZoë,Li,4,,1234567,"March 14, 2027"\r',
        "name,card,to\nZoë Li,1.234567E+06,2027/3/14\nname,card,to\nTotal,1234567,\n",
        "name,card,to\nZoë Li,18:54919,20270314\n",
        "Name,Surname,card,to\nZoë,Li,1234567,2027-03-14",
        "Name,Surname,card,to\nZoë Li,Li,1234567,2027-03-14",
        "Name,First name,card,to\nLi,Zoë,1234567,2027-03-14",
        ",name,E-mail,Work phone,Job title,Revoked,card,to\n"
        "0,Zoë Li,z@li.example,1,Cook,,1234567,2027-03-14",
    ],
)
def test_every_spelling_gives_the_same_person(text):
    assert read(text) == [ZOE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,until\na,01/02/2027", "line 2: .*01/02/2027.*--date-order"),
        ("name,until\na,13/02/2027\nb,02/13/2027", "--date-order"),
        ("name,until\na,27/01/05", "--date-order"),
        ("name,until\na,46402", "count of days"),
        ("name,until\na,2027-02-30", "not a date"),
        ("name,until\na,2027-02-03 14:00", "no time of day"),
        ('name,card\na,"077, 30211"', "one card or several"),
        ("name,,card\na,2020-01-01,7", "column 2 has no heading"),
        ("name,card\na,1\n\nLeavers\nname,card\nb,2", "line 4: a second table"),
        ("name,card\n,7", "no name and no number"),
        ("name,schedule\na,Mon-Fri 9:00-5:00", "ambiguous"),
        ("Staff no,name\n1,a\n1,b", "line 3: 1 is also on line 2"),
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
def test_what_is_unclear_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)


def test_the_date_order_comes_from_the_option_or_the_file():
    assert read("name,to\na,1/2/27", "mdy")[0] == {"name": "a", "valid_until": date(2027, 1, 2)}
    assert read("name,to\na,1/2/2027\nb,13/2/2027")[0] == {
        "name": "a",
        "valid_until": date(2027, 2, 1),
    }


def test_other_encodings_are_asked_for():
    with pytest.raises(BadInput, match="CSV UTF-8"):
        read("name\nZoë", saved_as="cp1252")
    assert read("name\nZoë", saved_as="cp1252", encoding="cp1252")[0]["name"] == "Zoë"


@settings(max_examples=300)
@given(
    st.sampled_from(["card", "pin", "until", "schedule", "visit until"]),
    st.text('0123456789²٣-/.:;,"E+ amon\n', max_size=24),
)
def test_any_cell_gives_rows_or_a_clear_error(column, cell):
    with suppress(BadInput):
        assert read(f"name,{column}\nada,{cell}")[0]["name"] == "ada"


@pytest.mark.parametrize("saved_as", ["utf-16", "utf-16-le", "utf-8-sig"])
def test_what_excel_calls_unicode_text(saved_as):
    assert read("name\tcard\tto\r\nZoë Li\t1234567\t2027-03-14\r\n", saved_as=saved_as) == [ZOE]


@pytest.mark.parametrize(
    "heading",
    [
        "Last day",
        "Termination date",
        "Revoked",
        "Doors",
        "Notes",
        "Austritt",
        "Room",
        "Email until",
    ],
)
def test_a_column_that_is_not_known_refuses_the_file_until_it_is_mapped(heading):
    text = f"name,{heading}\na,2027-03-14"
    with pytest.raises(NeedsMapping, match=f"{heading}.*--map.*--ignore") as refusal:
        read(text)
    asked = {"heading": heading, "column": None, "examples": ["2027-03-14"]}
    assert preview_of(refusal.value)["columns"][1] == asked
    for column, values in (("Valid until", {"valid_until": date(2027, 3, 14)}), ("ignore", {})):
        mapping = SheetMapping().updated({heading.upper(): column}, {})
        assert read(text, mapping=mapping) == [{"name": "a", **values}]


def test_values_are_mapped_too():
    text = "name,Status,Here\na,Active,x\nb,leaver,yes\nc,Active,no"
    mapping = SheetMapping().updated({"Status": "suspended", "Here": "active"}, {})
    with pytest.raises(NeedsMapping) as refusal:
        read(text, mapping=mapping)
    assert refusal.value.values == {"Status": ["leaver"]}
    mapping = mapping.updated({}, {"status": {"Leaver": "suspended"}})
    assert [row["suspended"] for row in read(text, mapping=mapping)] == [False, True, True]


def test_rows_that_differ_only_in_their_number_are_two_people():
    assert [row["number"] for row in read("Employee ID,Name\n007,Li\n8.0,Li")] == ["007", "8"]


def test_a_visit():
    (row,) = read("name,visit from,visit until\na,14/03/2027 2:30 PM,15/03/2027")
    assert (row["visit_from"], row["visit_until"]) == (
        datetime(2027, 3, 14, 14, 30),
        datetime(2027, 3, 16),
    )


def test_a_workbook():
    rows = [["Staff"], [], ["Name", "Card", "Until", "Number", "Suspended"]]
    rows += [[], ["Zoë Li", 1234567, datetime(2027, 3, 14), 7, True]]
    source = workbook([["Read me"]], rows, formats=[("D5", "0000"), ("F5", "0")])
    assert read_sheet(source).rows == [(5, ZOE | {"number": "0007", "suspended": True})]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (workbook([["name"], ["a"]], [["name"], ["b"]]), "tab0 and tab1: choose one"),
        (workbook([["name", "until"], ["a", "=TODAY()"]]), "line 2: a formula has no result"),
        (workbook([["name", "card"], ["a", 1234567890123450]]), "into zeros"),
        (("a.xlsx", b"name\na"), "not an Excel workbook"),
        (("a.xls", b""), "save it as .xlsx"),
        (("a.csv", b"name\n" + b"," * 21_000_000), "too large"),
        (("a.csv", b"name" + b"\n" * 2_000_000), "too large"),
        (("a.csv", b"name\n" + b"," * 2000), "too large"),
        (("a.csv", b"," * 1_000_000), "no row of headings"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_refused(source, message):
    with pytest.raises(BadInput, match=message):
        read_sheet(source)


def test_no_tick_under_active_is_asked_about():
    mapping = SheetMapping().updated({"Active": "active"}, {})
    with pytest.raises(NeedsMapping):
        read("name,Active\na,x\nb,", mapping=mapping)
    mapping = mapping.updated({}, {"Active": {"": "no"}})
    assert [row["suspended"] for row in read("name,Active\na,x\nb,", mapping=mapping)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("shown", "day"), [("yyyy-mm-dd hh:mm", 2), ("yyyy-mm-dd", 3)])
def test_a_visit_in_a_workbook_ends_when_its_cell_shows(shown, day):
    source = workbook(
        [["name", "visit until"], ["a", datetime(2027, 3, 2)]], formats=[("B2", shown)]
    )
    assert read_sheet(source).rows[0].values["visit_until"] == datetime(2027, 3, day)


@pytest.mark.parametrize("encoding", ["nonesuch", "utf\0-8"])
def test_an_unknown_encoding_is_named(encoding):
    with pytest.raises(BadInput, match="no encoding called"):
        read_sheet(("a.csv", b"name\nada"), encoding=encoding)


@pytest.mark.parametrize(
    ("cell", "column"), [("Leaver", "suspended"), ("2030-01-31", "valid_until")]
)
def test_the_suggested_mapping_fits_the_cells(cell, column):
    with pytest.raises(BadInput, match=f"Status={column}"):
        read_sheet(("a.csv", f"name,Status\nada,{cell}".encode()))
