"""Installed as `voidhelm/__main__.py`, beside the game's own packages."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent))
    from game.cli.main import main as run

    run()


if __name__ == "__main__":
    main()
