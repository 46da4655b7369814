"""Who goes, when part of a crew leaves its ship."""

from collections import Counter
from collections.abc import Sequence

from components.flotilla.departments import Department, DepartmentMember, Skill
from components.identity import Id
from systems.core.state import State
from systems.crew.flotilla.dice_pools_and_stress import contribution, hands, members

_HELPERS = 2


def parties(state: State, ship: Id, most: int) -> list[tuple[Id, ...]]:
    """The sensible parties: Security with two helpers, Security alone, its best, or everyone."""
    guards = sorted(
        members(state, ship, Department.SECURITY),
        key=lambda one: -contribution(state.get(one, DepartmentMember), Skill.BOARDING),
    )
    others = [one for one in hands(state, ship) if one not in guards]
    others.sort(key=lambda one: not state.get(one, DepartmentMember).mission_specialist)
    options = (guards + others[:_HELPERS], guards, guards[:1], guards + others)
    return list(dict.fromkeys(tuple(party[:most]) for party in options if party))


def is_party(state: State, ship: Id, people: Sequence[Id]) -> bool:
    return (
        bool(people) and len(set(people)) == len(people) and set(people) <= set(hands(state, ship))
    )


def describe(state: State, party: Sequence[Id]) -> tuple[str, Id, str]:
    """A choice's label, value and detail."""
    departments = Counter(
        state.get(one, DepartmentMember).department.label.title() for one in party
    )
    if len(party) == 1:
        return state.name(party[0]), party[0], next(iter(departments))
    guards = departments[Department.SECURITY.label.title()]
    counts = [f"{guards} Security"] * bool(guards) + [f"{len(party) - guards} more"] * (
        guards < len(party)
    )
    return " and ".join(counts) if guards else f"{len(party)} crew", "+".join(party), ""
