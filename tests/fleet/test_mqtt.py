"""Against a real Mosquitto, started from the sample config."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from benchmarks.fleet_broker import HOST, SAMPLE
from edge_ear.capture.source import Playback
from edge_ear.fleet import membership
from edge_ear.fleet.keys import station_keys
from edge_ear.fleet.mqtt import follower, home_assistant
from edge_ear.fleet.mqtt.link import Link
from edge_ear.fleet.service import Fleet
from edge_ear.fleet.station.roster import Roster
from edge_ear.fleet.status import status
from edge_ear.settings import Settings
from edge_ear.settings.access import AccessSettings
from edge_ear.settings.door import DoorSettings
from edge_ear.terminal import Terminal
from tests.fleet.sites import admitted, change, enrol


def up_to_date(site):
    return all(terminal["up_to_date"] for terminal in status(site.station)["terminals"])


def collected(site, name):
    events = site.station.events(event="denied")
    return [one.details["n"] for one in events if one.details["terminal"] == name]


@pytest.fixture
def wire(monkeypatch):
    """Everything that any node hands to the broker."""
    sent, publish = [], Link.publish

    def record(link, topic, payload, **options):
        sent.append((topic, payload.encode() if isinstance(payload, str) else payload, options))
        publish(link, topic, payload, **options)

    monkeypatch.setattr(Link, "publish", record)
    return sent


def test_people_and_events_converge_through_a_killed_broker(site, run, broker, wait_for):
    doors = {name: site.terminal(name) for name in ("front", "back")}
    people = [site.enrol(f"person {number}") for number in range(20)]
    nodes = [run(gallery) for gallery in (*doors.values(), site.station)]
    for n in range(240):
        if n == 60:
            wait_for(doors["front"].people.count)
            broker.kill()
            wait_for(lambda: all(node.faults() == {"fleet": "no_broker"} for node in nodes))
            site.station.changes.remove(people[0].id)
            site.enrol("late")
        if n == 200:
            broker.start()
        doors["back" if n % 8 == 0 else "front"].log("denied", n=n)
    wait_for(lambda: up_to_date(site))
    assert all(map(site.agrees, doors.values()))
    wait_for(lambda: len(collected(site, "front") + collected(site, "back")) >= 240)
    assert collected(site, "back") == list(range(0, 240, 8))
    assert collected(site, "front") == [n for n in range(240) if n % 8]
    wait_for(lambda: not any(node.faults() for node in nodes))


def test_the_broker_sees_nobody(site, run, wire, wait_for):
    front, ada = site.terminal("front"), site.enrol("Ada Lovelace", cards=["123456789"])
    run(site.station), run(front)
    wait_for(front.people.count)
    front.log("granted", ada.id, score=7.125, reason="match")
    front.log("denied", card="987654321", reason="unknown_card", n=0)
    change(site.station, ada, remove_cards=["123456789"])
    enrol(front, "Grace Hopper")
    wait_for(site.waiting)
    wait_for(lambda: collected(site, "front") and any(b"unknown_card" in p for _, p, _ in wire))
    everything = b"".join(payload for _, payload, _ in wire)
    sample = site.station.copy_of(ada.id).samples[0].data
    for secret in (b"Lovelace", b"Hopper", ada.id.encode(), b"987654321", b"123456789"):
        assert secret not in everything
    for secret in (b'"score"', sample[200:232]):
        assert secret not in everything


def test_a_removal_and_a_suspension_arrive_while_the_station_is_off(
    site, run, client, wait_for, monkeypatch
):
    monkeypatch.setattr(follower, "PATIENCE_SECONDS", 0.1)
    front, ada = site.terminal("front"), site.enrol("ada")
    bob = site.enrol("bob")
    site.sync(front)
    watcher = client("back")
    with run(site.station):
        wait_for(lambda: watcher.payloads("roster"))
        site.station.changes.remove(ada.id)
        change(site.station, bob, suspended=True)  # and it is switched off at once
    node = run(front)
    wait_for(lambda: node.faults() == {"roster": "behind"})
    assert (front.people.names(), admitted(front)) == (["bob"], [])
    run(site.station)
    wait_for(lambda: not node.faults())


@pytest.mark.parametrize("witness", ["broker", "terminal"])
def test_a_restored_station_is_told_whom_it_removed(site, run, broker, wait_for, witness):
    front = site.terminal("front")
    ada, bob = site.enrol("ada"), site.enrol("bob")
    backup = site.back_up()
    site.station.changes.remove(bob.id)
    with run(site.station), run(front):
        wait_for(lambda: up_to_date(site))
    with run(site.station):
        change(site.station, ada, suspended=True)
        wait_for(lambda: Roster(site.station, station_keys(site.station)).current())
    site.station = site.restored(backup)
    if witness == "terminal":
        broker.kill(), broker.start()
        run(front)
    run(site.station)
    wait_for(lambda: site.station.people.names() == ["ada"])
    if witness == "broker":
        wait_for(lambda: admitted(site.station) == [])


def test_replayed_and_forged_messages_change_nothing(site, run, client, wire, wait_for):
    front = site.terminal("front")
    ada, bob = site.enrol("ada"), site.enrol("bob")
    node = run(front)
    with run(site.station):
        wait_for(lambda: up_to_date(site))
        old = [(t, p) for t, p, _ in wire if t in ("edge-ear/roster", "edge-ear/replies/front")]
        site.station.changes.remove(ada.id)
        change(site.station, bob, suspended=True)
        wait_for(lambda: up_to_date(site))
    stolen_login = client("station")
    front.log("denied", n=0)
    wait_for(lambda: stolen_login.payloads("requests/front"))  # so it is waiting for a reply
    for topic, payload in old:
        for version in (payload, payload[:-1], b"{}"):
            assert stolen_login.publish(topic, version)
    stolen_login.close()
    run(site.station)
    wait_for(lambda: collected(site, "front") and not node.faults())
    assert site.agrees(front)
    assert [one.person for one in front.events(event="imported")] == [None, "bob", "bob"]


def test_a_revoked_terminal_gets_no_answer(site, run, wire, wait_for):
    front, back = site.terminal("front"), site.terminal("back")
    site.enrol("ada")
    membership.revoke(site.station, "front")
    run(site.station), run(front)
    wait_for(lambda: any(topic.endswith("requests/front") for topic, _, _ in wire))
    run(back)
    wait_for(lambda: up_to_date(site))
    assert not any(topic.endswith("replies/front") and payload for topic, payload, _ in wire)


def test_the_acl_keeps_a_terminal_to_its_own_topics(site, run, client, wait_for):
    front, home = client("front"), client("homeassistant")
    run(site.station), run(site.terminal("back"))
    wait_for(lambda: up_to_date(site) and front.heard)
    assert {topic for topic, _ in front.heard} == {"edge-ear/roster"}
    assert front.publish("edge-ear/terminals/front/event", "x")
    for topic in ("roster", "replies/back", "requests/back", "terminals/back/event"):
        assert not front.publish(f"edge-ear/{topic}", "x")
        assert not home.publish(f"edge-ear/{topic}", "x")
    assert not front.publish("edge-ear/terminals/back/command", "unlock")


def test_what_is_wrong_with_a_connection_is_named(site, run, broker, wait_for):
    front, other = site.terminal("front"), site.root / "other"
    subprocess.run([SAMPLE / "make-certificates", HOST, other], check=True, capture_output=True)
    for reason, changes in (
        ("login_refused", {"password_file": broker.folder / "back.password"}),
        ("certificate", {"ca_file": other / "ca.crt"}),
        ("topic_refused", {"topic_prefix": "elsewhere"}),
        ("settings", {"ca_file": other / "missing"}),
        ("settings", {"name": "back"}),
    ):
        with run(front, **changes) as node:
            assert wait_for(node.faults) == {"fleet": reason}


def test_queued_events_are_published_but_are_no_news(site, run, client, wait_for):
    alone, home = site.open("alone"), client("homeassistant")
    ada = alone.add_person("ada")
    alone.log("granted", ada.id, reason="queued")
    with run(alone, "front", name="front", share_names=True):
        wait_for(lambda: home.payloads("status") == [b"online"])
        alone.log("granted", ada.id, reason="live")
        notices = wait_for(lambda: home.records("notice"))
        wait_for(lambda: len(home.records("/event")) == 3)
    assert notices == [{"event_type": "granted", "reason": "live", "person": "ada"}]
    assert [one["seq"] for one in home.records("/event")] == [1, 2, 3]
    wait_for(lambda: home.payloads("status") == [b"online", b"offline"])


@pytest.fixture
def door(site, broker):
    @contextmanager
    def start(**fleet):
        settings = Settings(
            door=DoorSettings(relay_pin=17),
            access=AccessSettings(mode="ear"),
            fleet=broker.settings("front", name="front", **fleet),
        )
        with Terminal(settings, site.root / "door", Playback([])) as terminal, Fleet(terminal):
            yield terminal

    return start


def test_home_assistant_finds_a_door_that_it_cannot_unlock(door, client, wait_for):
    from jinja2 import Environment, StrictUndefined

    home = client("homeassistant")
    with door() as terminal:
        wait_for(lambda: home.payloads("status"))
        assert home.publish("edge-ear/terminals/front/command", "unlock")
        terminal.lockdown("me")
        wait_for(lambda: home.records("notice") and home.records("health")[-1]["door"]["lockdown"])
        assert "manual_unlock" not in terminal.events.counts()
    configs, health = home.records("/config"), home.records("health")[-1]
    render = Environment(undefined=StrictUndefined).from_string
    states = {
        one["name"]: render(one["value_template"]).render(value_json=health)
        for one in configs
        if "value_template" in one
    }
    expected = {"Problem": "OFF", "Lock": "OFF", "Alarm": "OFF", "Lockdown": "ON", "People": "0"}
    assert states == expected
    assert "command_topic" not in json.dumps(configs)
    assert {one["state_topic"] for one in configs} <= {topic for topic, _ in home.heard}
    assert home.records("notice")[0]["event_type"] in home_assistant.NOTICES


def test_only_listed_commands_are_obeyed_and_never_a_retained_one(door, client, wait_for):
    home, topic = client("homeassistant"), "edge-ear/terminals/front/command"
    home.publish(topic, "unlock", retain=True)
    with door(commands=("unlock",)) as terminal:
        wait_for(lambda: home.payloads("status"))
        (button,) = (one for one in home.records("/config") if "command_topic" in one)
        home.publish(topic, "lockdown")
        home.publish(button["command_topic"], button["payload_press"])
        wait_for(lambda: "manual_unlock" in terminal.events.counts())
        events = terminal.recognizer.gallery.events
        reasons = [one.details["reason"] for one in events(event="command_refused")]
        assert reasons == ["retained", "not_allowed"]
        assert [one.details["operator"] for one in events(event="manual_unlock")] == ["mqtt"]


def test_a_lockdown_from_the_station_is_confirmed_by_the_door_itself(
    site, door, run, cli, wait_for
):
    def at_station(*arguments):
        return cli("doors", *arguments, "--data-dir", site.station.folder)

    membership.join(site.open("door"), site.invite("front"))
    site.invite("back")
    run(site.station)
    with door() as terminal:
        wait_for(lambda: "front: online, up to date" in at_station().out)
        one = at_station("lockdown", "front", "--wait", 60)
        assert (one.code, one.out) == (0, "front: in lockdown\n")
        assert terminal.door_state()["site_lockdown"]
        every = at_station("lockdown", "--wait", 60)
        assert every.code == 4
        assert every.out == "back: NOT CONFIRMED (not heard from)\nfront: in lockdown\n"
        assert at_station("release", "front").code == 2
        assert "front: released" in at_station("release", "--wait", 60).out
        assert not terminal.door_state()["lockdown"]
    wait_for(lambda: "front: offline" in at_station().out)
