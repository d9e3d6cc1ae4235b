"""Access that was taken away stays away, and takes what it began with it."""

import hashlib

import pytest

from edge_ear.gallery import Gallery
from edge_ear.storage.opening import database_files
from edge_ear.web.auth.accounts import Accounts

PASSWORD = "correct horse battery"


def signed_in(served, name, **more):
    served.accounts.add_operator(name, PASSWORD, ["kiosk", "verify"], "test")
    answer = served.anonymous.post("/login", json={"name": name, "password": PASSWORD, **more})
    return served.holding(answer.json()["token"]), answer.json()["sign_out_code"]


def test_an_operator_can_be_removed_after_changing_their_password(door):
    http, _ = signed_in(door, "olga")
    (listed,) = (one for one in door.admin.get("/accounts").json() if one["name"] == "olga")
    changed = http.post("/password", json={"old": PASSWORD, "new": "another password"})
    assert http.get("/session").json()["reason"] == "revoked"
    assert door.admin.delete(f"/accounts/{listed['id']}").status_code == 204
    assert door.holding(changed.json()["token"]).get("/session").status_code == 401


@pytest.mark.parametrize("how", ["signed out", "by its code", "by another process"])
def test_an_attempt_ends_with_its_token(door, wait_for, how):
    (http, code), before = signed_in(door, how), door.unlocks()
    door.show(None)
    started = http.post("/attempts", json={"kind": "pin", "pin": "4711"}).raise_for_status()
    attempt = door.terminal.attempt(started.json()["id"])
    if how == "signed out":
        http.delete("/session").raise_for_status()
    elif how == "by its code":
        assert door.holding(code).get("/session").status_code == 401
        door.anonymous.post("/logout", json={"code": code}).raise_for_status()
    else:
        with Gallery.open(door.folder) as other:
            Accounts(other).remove(door.accounts.named(how), "test")
    assert attempt.wait(60)
    assert (attempt.status()["state"], door.unlocks()) == ("cancelled", before)
    assert http.get("/session").status_code == 401


def test_a_page_can_say_how_old_its_press_is(door, wait_for):
    clock, before = float(door.admin.get("/door").headers["Server-Clock"]), door.unlocks()
    for stated in (f"{clock - 6}", f"{clock + 600}", "soon", "nan", "inf"):
        late = door.admin.post("/door/unlock", headers={"Given-At": stated})
        assert (late.status_code, late.json()["reason"]) == (408, "stale")
    assert door.admin.post("/door/lockdown", headers={"Given-At": "0"}).is_success
    assert door.admin.post("/door/release", headers={"Given-At": "0"}).status_code == 408
    assert (door.unlocks(), door.terminal.door_state()["lockdown"]) == (before, True)


def test_a_restore_brings_back_no_token_and_no_old_password(cli, data_dir, tmp_path, monkeypatch):
    with Gallery.open(data_dir) as gallery:
        accounts = Accounts(gallery)
        revoked, token = accounts.add_token("till", ["unlock"], "test")
        _, kept = accounts.add_token("other till", ["unlock"], "test")
        olga = accounts.add_operator("olga", PASSWORD, ["admin"], "test")
        code = accounts.new_setup_code()
        monkeypatch.setenv("EDGE_EAR_BACKUP_PASSPHRASE", PASSWORD)
        assert cli("backup", tmp_path / "backup").code == 0
        accounts.remove(revoked, "test")
        accounts.change_password(olga, "another password")
        accounts.set_up(code, "root", PASSWORD)
    database_files(data_dir)[0].write_bytes(b"damaged" * 1000)
    assert cli("restore", tmp_path / "backup").code == 0
    with Gallery.open(data_dir) as gallery:
        accounts = Accounts(gallery)
        assert accounts.by_token(kept)
        assert not accounts.by_token(token)
        assert not accounts.by_password("olga", PASSWORD)
        assert not accounts.set_up(code, "intruder", PASSWORD)


def test_an_operator_who_was_stored_with_no_salt_still_signs_in(station):
    hashed = hashlib.scrypt(PASSWORD.encode(), salt=b"0a1b", n=2**15, r=8, p=1, maxmem=2**26)
    stored = {"id": "0a1b", "name": "old", "kind": "operator", "rights": ["monitor"]}
    station.gallery.state.put("web/account/0a1b", stored | {"hash": hashed.hex()})
    answer = station.anonymous.post("/login", json={"name": "old", "password": PASSWORD})
    assert station.holding(answer.json()["token"]).get("/health").is_success
