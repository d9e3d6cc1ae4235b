"""A day at a working door, through the commands."""

import socket

import pytest


def test_card_and_ear_with_commands_beside_it(site, cli):
    site.ready(door__green_pin=24, access__max_failures=2)
    assert site.present("ada", card=1001) == "ada"
    assert site.pulse() == pytest.approx(0.5, abs=0.3)
    assert site.levels(24)[:2] == [0, 1]

    site.show("stranger")
    site.await_frames(3)
    assert cli("enroll", "cy").code == 0
    assert (cli("verify", "cy").code, cli("verify", "ada").code) == (0, 1)
    assert cli("doctor").code == 0
    assert site.levels() == [0, 1, 0]
    assert site.present("stranger", card=77) == "unknown_card"
    with site.gallery() as gallery:
        gallery.update("cy", cards=("77",))
    assert site.present("stranger", card=77) == "cy"
    site.pulse()

    assert [site.present("stranger", card=1001) for _ in range(2)] == ["no_match"] * 2
    assert cli("door", "lockdown", "--operator", "guard").code == 0
    site.kill_everything()
    assert "no daemon is running" in cli("door", "status").err

    site.ready()
    assert "LOCKDOWN" in cli("door", "status").out
    assert site.present("bob", card=1002) == "lockdown"
    assert cli("door", "unlock").code == 2
    site.press_exit()
    site.pulse()
    assert cli("door", "release").code == 0
    assert site.present("ada", card=1001) == "locked_out"
    assert site.present("bob", card=1002) == "bob"
    assert cli("door", "unlock", "--operator", "guard").code == 0
    site.expect("unlocked", reason="manual")
    assert site.stop() == 0
    logged = {record["seq"]: record for record in cli("events", "--json").records}
    assert [logged[event["seq"]] for event in site.events] == site.events
    assert {event["claimed"] for event in site.named("denied")} == {"ada", "bob"}
    with site.gallery() as gallery:
        (manual,) = gallery.events(event="manual_unlock")
        assert (manual.details["operator"], gallery.upkeep.check()) == ("guard", [])


def test_alarms_and_the_service_manager(site, cli, tmp_path_factory):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(tmp_path_factory.mktemp("sd") / "notify"))
        manager.settimeout(60)
        site.environment["NOTIFY_SOCKET"] = manager.getsockname()
        site.drive(22, 0)
        site.drive(23, 0)
        site.ready(door__contact_pin=22, door__tamper_pin=23, door__held_open_seconds=1)
        assert {manager.recv(99) for _ in range(3)} >= {b"READY=1", b"WATCHDOG=1"}
    site.drive(22, 1)
    site.expect("alarm", reason="forced_open")
    site.expect("alarm", reason="held_open")
    site.drive(23, 1)
    site.expect("alarm", reason="tamper")
    status = cli("door", "status", "--json")
    assert (status.code, len(status.records[0]["door"]["alarms"])) == (4, 3)
    assert site.levels() == [0]


def test_an_unplugged_reader_is_reported_and_found_again(site):
    port = site.root / "reader"
    real = site.settings["readers.serial_card"]
    site.ready(readers__serial_card=str(port))
    site.expect("fault", part="serial_card")
    port.symlink_to(real)
    site.expect("recovered", part="serial_card")
    assert site.present("ada", card=1001) == "ada"


def test_with_no_door_a_missing_camera_ends_the_run_with_its_remedy(cli, tmp_path):
    (tmp_path / "s.toml").write_text("web.enabled = false")
    run = cli("run", "--source", "/dev/video987", "--config", tmp_path / "s.toml")
    assert (run.code, "plug it in" in run.err) == (4, True)
