"""A ship's sheet: its figures, boxes to tick, and each weapon's odds by range."""

from collections.abc import Iterator

from components.crew import Crew, Health
from components.hull import Hull
from components.identity import Id
from components.shields import ShieldPool
from game.catalog.designs import Design
from game.catalog.house_rules import HouseRules
from game.catalog.scenarios import Placement
from game.lab.book_parts import BOOK_LABS
from game.lab.datasheet import datasheet, ship_facts
from game.lab.range_curves import curves
from game.lab.setup import LabSetup
from game.paper.pages import Pages
from systems.core.offers import percent
from systems.core.sliced_work import finish
from systems.core.view import View


def _tracks(view: View, ship: Id, design: Design) -> Iterator[tuple[str, int]]:
    yield "Hull", view.get(ship, Hull).maximum
    if pool := view.find(ship, ShieldPool):
        yield "Shields", pool.maximum
    yield from BOOK_LABS[design.rulebook].tracks(view, ship)
    for one in view.get(ship, Crew).members:
        if health := view.find(one, Health):
            yield view.name(one), health.maximum


def _odds(setup: LabSetup) -> list[list[str]]:
    found = finish(curves(setup))
    rows = [["Weapon", *(f"{away} AU" for away in range(len(found[0].odds)))]] if found else []
    for curve in found:
        cells = (f"{it.sign}{percent(it.hit)}\n{it.wear:.1f}" if it else "–" for it in curve.odds)
        rows.append([curve.name, *cells])
    return rows


def draw_sheet(
    pages: Pages,
    design: Design,
    foe: Design,
    house: HouseRules,
    title: str = "",
    start: Placement | None = None,
) -> None:
    """`foe` is the target of its odds. `start` has the harm that is ticked already."""
    setup = LabSetup.of_designs(design, foe, house=house)
    scores, *sections = datasheet(design, house)
    figures = " · ".join(" ".join(row) for row in scores.rows)
    pages.begin(title or design.name, ship_facts(design), design.about or "")
    pages.words(figures, 10, bold=True)
    left, damage = (start.figures, start.damage or {}) if start else ({}, {})
    for label, number in _tracks(setup.view, setup.attacker, design):
        harm = {"Destruction": left.get("destruction", 0), "Module damage": sum(damage.values())}
        if number:
            pages.boxes(label, number, harm.get(label, number - left.get(label.lower(), number)))
    if damage:
        pages.words(f"Damaged: {', '.join(f'{it} {n}' for it, n in damage.items())}.")
    if odds := _odds(setup):
        pages.ln(1)
        pages.words(
            f"Chance to hit, and expected damage, against the bow of a {foe.name} in open space",
            9,
            bold=True,
        )
        pages.rows(odds, "CENTER")
    for section in sections:
        shown = [n for n, name in enumerate(section.columns) if name != "Id"]
        pages.rows([[row[n] for n in shown] for row in (section.columns, *section.rows)])
