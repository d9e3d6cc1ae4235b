"""What is tried on the guest, in order. The relay's line is high while the door is unlocked."""

import json
import random
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from vm.machine import EXIT, Machine, until

CARD, CHIP = "30211", "9030000.pl061"
CONFIG = "/etc/edge-ear/edge-ear.toml"
DROP_IN = "/etc/systemd/system/edge-ear.service.d"
READER = "/dev/input/by-id/usb-reader-event-kbd"
# The camera sends few pictures, because each is costly to emulate.
SLOW = ("camera.timeout_seconds=60", "attempts.timeout_seconds=120", "attempts.absence_seconds=10")
OLD_SETTINGS = (
    "\n".join(SLOW)
    + f"""
[door]
relay_pin = 0
exit_pin = 1
unlock_seconds = 2
[readers]
usb_card = "{READER}"
"""
)
# The rest of version 0.2.0's docs/install.md.
OLD_INSTALL = f"""
cd /root/edge-ear-0.2.0
install -D -m 644 systemd/edge-ear.sysusers /etc/sysusers.d/edge-ear.conf
systemd-sysusers
install -D -m 640 -g edge-ear config/edge-ear.toml {CONFIG}
install -m 644 systemd/edge-ear.service /etc/systemd/system/
install -D systemd/edge-ear /usr/local/bin/edge-ear
cd /; echo '{OLD_SETTINGS}' > {CONFIG}
systemctl enable --now edge-ear
edge-ear enroll ada /guest/ada?.jpg
edge-ear people set ada --card {CARD}
"""
# The emulated chip is no Pi's header. Only the new version knows the setting that names it.
NAME_THE_CHIP = f"""sed -i -e /gpio_chip/d -e '/^relay_pin/a gpio_chip = "{CHIP}"' {CONFIG}"""
LOSE_A_CREDENTIAL = "LoadCredential=edge-ear-passphrase:/etc/edge-ear/gone"


@contextmanager
def relay_moves(vm: Machine, levels: str) -> Iterator[None]:
    """Through just these levels, however long that takes."""
    before = len(vm.relay())
    yield
    until(f"the relay has gone through {levels}", lambda: len(vm.relay()) >= before + len(levels))
    assert vm.relay()[before:] == levels, f"the relay went {vm.relay()[before:]}, not {levels}"


def _started(vm: Machine) -> None:
    def is_up() -> bool:
        active = vm.run("systemctl is-active edge-ear", None).strip() == "active"
        return active and '"started": true' in vm.run("edge-ear door status --json", None)

    until("the daemon has started", is_up, pause=4)


def _add_to_unit(vm: Machine, line: str) -> None:
    vm.run(f"mkdir -p {DROP_IN}; printf '[Service]\\n{line}\\n' > {DROP_IN}/trial.conf")
    vm.run("systemctl daemon-reload")


def _mend_unit(vm: Machine) -> None:
    vm.run(f"rm -rf {DROP_IN}; systemctl daemon-reload")


def _install(vm: Machine, package: str, code: int = 0) -> str:
    """With most of the processor, or the daemon's camera would make it take twice as long."""
    dpkg = f"dpkg --force-unsafe-io -i /guest/{package}.deb"
    return vm.run(f"systemd-run -q --scope -p CPUWeight=500 {dpkg}", code)


def _exit_works(vm: Machine) -> None:
    """A button that is down before its pin is claimed counts as stuck, so it is pressed again."""
    before = vm.relay()

    def unlocks() -> bool:
        for level in (0, 1):
            vm.set_input(EXIT, level)
            vm.run("sleep 0.3")
        return vm.relay() != before

    with relay_moves(vm, "10"):
        until("the exit button unlocks", unlocks, pause=1)


def _decision(vm: Machine, who: str) -> dict:
    """What the door makes of ada's card, with `who` before the camera."""
    stream = f"--silent --stream-out-mmap --stream-from=/guest/{who}.raw --stream-loop"
    vm.run(f"systemd-run -q --collect --unit scene v4l2-ctl -d 1 {stream}")
    vm.run("v4l2-ctl --set-ctrl percentage_of_dropped_buffers=97; sleep 3")
    try:
        since = vm.run("date +%s").strip()
        vm.show_card(CARD)
        said = f"journalctl -o cat -u edge-ear --since @{since} | grep -qE 'granted|denied'"
        until("the door decides", lambda: vm.run(f"if {said}; then echo yes; fi"), pause=8)
    finally:
        vm.run("v4l2-ctl --set-ctrl percentage_of_dropped_buffers=99; systemctl stop scene")
    events = map(json.loads, vm.run("edge-ear events --json --last 20").splitlines())
    return [event for event in events if event["event"] in ("granted", "denied")][-1]


