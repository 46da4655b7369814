import json
from typing import NamedTuple

import pytest

from game.cli.main import main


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
