from edge_ear.gallery.restrictions import Entry, Mark, Restrictions, entries_for, held_to
from edge_ear.people.versioned import Versioned


def test_another_process_reads_each_line_as_it_comes(tmp_path):
    writer, reader = Restrictions(tmp_path), Restrictions(tmp_path)
    assert (reader.mark(), reader.subjects()) == (("", 0), [])
    writer.start_again()
    for number in range(5):
        writer.add(
            [
                Entry(f"p{number}", "suspended", {"1": True}),
                Entry("p0", "suspended", {str(number): True}),
            ]
        )
        assert (len(reader.subjects()), reader.of("p0")) == (
            number + 1,
            {"suspended": {str(number): True}},
        )
    for new_id in (b"0", b"z"):
        writer.path.write_bytes(b"edge-ear restrictions " + new_id + b"\n")
        writer.add([Entry(new_id.decode(), "suspended", {})] * 40)
        assert reader.subjects() == [new_id.decode()]


def test_only_the_same_file_grown_follows_from_a_mark():
    later = [Mark("b", 5), Mark("b", 6), Mark("b", 4), Mark("a", 9), Mark("c", 9)]
    assert [Mark("b", 5).leads_to(mark) for mark in later] == [True, True, False, False, False]


def test_only_rights_that_changed_are_written():
    old = Versioned().edited({"suspended": True})
    new = old.edited({"name": "Lovelace", "card_and_pin": True})
    assert [entry.field for entry in entries_for("id", "salt", old, new)] == ["card_and_pin"]


def test_a_card_that_a_copy_never_had_does_not_hide_what_follows():
    entries = {"card/unknown": {"1": False}, "suspended": {"2": True}}
    assert held_to(entries, "salt", Versioned()).values == {"suspended": True}
