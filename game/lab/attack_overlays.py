"""Overlays about shooting and being shot."""

import itertools
import math
from collections.abc import Callable, Generator
from functools import partial
from typing import Any

from components.hexes import Hex
from components.map import Arc, Position
from components.posts import ram_weapon_of
from game.lab.overlays import Cell, Overlay, Subject, Survey, classified, graded, open_space
from game.lab.setup import aimed_weapons
from systems.attacks.exposure import Exposure
from systems.attacks.forecast import Forecast, approximately, expected_wear, forecasting, total
from systems.attacks.gunnery import Gun, gunnery_of
from systems.core.fleets import team_of
from systems.core.mechanic import round_end_perils
from systems.core.offers import percent
from systems.core.sliced_work import within
from systems.movement.crossfire import flankers_of
from systems.movement.geometry import Bearing, Geometry, bearing_between
from systems.sensors.sight import hiding_from


def chosen_gun(subject: Subject) -> Gun | None:
    view, ship, weapon, target = subject
    guns = [gun for gun in aimed_weapons(view, ship) if weapon in (None, gun.id)]
    if len(guns) < 2 or target is None:
        return next(iter(guns), None)
    defender, bearing = gunnery_of(view).defender(view, target), bearing_between(view, ship, target)
    aimed = [gun for gun in guns if gun.id != ram_weapon_of(ship)]
    return max(aimed, key=lambda gun: (not gun.unready, expected_wear([gun], defender, bearing)))


def _idleness(subject: Subject, gun: Gun | None) -> str | None:
    if subject.target is None:
        return "No enemy is in sight"
    if gun is None:
        return "The ship has no weapon"
    return gun.unready and f"{subject.view.name(gun.id)}: {gun.unready.lower()}"


def _shots(subject: Subject, gun: Gun) -> Generator[None, None, dict[Hex, Forecast]]:
    """The odds against the target, were it in each hex where it could be seen and shot."""
    view, ship, _, target = subject
    assert target
    geometry, defender = Geometry.of(view), gunnery_of(view).defender(view, target)
    here, facing = view.get(ship, Position), view.get(target, Position).facing
    hides = hiding_from(view, team_of(view, ship), target)
    allies = flankers_of(view, ship)
    known: dict[Bearing, Forecast | None] = {}
    found = {}
    for where in open_space(view):
        bearing = geometry.bearing(here, Position(where, facing, here.layer + 1), allies)
        if bearing not in known:
            known[bearing] = None
            if not gun.refusal(defender, bearing):
                known[bearing] = yield from within(
                    math.inf, forecasting((gun.shot(defender, bearing),), defender.surface)
                )
            yield
        if (odds := known[bearing]) and not hides(where):
            found[where] = odds
    return found


def _by_odds(
    subject: Subject, title: str, measure: Callable[[Forecast], Any], words: Callable[[Any], str]
) -> Survey:
    view, gun = subject.view, chosen_gun(subject)
    if reason := _idleness(subject, gun):
        return Overlay(title.format(verb="hit"), reason)
    assert gun
    shots = yield from _shots(subject, gun)
    note = f"{view.name(gun.id)} against {view.name(subject.target or '')}, were it in each hex"
    values = {where: measure(odds) for where, odds in shots.items()}
    return graded(title.format(verb=gun.verb), note, values, words)


def survey_hit(subject: Subject) -> Survey:
    return _by_odds(subject, "Chance to {verb}", lambda odds: odds.hit, percent)


def survey_damage(subject: Subject) -> Survey:
    return _by_odds(subject, "Expected damage", lambda odds: round(odds.wear, 9), "{:.1f}".format)


def survey_range(subject: Subject) -> Survey:
    chances = yield from survey_hit(subject)
    sure = chances.cells and all(cell.value == 1 for cell in chances.cells.values())
    return (yield from survey_damage(subject)) if sure else chances


def survey_critical(subject: Subject) -> Survey:
    return _by_odds(subject, "Chance of a critical", lambda odds: odds.critical, percent)


def survey_danger(subject: Subject) -> Survey:
    view, ship = subject.view, subject.ship
    exposure, danger, sign = Exposure(view, ship), {}, ""
    facing, perils = exposure.own.position.facing, round_end_perils(view, ship)
    top = 1 + max((enemy.position.layer for enemy in exposure.enemies), default=0)
    for where in open_space(view):
        threats = yield from exposure.weighing(Position(where, facing, top))
        struck = (it.wear for it in perils if where in it.hexes)
        wear = total([*(wear for _, wear in threats), *struck])
        danger[where], sign = round(wear, 9), sign or approximately(wear)
        yield
    note = f"Damage for {view.name(ship)} to expect, from enemies where they stand"
    note += " and from hazards" * any(it.wear for it in perils)
    return graded("Danger", note, danger, lambda it: f"{sign}{it:.1f}")


def survey_bands(subject: Subject) -> Survey:
    """A band is a run of distances at which the shot is the same."""
    view, ship, _, target = subject
    gun = chosen_gun(subject)
    if reason := _idleness(subject, gun):
        return Overlay("Range bands", reason)
    assert gun
    defender, here = gunnery_of(view).defender(view, target or ""), view.get(ship, Position).hex
    hexes = open_space(view)
    bearings = (Bearing(away, Arc.FORE) for away in range(1 + max(map(here.distance, hexes))))
    legal = (bearing for bearing in bearings if not gun.refusal(defender, bearing))
    bands = [
        [it.distance for it in run]
        for _, run in itertools.groupby(legal, partial(gun.shot, defender))
    ]
    yield
    heats = [1 - n / len(bands) for n in range(len(bands))]
    heat_at = {away: heat for band, heat in zip(bands, heats, strict=True) for away in band}
    cells = {
        where: Cell(heat_at[away], f"{away} AU", away)
        for where in hexes
        if (away := here.distance(where)) in heat_at
    }
    names = [f"{band[0]}–{band[-1]}" if len(band) > 1 else str(band[0]) for band in bands]
    note = f"{view.name(gun.id)}: the shot is the same throughout each shade"
    return Overlay("Range bands", note, cells, list(zip(heats, names, strict=True)))


_ARCS = {"fore": 0.0, "port": 0.3, "stbd": 0.5, "aft": 0.75, "astern": 1.0}


def survey_arcs(subject: Subject) -> Survey:
    view, whose = subject.view, subject.target or subject.ship
    geometry, there, kinds = Geometry.of(view), view.get(whose, Position), {}
    for where in open_space(view):
        if where != there.hex:
            bearing = geometry.bearing(Position(where), there)
            kinds[where] = (
                "astern" if bearing.astern else bearing.arc.label.replace("starboard", "stbd")
            )
    yield
    return classified(
        "Arcs", f"The side of {view.name(whose)} that each hex fires on", kinds, _ARCS
    )


def survey_line_of_fire(subject: Subject) -> Survey:
    view, ship = subject.view, subject.ship
    geometry, here, kinds = Geometry.of(view), view.get(ship, Position), {}
    for where in open_space(view):
        bearing = geometry.bearing(here, Position(where))
        kinds[where] = "blocked" if not bearing.clear else "cover" if bearing.cover else "clear"
        yield
    heats = {"blocked": 0.0, "cover": 1.0, "clear": 0.5}
    return classified("Line of fire", f"From {view.name(ship)} to a ship in each hex", kinds, heats)
