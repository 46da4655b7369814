import pytest

from tests.tools.playthroughs import FOLDER, PLAYTHROUGHS, text


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_play_is_as_it_was_recorded(name):
    """If the change is meant, run `python -m tests.tools.playthroughs` and read the diff."""
    recorded = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert text(name).splitlines() == recorded.splitlines()