def _admits_ada(vm: Machine) -> None:
    with relay_moves(vm, "10"):
        decision = _decision(vm, "ada")
        assert (decision["event"], decision["person"]) == ("granted", "ada"), decision


def old_version(vm: Machine) -> None:
    """Version 0.2.0 is installed as its docs say, and its exit button works."""
    vm.run(OLD_INSTALL)
    _exit_works(vm)


def failed_take_over(vm: Machine) -> None:
    """With a credential missing the package does not come up, the exit works, and 0.2.0 returns."""
    _add_to_unit(vm, LOSE_A_CREDENTIAL)
    vm.run(NAME_THE_CHIP)
    with relay_moves(vm, ""):
        assert "did not come up" in _install(vm, "good", 1)
    _exit_works(vm)
    with relay_moves(vm, ""):
        assert "ada" in vm.run("edge-ear people")  # which upgrades the gallery's format
        assert "--yes" in vm.run("edge-ear-rollback", 2)
        vm.run(f"systemctl stop edge-ear; sed -i /gpio_chip/d {CONFIG}")
        _mend_unit(vm)
        vm.run("edge-ear-rollback --yes")
        answer = vm.run("edge-ear --version; edge-ear people; systemctl is-active edge-ear")
    assert "0.2.0" in answer and "ada" in answer


def take_over(vm: Machine) -> None:
    """The package takes 0.2.0 over with no pulse, and admits the person that it enrolled."""
    vm.run(NAME_THE_CHIP)
    with relay_moves(vm, ""):
        assert "taken over" in _install(vm, "good")
    vm.run("test ! -e /var/lib/edge-ear-previous; systemctl is-enabled edge-ear")
    _admits_ada(vm)


def seal_old_gallery(vm: Machine) -> None:
    """`setup` with no options seals that gallery to the TPM, and keeps its wiring."""
    with relay_moves(vm, ""):
        assert "sealed to this board's TPM" in vm.run("edge-ear setup")
    assert '"key"' not in vm.run("cat /var/lib/edge-ear/device.key")
    assert "ada" in vm.run("edge-ear people")


def upgrade(vm: Machine) -> None:
    """The package replaces itself with no pulse, and keeps the gallery and settings."""
    settings = vm.run(f"cat {CONFIG}")
    with relay_moves(vm, ""):
        _install(vm, "good")
    assert "ada" in vm.run("edge-ear people; test ! -e /var/lib/edge-ear-previous")
    assert vm.run(f"cat {CONFIG}") == settings


def fresh_setup(vm: Machine) -> None:
    """From no data and no settings, `setup` clicks the relay, learns a card and backs up."""
    vm.run("systemctl disable --now edge-ear edge-ear-standby")
    vm.run("rm -rf /var/lib/edge-ear* /etc/edge-ear /run/edge-ear/* /tmp/setup*")
    answers = (
        "--relay-pin 0 --lock fail_secure --relay-active high --exit-pin 1 --click "
        f"--reader {READER} --person ada --backups /dev/vdb --set door.unlock_seconds=2 "
        + " ".join(f"--set {setting}" for setting in SLOW)
    )
    with relay_moves(vm, "10"):
        vm.run(
            f"(edge-ear setup {answers} || echo failed; touch /tmp/setup.end) >/tmp/setup 2>&1 &"
        )

        def ended() -> bool:
            said = vm.run("cat /tmp/setup; ls /tmp/setup*")
            if "Show their card" in said and "1 card" not in said:
                vm.show_card(CARD)
            return "setup.end" in said

        until("setup ends", ended, pause=3)
        said = vm.run("cat /tmp/setup")
        assert "failed" not in said and "/console#" in said and "TPM" in said, said
    vm.run("edge-ear enroll ada /guest/ada?.jpg; systemctl start edge-ear-backup")
    assert len(vm.run("ls /media/edge-ear/*/backups").split()) == 2
    vm.run("systemctl is-enabled edge-ear-backup.timer; curl -fs localhost:8420/console >/dev/null")


def card_and_ear(vm: Machine) -> None:
    """Her card and her ear unlock the door. Her card and a stranger's ear do not."""
    _started(vm)
    _admits_ada(vm)
    with relay_moves(vm, ""):
        decision = _decision(vm, "stranger")
    assert (decision["event"], decision["reason"]) == ("denied", "no_match"), decision


