"""Small Flotilla battles."""

from components.flotilla.departments import DepartmentMember, StandingOrders
from tests.support.battles import ScriptedBattle, from_content

HIT, MISS, ONE = 6, 3, 1


def vessel(hull_class="Fighter", **fields):
    """By default a Fighter as printed: pools of 2, 2, 3 and 3, hull 9 and shields 6."""
    return from_content(
        {"rulebook": "flotilla", "name": "Test", "class": hull_class, "cost": 10} | fields
    )


def crew(*departments, **training):
    return [{"department": department} | training for department in departments]


def action(*fleets, standing=(), **options):
    """Nothing is rolled unasked, unless standing orders are given."""
    drill = ScriptedBattle(*fleets, **options)
    orders = StandingOrders(tuple(standing))
    return drill.edit(
        lambda table: [table.put(ship, orders) for ship, _ in table.each(StandingOrders)]
    )


def skirmish(attacker=None, target=None, distance=2, **options):
    return action(
        [("a", attacker or vessel(), (0, distance), "north")],
        [("b", target or vessel(), (0, 0), "south")],
        **options,
    )


def stressed(drill, ship):
    return [
        it.department
        for one, it in drill.world.each(DepartmentMember)
        if one.startswith(f"{ship}/") and it.stressed
    ]
