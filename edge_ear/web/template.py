"""Prints every message of the pages, for a translator: python -m edge_ear.web.template > de.po"""

import sys

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from edge_ear.access.explaining import Obstacle
from edge_ear.events import wording_table
from edge_ear.web.wording import STATIC, kiosk_english


def template() -> Catalog:
    catalogue = Catalog(project="edge-ear", header_comment="# The words of the pages.", fuzzy=False)
    for key, english in kiosk_english().items():
        catalogue.add(english, auto_comments=[f"Shown and spoken at the kiosk, as {key}"])
    for obstacle in Obstacle:
        catalogue.add(obstacle.value)
    for table in wording_table().values():
        for english in table.values():
            catalogue.add(english)
    for script in sorted(STATIC.rglob("*.js")):
        found = extract_from_file("javascript", script, {"_": None}, options={"jsx": False})
        for _, message, _, _ in found:
            catalogue.add(message, locations=[(str(script.relative_to(STATIC)), 0)])
    return catalogue


if __name__ == "__main__":
    write_po(sys.stdout.buffer, template(), width=0, include_lineno=False)
