"""`edge-ear serve` as a station's one command, with a real broker and a real door."""

import json

import httpx

from edge_ear.web.auth.accounts import Accounts
from tests.web.conftest import Served
from tests.web.test_commands import running


def test_a_lockdown_from_the_stations_api_is_confirmed_by_the_door(site, broker, wait_for):
    def at_broker(name):
        keys = ("broker", "port", "ca_file", "password_file")
        return {f"fleet.{key}": getattr(broker.settings(name), key) for key in keys}

    config, values = site.root / "station.toml", at_broker("station") | {"web.port": 0}
    config.write_text("".join(f"{k} = {json.dumps(v, default=str)}\n" for k, v in values.items()))
    token = Accounts(site.station).add_token("porter", ["admin"], "test")[1]
    options = ("--json", "--config", config, "--data-dir", site.station.folder)
    with (
        Served(site.terminal("front").folder, door=True, **at_broker("front")) as front,
        running("serve", *options) as station,
    ):
        front.start()
        url = next(r["url"] for r in map(json.loads, station.stdout) if r["event"] == "serving")
        headers = {"Authorization": f"Bearer {token}"}
        with httpx.Client(
            base_url=f"{url}/v1", headers=headers, timeout=60, trust_env=False
        ) as http:

            def confirmed():
                (door,) = http.get("/doors").json()["doors"]
                return door["confirmed"] and door

            assert wait_for(confirmed)["state"] == "online"
            http.post("/doors/front/lockdown").raise_for_status()
            assert wait_for(confirmed)["door"]["lockdown"]
            assert front.admin.post("/door/unlock").is_error
            http.post("/doors/front/release").raise_for_status()
            assert not wait_for(confirmed)["door"]["lockdown"]
            front.admin.post("/door/unlock").raise_for_status()
            wait_for(lambda: http.get("/events?door=front&event=unlocked").json()["events"])
