"""`OTHER_PYTHON borrowed.py MODULE` runs one of our modules with that Python's own libraries.

Only this package is lent to it. Our folder on its path would bring our numpy along too.
"""

import runpy
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

if __name__ == "__main__":
    spec = PathFinder.find_spec("edge_ear", [str(Path(__file__).parents[2])])
    assert spec and spec.loader
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    runpy.run_module(sys.argv[1], run_name="__main__")
