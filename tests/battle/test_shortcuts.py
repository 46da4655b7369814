"""What the engine does for speed changes no answer."""

import gc
from collections.abc import Mapping, MutableMapping

import pytest

from components.crew import Crew
from components.flotilla.departments import Department, DepartmentMember, Skill
from game.arena.bot_battle import fight
from game.registry import RULEBOOKS
from systems.boarding.flotilla.party_choices import parties
from systems.core.offers import offers
from systems.core.orders import check
from systems.core.state import Change
from systems.core.turn_order import acting_ship
from systems.crew.flotilla.dice_pools_and_stress import members
from tests.support.brawls import BRAWLS, begin
from tests.support.random_play import opening
from tests.support.seeds import replayed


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


@pytest.mark.parametrize("scenario", BRAWLS)
def test_no_remembered_answer_can_be_altered(scenario):
    answers = []
    for view, ship in decisions(scenario):
        for offer in offers(view, ship):
            assert offer.default or offer.refusal
        answers += view.memo.values()
    assert answers
    for answer in answers:
        assert not isinstance(answer, MutableMapping)
        hash(tuple(answer.values()) if isinstance(answer, Mapping) else answer)


def test_choosing_a_boarding_party_leaves_the_order_of_the_department_alone():
    view = begin("flotilla/fleet", 0).view(0)
    ship, (first, *_, last) = next(
        (ship, guards)
        for ship in view.columns[Crew]
        if len(guards := members(view, ship, Department.SECURITY)) > 1
    )
    boarder = DepartmentMember(Department.SECURITY, educated=True, speciality=Skill.BOARDING)
    view = view.changed([Change(last, DepartmentMember, boarder)])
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
