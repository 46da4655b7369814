import json
import os
import random
import sys
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from game.cli.main import main
from game.storage.settings import Settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "quick",
    max_examples=int(os.environ.get("VOIDHELM_EXAMPLES", 20)),
    derandomize="VOIDHELM_EXAMPLES" not in os.environ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's battles."""
    monkeypatch.setenv("VOIDHELM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """A test that starts a battle with a fresh seed meets the same dice every time."""
    dice = random.Random(0)
    repeatable = SimpleNamespace(randbelow=dice.randrange, randbits=dice.getrandbits)
    monkeypatch.setattr("game.catalog.library.secrets", repeatable)


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)

    @property
    def complaint(self):
        assert (self.status, self.out) == (2, "")
        assert "Traceback" not in self.err
        return self.err


@pytest.fixture
def voidhelm(capsys, monkeypatch):
    def run(words, *more):
        monkeypatch.setattr("sys.argv", ["voidhelm", *words.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def usual_settings(home):
    """The settings in force outlast a window, and would carry over to the next test."""
    yield
    if preferences := sys.modules.get("game.ui.preferences"):
        preferences._adopt(Settings())