def _locks_after(vm: Machine, harm: str) -> None:
    _started(vm)
    with relay_moves(vm, "1"):
        vm.run("edge-ear door unlock --seconds 3000")
    with relay_moves(vm, "0"):
        vm.run(harm)


def kills(vm: Machine) -> None:
    """An unlocked door locks when all is killed, with or without the standby, or a folder gone."""
    kill = "systemctl kill -s KILL edge-ear"
    _mend_unit(vm)  # after a run that was stopped
    _locks_after(vm, kill)
    vm.run("mkdir -p /media/key")
    _started(vm)
    _add_to_unit(vm, "ReadWritePaths=/media/key")
    _locks_after(vm, f"systemctl mask --runtime --now edge-ear-standby; rmdir /media/key; {kill}")
    vm.run("systemctl unmask --runtime edge-ear-standby; systemctl start edge-ear-standby")
    _exit_works(vm)
    _mend_unit(vm)


def watchdog(vm: Machine) -> None:
    """A daemon that is frozen with the door unlocked is killed, and the door locks."""
    _locks_after(vm, "systemctl kill -s STOP edge-ear")
    assert "Watchdog timeout" in vm.run("journalctl -b -u edge-ear")


def full_disk(vm: Machine) -> None:
    """With no room on the disk or in /run, a killed door locks and its exit works."""
    fill = (
        "fallocate -l 9G /fill || true; cat /dev/zero > /fill2 || cat /dev/zero > /run/fill || true"
    )
    try:
        _locks_after(vm, f"{fill}; systemctl kill -s KILL edge-ear")
        _exit_works(vm)
    finally:
        vm.run("rm -f /fill* /run/fill*; systemctl restart systemd-journald")
    _started(vm)
    vm.run("edge-ear events --verify")


def _stop_between_restarts(vm: Machine) -> None:
    """Stopped at that moment, a service keeps its count of restarts for the next start."""
    show = "systemctl show --value edge-ear --property"
    until("it has failed often", lambda: int(vm.run(f"{show} NRestarts")) >= 3, pause=2)
    vm.run(f"until {show} SubState | grep -q auto-restart; do :; done; systemctl stop edge-ear")


def broken_upgrade(vm: Machine) -> None:
    """A release that cannot start leaves the exit working, even after a restart, and is undone."""
    with relay_moves(vm, ""):
        assert "did not come up" in _install(vm, "broken", 1)
    _exit_works(vm)
    vm.run("sync")
    vm.cut_power()
    vm.power_on()
    _exit_works(vm)
    _stop_between_restarts(vm)
    with relay_moves(vm, ""):
        vm.run("edge-ear-rollback; dpkg --verify edge-ear")
    assert "ada" in vm.run("edge-ear people; test ! -e /var/lib/edge-ear-previous")


def power_cuts(vm: Machine, cuts: int) -> None:
    """Cuts during changes, removals and new keys lose nothing that was done, and never unlock."""
    heard_file = vm.folder / "heard"
    writer = "sudo -u edge-ear /usr/lib/edge-ear/bin/python /guest/writer.py"
    done, heard = map(int, heard_file.read_text().split()) if heard_file.exists() else (0, 0)
    vm.run("systemctl disable --now edge-ear; sync")  # it would double the time of each start
    for cut in range(done + 1, cuts + 1):
        vm.run(f"({writer} {heard} --write || echo failed) >/dev/ttyAMA0 2>&1 &")
        until("writing has begun", lambda: re.search(r"written|(?m:^failed)", vm.serial()))
        time.sleep(random.Random(cut).uniform(0.2, 3))
        vm.cut_power()
        assert "checked" in vm.serial() and "Traceback" not in vm.serial(), vm.serial()
        heard = int(re.findall(r"written (\d+)\.", vm.serial())[-1])
        heard_file.write_text(f"{cut} {heard}")
        vm.power_on()
        assert vm.relay() == ""
    vm.run(f"{writer} {heard}; systemctl enable --now edge-ear; ls /media/edge-ear/*/backups")
    print(f"  {cuts} cuts, over {heard} people's changes")
    _started(vm)
    _admits_ada(vm)


IN_ORDER = (
    old_version,
    failed_take_over,
    take_over,
    seal_old_gallery,
    upgrade,
    fresh_setup,
    card_and_ear,
    kills,
    watchdog,
    full_disk,
    power_cuts,
    broken_upgrade,
)
