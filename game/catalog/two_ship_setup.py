"""Two ships facing each other in open space."""

from components.hexes import Hex
from components.identity import Id, Ship
from components.missions import Reinforcement
from game.catalog.deployment import opening_position
from game.catalog.designs import Design
from game.catalog.files import CatalogError
from game.catalog.house_rules import HouseRules
from game.catalog.maps import MapPlan
from game.catalog.scenarios import Placement, Scenario, ScenarioPlan, SidePlan
from systems.core.chance import Sampler
from systems.core.fleets import fleet
from systems.core.moments import Moment
from systems.core.table import Table


def line_up(
    attacker: Design, target: Design, radius: int = 2, house: HouseRules | None = None
) -> Scenario:
    if attacker.rulebook != target.rulebook:
        raise CatalogError(f"a {attacker.rulebook} ship cannot fight a {target.rulebook} ship")
    designs = {"Attacker": attacker, "Target": target}
    sides = tuple(
        SidePlan(name=role, ships=(Placement(ship=role, at=Hex(0, r).label(radius)),))
        for r, role in enumerate(designs)
    )
    chart = MapPlan(radius=radius)
    plan = ScenarioPlan(
        rulebook=attacker.rulebook, name="Rules Lab", briefing="-", map=chart, sides=sides
    )
    return Scenario("", plan, designs).under(house or HouseRules(attacker.rulebook))


def fitted_out(scenario: Scenario) -> Table:
    table = Table(opening_position(scenario).sketch(), Sampler())
    for ship, _ in table.each(Ship):
        if not table.has(ship, Reinforcement):
            table.announce(Moment.FITTED, ship)
    return table


def fitted(
    attacker: Design, target: Design, house: HouseRules | None = None
) -> tuple[Table, Id, Id]:
    """Both ships before any preset, drone or roll of a real battle."""
    table = fitted_out(line_up(attacker, target, house=house))
    return table, fleet(table, 0)[0], fleet(table, 1)[0]
