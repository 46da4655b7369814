"""`voidhelm list`."""

from rich.table import Table

from game.catalog.library import load_scenario, load_ship, scenario_ids, ship_ids
from game.cli.options import AsJson, console, print_json


def list_installed(as_json: AsJson = False) -> None:
    """List the installed ships and scenarios."""
    designs = {identity: load_ship(identity) for identity in ship_ids()}
    plans = {identity: load_scenario(identity).plan for identity in scenario_ids()}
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
    ships.columns[0].no_wrap = True
    console().print(ships, "", scenarios)
