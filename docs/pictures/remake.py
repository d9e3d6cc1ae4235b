"""Screenshots of `edge-ear demo --web`, whose people are simulated: python docs/pictures/remake.py

Needs the dev extra and Chromium. The pages use the Inter font if it is installed.
"""

import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
from PIL import Image
from playwright.sync_api import Page, sync_playwright

GROUPS = {"Office": "Mon-Fri 07:00-19:00", "Night shift": "Mon-Sun 21:00-06:00"}
SHEET = """\
Number,Name,Department,Groups,Card,Suspended,Valid until
1001,sim-1,Sales,Office,30211,no,
1002,sim-2,Stores,Night shift,30212,no,
1003,sim-3,Research,Office,30213,yes,
1004,sim-4,Research,Office,30214,no,
1005,sim-5,Stores,Night shift,30215,no,2024-03-31
"""


def save(page: Page, name: str) -> None:
    page.wait_for_timeout(1000)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
    small.save(Path(__file__).with_name(f"{name}.png"), optimize=True)


def make_it_a_site(link: str) -> None:
    address, token = link.split("/#token=")
    with httpx.Client(
        base_url=f"{address}/v1", headers={"Authorization": f"Bearer {token}"}
    ) as api:
        for name, hours in GROUPS.items():
            group = {"name": name, "doors": ["*"], "schedule": hours}
            api.post("/groups", json=group).raise_for_status()
        api.post("/sheets/import", files={"file": ("staff.csv", SHEET)}).raise_for_status()


def photograph(page: Page, link: str) -> None:
    def visit(name: str, width: int, height: int) -> None:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(link.replace("/#", f"/{name}#"))

    def press(*names: str) -> None:
        for name in names:
            page.get_by_role("button", name=re.compile(f"^{name}")).press("Space")

    visit("kiosk", 800, 480)
    page.get_by_label("At the camera").select_option("sim-1")
    page.wait_for_timeout(3000)
    press(*"11")
    page.mouse.click(200, 100)
    save(page, "kiosk")

    visit("handheld", 360, 680)
    press("Verify", "sim-1")
    page.get_by_text("usable").wait_for()
    save(page, "handheld")

    make_it_a_site(link)
    visit("console", 1200, 640)
    page.get_by_text("sim-5").wait_for()
    save(page, "console")


if __name__ == "__main__":
    command = [sys.executable, "-m", "edge_ear", "demo", "--web", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as demo, sync_playwright() as playwright:
        try:
            link = next(line["link"] for line in map(json.loads, demo.stdout) if "link" in line)
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            photograph(browser.new_page(locale="en-GB"), link)
        finally:
            demo.terminate()
            demo.communicate()
