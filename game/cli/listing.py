"""`voidhelm list`."""

from rich.table import Table

from game.catalog.library import (
    load_scenario,
    load_ship,
    own_id,
    own_scenarios,
    own_ships,
    scenario_ids,
    ship_ids,
)
from game.cli.options import AsJson, complain, console, print_json

_WIDEST_ID = 30


def list_installed(as_json: AsJson = False) -> None:
    """List the ships and scenarios: those that are shipped, and your own."""
    shipyard, folder = own_ships(), own_scenarios()
    designs = {identity: load_ship(identity) for identity in ship_ids()}
    designs |= {shipyard.references[path]: design for path, design in shipyard.sound.items()}
    plans = {it.id: it.plan for it in (*map(load_scenario, scenario_ids()), *folder.sound.values())}
    for problem in (shipyard.broken | folder.broken).values():
        complain(problem)
    for path, reference in (shipyard.references | folder.references).items():
        if reference != own_id(path):
            complain(
                f"{path} shares the id {own_id(path)} with another file, so it goes by its path"
            )
    listing = {
        "ships": [
            {"id": identity, "name": design.name, "cost": design.total_cost, "about": design.about}
            for identity, design in designs.items()
        ],
        "scenarios": [
            {"id": identity, "name": plan.name, "ships": [len(side.ships) for side in plan.sides]}
            for identity, plan in plans.items()
        ],
    }
    if as_json:
        print_json(listing)
        return
    ships = Table("Ship", "Cost", "", box=None, pad_edge=False)
    for identity, design in designs.items():
        ships.add_row(identity, str(design.total_cost), design.about)
    scenarios = Table("Scenario", "Name", "Ships", box=None, pad_edge=False)
    for identity, plan in plans.items():
        scenarios.add_row(identity, plan.name, " v ".join(str(len(s.ships)) for s in plan.sides))
    for table in (ships, scenarios):
        table.columns[0].overflow = "fold"
        table.columns[0].min_width = min(_WIDEST_ID, max(map(len, designs | plans)))
    console().print(ships, "", scenarios)
