"""A camera that fails, and people who change in front of it, on the real daemon."""

import time

import pytest


@pytest.mark.parametrize(
    ("order", "reason"), [("hang", "hung"), ("vanish", "vanished"), ("freeze", "frozen")]
)
def test_a_failing_camera_is_reported_admits_nobody_and_recovers(site, order, reason):
    site.show("ada")
    site.ready()
    site.camera(order)
    failed = time.monotonic()
    time.sleep(0.4)
    site.card(1001)  # ada's ear was the last thing it saw
    assert site.expect("fault", part="camera")["reason"] == reason
    print(f"reported after {time.monotonic() - failed:.1f} s")
    assert time.monotonic() - failed < 5
    site.press_exit()
    site.pulse()
    assert (len(site.named("denied")), site.named("granted")) == (1, [])
    site.show("ada")
    site.expect("recovered", part="camera")
    assert site.present("ada", card=1001) == "ada"


def test_the_wrong_ear_a_swap_and_a_removal_are_denied(site):
    site.ready(attempts__max_frames=7, access__max_failures=10)
    site.show("bob")
    site.await_frames(3)
    site.card(1001)
    site.await_frames(8)
    site.show("ada")
    assert site.decision() == "person_changed"

    assert site.present("bob", card=1001) == "no_match"

    site.show(None)
    site.await_frames(3)
    site.card(1001)
    site.await_frames(3)
    with site.gallery() as gallery:
        gallery.changes.remove(gallery.people.id_of("ada"))
    site.show("ada")
    assert site.decision() == "removed"
    assert site.levels() == [0]
    assert site.present("bob", card=1002) == "bob"
