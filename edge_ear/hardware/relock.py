"""`python -m edge_ear.hardware.relock`: the unit's stop step. Needs no database and no OpenCV.

A Pi keeps driving a pin after its process is killed, so a door killed while unlocked stays so.
"""

import os
import sys
from pathlib import Path

from edge_ear.errors import BadInput, EdgeEarError
from edge_ear.hardware.pins import ask_for_pins, take_pins
from edge_ear.hardware.wiring import noted_wiring, recover_door, runtime_folder
from edge_ear.settings import Settings


def relock() -> None:
    config = os.environ.get("EDGE_EAR_CONFIG")
    folder = Path(os.environ.get("EDGE_EAR_DATA_DIR", ""))
    # The wiring in use comes first: the settings may have been edited since the start.
    door = noted_wiring(runtime_folder()) or recover_door(Path(config) if config else None, folder)
    if door:
        ask_for_pins()
        take_pins(door, door.pin_driver, folder)
    elif config:
        Settings.load(config)  # there is no door, or this says why none can be found
    else:
        raise BadInput("set EDGE_EAR_CONFIG to the settings file")


def main() -> int:
    try:
        relock()
    except EdgeEarError as error:
        print(f"relock: {error}", file=sys.stderr)
        return error.exit_code
    return 0


if __name__ == "__main__":
    sys.exit(main())
