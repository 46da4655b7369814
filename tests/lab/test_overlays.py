"""Every painted hex, held against what a real battle from the same position allows and rolls."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, strategies

from components.hexes import ORIGIN, Hex, disc
from components.identity import Craft
from components.map import HexMap, Position
from components.shields import ShieldPool
from components.sight import CannotHide
from components.turns import Turn
from components.void.ship import DisabledSystems, System, VoidStance
from components.weapons import Warhead
from game.battle.battle import Battle
from game.battle.record import Snapshot
from game.catalog.books import BOOKS
from game.catalog.library import load_ship, ship_ids
from game.lab import attack_overlays, movement_overlays
from game.lab.controls import controls, with_control_set
from game.lab.overlays import Subject, open_space
from game.lab.setup import ImpossibleError, LabSetup, Terrain, aimed_weapons
from systems.attacks.forecast import forecast
from systems.attacks.gunnery import Attacked, gunnery_of
from systems.core.chance import Stream
from systems.core.odds import branches
from systems.core.orders import check
from systems.core.table import Table
from systems.movement.geometry import bearing_between
from systems.movement.moves import Move, routes
from systems.rounds.activations import Activate, EndActivation
from tests.support.battles import design

every_rulebook = pytest.mark.parametrize("rulebook", BOOKS)
seeded = given(seed=strategies.integers(0, 10**6))


def finished(survey):
    while True:
        try:
            next(survey)
        except StopIteration as done:
            return done.value


def painted(survey, setup):
    subject = Subject(setup.view, setup.attacker, setup.weapon, setup.target)
    return {where: cell.value for where, cell in finished(survey(subject)).cells.items()}


def any_bench(rulebook, seed):
    """Random ships, terrain, places and knobs, on a small map."""
    dice = Stream(f"bench:{seed}")
    ships = [ship for ship in ship_ids() if ship.startswith(rulebook)]
    setup = LabSetup.of_designs(load_ship(dice.choice(ships)), load_ship(dice.choice(ships)))
    setup = setup.edited(lambda table: table.update("battle", HexMap, radius=3))
    for _ in range(14):
        ship, where = dice.choice([setup.attacker, setup.target]), dice.choice(disc(ORIGIN, 3))
        control = dice.choice(controls(setup, ship))
        with suppress(ImpossibleError):
            setup = setup.moved(ship, where).turned(ship, dice.face(6))
            setup = setup.painted(dice.choice(disc(ORIGIN, 3)), dice.choice(list(Terrain)))
            if not (
                changed := with_control_set(setup, ship, control, dice.choice(control.values))
            ).play_refusal:
                setup = changed
    setup = setup.fogged() if dice.face(4) == 1 else setup
    guns = aimed_weapons(setup.view, setup.attacker)
    return replace(setup, weapon=dice.choice(guns).id if guns else None)


def battle_from(setup):
    return Battle(Snapshot(setup.opening(), 0, 0))


def first_blow(view, attack, dice):
    """Whether the real order hits, and for how much, as its own events tell."""
    blows, sketch = [], view.sketch()

    def note(event):
        """The shields are read at once, as a critical may go on to knock them out."""
        if isinstance(event, Attacked):
            blows.append((event, sketch.find(attack.target, ShieldPool)))

    attack.resolve(Table(sketch, dice, note))
    blow, after = blows[0] if blows else (None, None)
    soaked = view.get(attack.target, ShieldPool).points - after.points if after else 0
    return bool(blow and blow.hit), min(soaked, blow.absorbed) + blow.damage if blow else 0


@every_rulebook
@seeded
def test_a_hex_is_painted_if_the_shot_is_legal_there_and_with_the_odds_that_it_rolls(
    rulebook, seed
):
    setup = any_bench(rulebook, seed)
    hit, wear, critical = (
        painted(survey, setup)
        for survey in (
            attack_overlays.survey_hit,
            attack_overlays.survey_damage,
            attack_overlays.survey_critical,
        )
    )
    rolled = set()
    for where in open_space(setup.view):
        # Moved off and on again, the target is on top of a shared hex, as an overlay has it.
        there = setup.edited(
            lambda table, at=where: table.update(setup.target, Position, hex=at, layer=99)
        )
        there = there.edited(lambda table, at=where: escort(table, setup, at))
        attack, battle = there.attack, battle_from(there)
        legal = attack is not None and not battle.refusal(0, attack)
        assert (where in hit) == (where in wear) == (where in critical) == legal
        assert legal == (there.refusal(attack) is None)
        if not legal:
            continue
        odds = attack.forecast(battle.view(0))
        assert (hit[where], critical[where]) == (odds.hit, odds.critical)
        assert wear[where] == pytest.approx(odds.wear)
        if not (rolled or attack.guns(there.view)[0].flies or odds.critical > 0.3):
            rolled.add(where)
            totals = defaultdict(Fraction)
            for (landed, harm), ways, out_of in branches(
                lambda view, dice, a=attack: first_blow(view, a, dice), there.view
            ):
                totals["hit"] += landed * Fraction(ways, out_of)
                totals["wear"] += harm * Fraction(ways, out_of)
            assert hit[where] == totals["hit"]
            assert wear[where] == pytest.approx(float(totals["wear"]))


def escort(table, setup, where):
    for drone, craft in table.each(Craft):
        if craft.owner == setup.target:
            table.update(drone, Position, hex=where)


@every_rulebook
@seeded
def test_one_rounds_travel_is_what_the_engine_lets_the_ship_move(rulebook, seed):
    setup = any_bench(rulebook, seed)
    cells = painted(movement_overlays.survey_reach, setup)
    ways = routes(setup.view, setup.attacker)
    assert all(
        not check(setup.view, Move(setup.attacker, it.path, it.facing)) for it in ways.values()
    )
    at_once = {where: rounds.index(1) for where, rounds in cells.items() if 1 in rounds}
    assert at_once == {where: route.boost for where, route in ways.items()}


@every_rulebook
@seeded
def test_the_other_overlays_agree_with_the_battle(rulebook, seed):
    setup = any_bench(rulebook, seed)
    seen, line, arcs, danger = (
        painted(survey, setup)
        for survey in (
            movement_overlays.survey_sensors,
            attack_overlays.survey_line_of_fire,
            attack_overlays.survey_arcs,
            attack_overlays.survey_danger,
        )
    )
    for where in open_space(setup.view):
        there = setup.moved(setup.target, where)
        if not there.view.has(setup.target, CannotHide):
            assert (seen[where] != "hidden") == battle_from(there).view(0).has(
                setup.target, Position
            )
        bearing = bearing_between(there.view, setup.attacker, setup.target)
        assert (line[where] == "blocked", line[where] == "cover") == (
            not bearing.clear,
            bearing.clear and bearing.cover,
        )
        if where == setup.place(setup.target).hex:
            continue
        moved = setup.moved(setup.attacker, where)
        assert (arcs[where] == "astern") == bearing_between(
            moved.view, setup.attacker, setup.target
        ).astern
        # The overlay allows that an enemy which is scanning may pass the test again.
        scanning = getattr(setup.view.find(setup.target, VoidStance), "scanning", False)
        if rulebook in ("void", "solar") and not scanning:
            reply = moved.edited(
                lambda table: table.update("battle", Turn, active=None)
            ).with_attacker(setup.target)
            volley = reply.volley
            fired = not reply.refusal(volley)
            mark = gunnery_of(reply.view).defender(reply.view, setup.attacker)
            guns = volley.guns(reply.view) if fired else []
            expected = sum(
                forecast((gun.shot(mark, volley.bearing(reply.view)),), mark.dummy).wear
                for gun in guns
            )
            assert danger[where] == pytest.approx(expected)


def plain_bench(attacker="modules/raider", target="modules/raider"):
    return LabSetup.of_designs(
        *(load_ship(it) if isinstance(it, str) else it for it in (attacker, target))
    )


def test_travel_gives_the_rounds_at_each_level_of_power():
    cells = painted(movement_overlays.survey_reach, plain_bench(design()))
    # From (-2, 1), at 1, 2 or 3 AU a round.
    assert [cells[Hex(-2, 1 + away)] for away in (1, 2, 3, 4, 5)] == [
        (1, 1, 1), (2, 1, 1), (3, 2, 1), (None, 2, 2), (None, 3, 2),
    ]  # fmt: skip


def test_a_ship_with_no_gravdrive_travels_only_every_second_round():
    setup = plain_bench("void/standard", "void/standard")
    setup = setup.edited(
        lambda t: t.update(setup.attacker, DisabledSystems, disabled=(System.GRAVDRIVE,))
    )
    cells = painted(movement_overlays.survey_reach, setup)
    assert [cells.get(Hex(-2, 1 + away)) for away in (1, 2, 3)] == [(1,), (3,), None]


def test_range_bands_follow_the_rulings():
    bands = {
        ship: [
            words
            for _, words in finished(
                attack_overlays.survey_bands(Subject(it.view, it.attacker, it.weapon, it.target))
            ).legend
        ]
        for ship in ("void/standard", "solar/corsair")
        for it in [plain_bench(ship, ship)]
    }
    assert bands == {"void/standard": ["0–3", "4–6"], "solar/corsair": ["0–2", "3–5", "6–8"]}


def test_a_planets_well_reaches_two_hexes():
    cells = painted(
        movement_overlays.survey_wells, plain_bench().painted(Hex(0, 3), Terrain.PLANET)
    )
    assert {where for where, kind in cells.items() if kind == "well"} == {*disc(Hex(0, 3), 2)} - {
        Hex(0, 3)
    }


def flight_that_strikes(setup, where):
    """The latest that the target can make it, found by playing every way that it can run."""
    battle = Battle(Snapshot(setup.opening(), 0, 0), lambda sides: sides)
    battle.submit(0, setup.attack)

    def run(snapshot, goal, flight):
        game = Battle(snapshot, Stream("chase").face)
        while (turn := game.view(1).one(Turn)).active != setup.target:
            ship = turn.active or (setup.attacker, setup.target)[turn.team]
            game.submit(turn.team, EndActivation(ship) if turn.active else Activate(ship))
        ways, start = routes(game.view(1), setup.target), game.snapshot()
        latest = 0
        for there in [goal] if goal else [*ways, None]:
            game = Battle(start, Stream("chase").face)
            if there in ways:
                game.submit(1, Move(setup.target, ways[there].path, ways[there].facing))
            game.submit(1, EndActivation(setup.target))
            if any(isinstance(report.event, Attacked) for report in game.history):
                latest = max(latest, flight)
            else:
                latest = max(
                    latest,
                    run(game.snapshot(), None, flight + 1) if game.view(1).each(Warhead) else 4,
                )
            if latest == 4:
                break
        return latest

    return run(battle.snapshot(), where, 1)


def test_a_torpedo_strikes_on_the_flight_that_is_painted():
    setup = plain_bench(design(weapons=["torpedo"]), design(hull=99)).painted(
        Hex(6, -6), Terrain.NEBULA
    )
    setup = setup.moved(setup.target, Hex(4, -3))
    cells = painted(movement_overlays.survey_torpedo, setup)
    played = {where: flight_that_strikes(setup, where) for where in cells}
    assert cells == {where: f"hit {n}" if n < 4 else "safe" for where, n in played.items()}
    assert len({*cells.values()}) > 1
