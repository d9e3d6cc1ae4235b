"""One record is one person."""

import io

import pytest
from PIL import Image

from edge_ear import BadInput, EnrolmentRefused, NoUsableEar, UnknownPerson
from edge_ear.errors import AlreadyTaken
from edge_ear.gallery import PackedSample
from edge_ear.runtime import Runtime
from tests.made_up_ears import ADA, BOB, STRANGER, add, ear


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("quality", [1, 0.1])
def test_a_stranger_is_kept_out_of_a_record_on_either_side(recognizer, side, quality):
    stranger, honest = (ear(ADA, likeness, side=side, quality=quality) for likeness in (0.2, 0.5))
    recognizer.enroll("John Smith", ear(ADA))
    for name, inputs in (("john smith", [stranger]), ("new", [ear(BOB), stranger])):
        with pytest.raises(EnrolmentRefused) as refusal:
            recognizer.enroll(name, inputs)
        assert refusal.value.reason == "mixed_people"
    done = recognizer.enroll("john smith", honest)
    assert (done.person, done.created, done.added) == ("John Smith", False, 1)


def test_an_honest_photo_carries_no_stranger_in_with_it(recognizer):
    recognizer.enroll("ada", ear(ADA))
    with pytest.raises(EnrolmentRefused):
        recognizer.enroll("ada", [ear(ADA, 0.9), ear(STRANGER, side="right")])


def test_among_many_photos_a_lone_odd_one_is_left_out_and_a_second_person_is_refused(recognizer):
    own = [ear(ADA, 0.8, view) for view in range(6)]
    with pytest.raises(EnrolmentRefused):
        recognizer.enroll("ada", [*own, ear(BOB), ear(BOB, 0.9, 9)])
    done = recognizer.enroll("ada", [*own, ear(BOB)])
    assert (done.added, [(s.input, s.reason) for s in done.skipped]) == (
        6,
        [("input 7", "mixed_people")],
    )
    assert not recognizer.verify("ada", ear(BOB)).accepted
    assert recognizer.enroll("ada", [*own, ear(BOB)], override=True).added == 1
    assert [*recognizer.gallery.events()][-1].details["override"] == "mixed_people"


def test_namesakes_are_told_apart_by_number_and_new_means_new(recognizer):
    first = recognizer.enroll("Li", ear(ADA), number="1", values={"department": "Stores"})
    second = recognizer.enroll("Li", ear(BOB), number="2", new=True)
    assert (first.created, second.created) == (True, True)
    assert recognizer.gallery.people.get(first.person_id).department == "Stores"
    assert recognizer.enroll("2", ear(BOB, 0.9)).person_id == second.person_id
    assert set(recognizer.scores(ear(ADA))) == {"Li (1)", "Li (2)"}
    for name, options in (("Li", {"new": True}), ("Kim", {})):
        with pytest.raises(AlreadyTaken):
            recognizer.enroll(name, ear(BOB, 0.8), number="2", **options)


def test_ears_for_someone_who_has_gone_do_not_go_to_their_namesake(recognizer):
    ada = add(recognizer, "ada")
    recognizer.remove(ada)
    add(recognizer, "ada")
    with pytest.raises(UnknownPerson):
        recognizer.enroll(ada, ear(ADA))


def test_adding_keeps_the_consent_note_and_says_what_is_missing(recognizer):
    assert recognizer.enroll("ada", ear(ADA), consent="form 7").missing == (
        "turn_to_camera",
        "other_ear",
    )
    assert recognizer.enroll("ada", ear(ADA, 0.8, degrees=40), consent="x").missing == (
        "other_ear",
    )
    assert recognizer.enroll("ada", ear(ADA, side="right", degrees=45)).missing == ("turn_side_on",)
    assert recognizer.gallery.people.require("ada").consent == "form 7"


def test_with_nothing_usable_every_input_is_accounted_for(recognizer, empty_photo):
    with pytest.raises(NoUsableEar) as refusal:
        recognizer.enroll("ada", [b"junk", empty_photo])
    assert [one.reason for one in refusal.value.skipped] == ["bad_input", "no_ear"]


def test_a_photo_is_the_same_as_bytes_a_file_or_a_pillow_image(recognizer, photo):
    path, sideways = photo(1), io.BytesIO()
    box = recognizer.extract(path).ear.box
    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(path) as image, path.open("rb") as file:
        image.rotate(90, expand=True).save(sideways, "PNG", exif=exif)
        for source in (path.read_bytes(), file, image, Image.open(sideways)):
            assert recognizer.extract(source).ear.box == pytest.approx(box, abs=1)
    with path.open("rb") as file:
        assert recognizer.enroll("ada", file).added == 1
    closed = Image.new("L", (9, 9))
    closed.close()
    for bad in (closed, io.StringIO("x"), b"", 7):
        with pytest.raises(BadInput):
            recognizer.extract(bad)
    with pytest.raises(BadInput):
        recognizer.tracker().look(path)
    with pytest.raises(BadInput):
        recognizer.enroll("bob", path, number=17)


def test_an_arriving_sample_gets_stored_forms_and_keeps_those_of_our_models(
    recognizer, photo, monkeypatch
):
    sift = recognizer.using("sift")
    sample = sift.extract(photo(1))
    made = sift.with_templates(
        PackedSample.of(sample, {})._replace(templates={("neural", "old"): 1})
    )
    assert made.templates.keys() == sift.fingerprints.items()
    assert made.templates["sift", sift.fingerprints["sift"]].nbytes < 30_000
    monkeypatch.setattr(Runtime, "run", None)
    assert all(
        map(
            lambda a, b: a is b,
            sift.with_templates(made).templates.values(),
            made.templates.values(),
        )
    )
