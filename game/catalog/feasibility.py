"""Whether a scenario's missions can be done at all."""

from collections.abc import Iterator

from components.missions import Goal
from game.catalog.scenarios import Objective, Scenario, ScenarioShip
from systems.movement.paths import flight_distances


def impossible_missions(scenario: Scenario) -> Iterator[str]:
    for team, objective in scenario.objectives():
        if reason := _obstacle(scenario, team, objective):
            yield f"objective: {objective.kind} cannot be done, as {reason}"


def _obstacle(scenario: Scenario, team: int, objective: Objective) -> str | None:
    own = [
        it.design.abilities(scenario.plan.house_rules.figures)
        for it in scenario.ships
        if it.team == team
    ]
    marked = scenario.marked(team, objective)
    match objective.kind:
        case Goal.CAPTURE:
            stubborn = [
                it.name
                for it in marked
                if not it.design.abilities(scenario.plan.house_rules.figures).yields
            ]
            if stubborn and not any(it.boards for it in own):
                return f"{stubborn[0]} never surrenders and no ship of the team can board it"
        case Goal.SALVAGE:
            cargo = sum(
                it.design.abilities(scenario.plan.house_rules.figures).crates
                for it in scenario.ships
            )
            if (crates := len(scenario.plan.map.salvage) + cargo) < (objective.number or 0):
                return f"it needs {objective.number} crates and there are {crates}"
            if not any(it.takes_crates for it in own):
                return "no ship of the team has anything to pick up a crate with"
        case Goal.ESCORT | Goal.BLOCKADE:
            able = sum(_gets_through(scenario, it, objective) for it in marked)
            if able < (needed := objective.number or len(marked)):
                way = f"reach {objective.to}" if objective.to else "jump"
                return f"{able} of its ships can {way} by the round limit, and {needed} must"
    return None


def _gets_through(scenario: Scenario, ship: ScenarioShip, objective: Objective) -> bool:
    plan, abilities = scenario.plan, ship.design.abilities(scenario.plan.house_rules.figures)
    activations = plan.round_limit - ship.placement.arrives + 1
    if objective.to is None:
        return abilities.jumps and activations > 1
    goal, steps = (
        plan.map.hex(objective.to),
        flight_distances(plan.map.chart(), plan.map.hex(ship.placement.at)),
    )
    return any(
        far <= abilities.top_speed * activations and where.distance(goal) <= objective.within
        for where, far in steps.items()
    )
