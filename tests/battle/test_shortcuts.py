"""What the engine does for speed changes no answer."""

import gc
from copy import copy

import pytest

from components.crew import Crew
from components.departments import Department, Posting, Skill
from game.arena.bout import fight
from systems.boarding.parties import parties
from systems.core.offers import offers
from systems.core.orders import check
from systems.core.state import Change
from systems.core.turns import acting_ship
from systems.crew.departments import members
from systems.rulebooks import RULEBOOKS
from tests.battle.brawls import BRAWLS, begin
from tests.battle.seeds import replayed
from tests.playing import opening


def decisions(scenario):
    for number, (battle, side, _) in enumerate(replayed(scenario, 0)):
        view = battle.view(side).seen_by(battle.view(side).team)
        if number % 5 == 0 and (ship := acting_ship(view)):
            yield view, ship


@pytest.mark.parametrize("scenario", BRAWLS)
def test_an_offer_that_is_spent_has_no_legal_choice(scenario):
    tried = [
        check(view, choice.order)
        for view, ship in decisions(scenario)
        for offer in offers(view, ship)
        for choice in (offer.choices if offer.spent else ())
    ]
    assert tried
    assert all(tried)


class Originals(dict):
    """A memo that also keeps a copy of each answer as it was first given."""

    def __init__(self):
        self.first = {}

    def __setitem__(self, key, answer):
        super().__setitem__(key, answer)
        self.first[key] = copy(answer)


@pytest.mark.parametrize("scenario", BRAWLS)
def test_reading_every_offer_alters_no_remembered_answer(scenario):
    for view, ship in decisions(scenario):
        view.memo = Originals()
        for offer in offers(view, ship):
            assert offer.default or offer.refusal
        assert view.memo == view.memo.first


def test_choosing_a_boarding_party_leaves_the_order_of_the_department_alone():
    view = begin("flotilla/fleet", 0).view(0)
    ship, (first, *_, last) = next(
        (ship, guards)
        for ship in view.columns[Crew]
        if len(guards := members(view, ship, Department.SECURITY)) > 1
    )
    boarder = Posting(Department.SECURITY, educated=True, speciality=Skill.BOARDING)
    view = view.changed([Change(last, Posting, boarder)])
    assert (last,) in parties(view, ship, most=1)
    assert members(view, ship, Department.SECURITY)[0] == first


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_a_finished_battle_leaves_nothing_for_the_collector(rulebook):
    contents = opening(f"{rulebook}/duel")
    gc.collect()
    gc.disable()
    try:
        fight(contents, ["officer", "random"], 1)
        assert gc.collect() == 0
    finally:
        gc.enable()
