"""The documents that can be printed."""

from components.identity import BattleInfo, Id, Name, Ship
from components.turns import Turn
from components.victory import Lost
from game.battle.record import Record
from game.catalog.books import book_info
from game.catalog.deployment import opening_position
from game.catalog.designs import Design
from game.catalog.house_rules import HouseRules
from game.catalog.library import load_ship
from game.catalog.scenarios import Scenario
from game.lab.datasheet import scenario_facts
from game.lab.debrief import debrief, why_it_ended
from game.paper.hex_map import draw_map, list_ships
from game.paper.pages import FontFinder, Pages
from game.paper.ship_sheet import draw_sheet
from systems.core.fleets import team_of
from systems.core.view import View
from systems.objectives.missions import brief, missions
from systems.rounds.activations import RoundBegan


def _rules(house: HouseRules) -> str:
    changed = f" House rules. {' '.join(house.differences)}" * bool(house.differences)
    return f"Played by the {book_info(house.rulebook).title} rules.{changed}"


def _ship(design: Design, find_font: FontFinder) -> bytes:
    pages, foe = Pages(design.name, find_font), book_info(design.rulebook).cost_estimate.ship
    draw_sheet(pages, design, load_ship(foe), HouseRules(design.rulebook))
    return pages.finished()


def _scenario(scenario: Scenario, find_font: FontFinder) -> bytes:
    """It is the referee's copy: nothing on its map is hidden."""
    plan, view = scenario.plan, opening_position(scenario)
    pages, info = Pages(plan.name, find_font), view.one(BattleInfo)
    aims = (f"{info.team_name(it.team)}: {brief(view, it)[0]}." for it in missions(view))
    pages.begin(
        plan.name,
        f"{scenario_facts(scenario)}. {_rules(plan.house_rules)}",
        plan.briefing,
        " ".join(aims),
    )
    draw_map(pages, view, 175)
    list_ships(pages, view)
    for ship in scenario.ships:
        foe = next(it.design for it in scenario.ships if it.team != ship.team)
        title = f"{ship.name} ({plan.sides[ship.side].name})"
        draw_sheet(pages, ship.design, foe, plan.house_rules, title, ship.placement)
    return pages.finished()


def _position(view: View, find_font: FontFinder) -> bytes:
    pages = Pages(title := view.one(BattleInfo).title, find_font)
    pages.begin(f"{title}, round {view.one(Turn).round}", _rules(HouseRules.in_play(view)))
    draw_map(pages, view, 175)
    list_ships(pages, view)
    return pages.finished()


def _report(record: Record, find_font: FontFinder) -> bytes:
    found, info = debrief(record), record.opening.setting
    view, pages = found.final, Pages(info.title, find_font)
    pages.begin(
        f"{info.title}: after the battle",
        f"{_rules(HouseRules.in_play(view))} Seed {record.opening.seed}.",
    )
    pages.words(why_it_ended(view), 11, bold=True)
    rows = [("Ship", "Team", "Fate", "Attacks", "Hits", "Dealt", "Taken")]
    for ship, _ in view.each(Ship):
        lost, did = view.find(ship, Lost), found.service[ship]
        fate = f"{lost.fate.label}: {lost.cause}" if lost else "in play"
        figures = str(did.attacks), str(did.hits), str(did.dealt), str(did.taken)
        rows.append((view.name(ship), info.team_name(team_of(view, ship)), fate, *figures))
    pages.rows(rows)
    pages.rows(
        [("Turning points", "Round"), *((it.words, str(it.round)) for it in found.turning_points)]
    )
    draw_map(pages, view, 130)
    list_ships(pages, view)
    pages.begin("The log")
    names = dict[Id, str]()
    for entry, before, after in record.steps():
        names.update(
            {entity: it.text for seen in (before, after) for entity, it in seen.each(Name)}
        )
        for event in (report.event for report in entry.reports):
            if words := event.gist(lambda entity: names.get(entity, "Something")):
                pages.words(words, 8, bold=isinstance(event, RoundBegan))
    return pages.finished()


def document(subject: Design | Scenario | View | Record, find_font: FontFinder) -> bytes:
    """A ship's sheet, a scenario's map and sheets, a position's map, or a battle's report."""
    if isinstance(subject, Design):
        return _ship(subject, find_font)
    if isinstance(subject, Scenario):
        return _scenario(subject, find_font)
    return (
        _position(subject, find_font) if isinstance(subject, View) else _report(subject, find_font)
    )
