"""Train edge-ear's models. `python -m training STEP --help` lists a step's options."""

import argparse
import sys
from importlib import import_module

from edge_ear.errors import EdgeEarError
from training.steps import STEPS


def main() -> None:
    listing = "\n".join(f"  {name:19}{step.purpose}" for name, step in STEPS.items())
    parser = argparse.ArgumentParser(
        "python -m training",
        description=__doc__,
        epilog=f"steps:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("step", choices=STEPS, metavar="STEP", help="one of those below")
    name = parser.parse_args(sys.argv[1:2] or ["--help"]).step
    sys.argv[:2] = [f"{parser.prog} {name}"]  # each step reads its own arguments
    try:
        import_module(f"training.{STEPS[name].module}").main()
    except ModuleNotFoundError as error:
        raise SystemExit(f"{error}: run pip install -r training/requirements.txt") from error
    except (EdgeEarError, OSError) as error:
        raise SystemExit(f"{name}: {error}") from error


if __name__ == "__main__":
    main()
