"""`sum` rounds floats differently from Python 3.12 on, which can break a tie another way."""

import builtins
import sys

import pytest

from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.catalog.books import BOOKS
from tests.support.random_play import begin

_sum = sum


@pytest.mark.parametrize("rulebook", BOOKS)
def test_bots_add_floats_only_with_fsum(rulebook, monkeypatch):
    callers = set()

    def watched(*terms):
        if isinstance(total := _sum(*terms), float):
            caller = sys._getframe(1)
            callers.add((caller.f_code.co_filename, caller.f_lineno))
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    for seed, first in enumerate(("admiral", "officer", "officer")):
        battle = begin(f"{rulebook}/fleet", seed)
        bots = [make_bot(first, seed, 0), make_bot("officer", seed, 1)]
        while (sides := battle.sides_to_act()) and (seed or len(battle.journal) < 40):
            battle.submit(sides[0], decide(bots[sides[0]], battle.view(sides[0]), sides[0]))
    assert not callers
