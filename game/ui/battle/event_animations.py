"""How each event looks on the map."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import NamedTuple

from components.hexes import ORIGIN, Hex
from components.identity import Allegiance, Id, Ship
from components.modules.shields import Deflector
from components.shields import ShieldPool
from components.victory import Fate
from game.ui import theme
from game.ui.map import effects, sign_effects
from game.ui.map.effects import Effect
from game.ui.map.hazards import hazard_colour
from game.ui.map.piece_positions import Place, places
from game.ui.map.tokens import team_look_of
from systems.attacks.flotilla.damage_and_explosions import CaughtInExplosion
from systems.attacks.flotilla.gunnery import ShotReadied
from systems.attacks.gunnery import Attacked
from systems.attacks.modules.damage import Intercepted, ShieldsOverloaded
from systems.boarding.parties import CrewsFought
from systems.cargo.carried_craft import CraftLaunched
from systems.core.beacon_places import beacons
from systems.core.common_events import ShipActed, ShipAffected
from systems.core.events import Event
from systems.core.fleets import ShipLost
from systems.core.small_craft import CraftLost
from systems.core.turn_order import ActivationBegan
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import DepartmentRolled, Stressed
from systems.crew.flotilla.transfers import Transferred
from systems.crew.modules.repairs import Repaired
from systems.criticals.solar import DestructionRolled
from systems.hazards.announced import HazardStruck
from systems.hazards.modules.fire import FireBurned
from systems.hazards.void.nova import CountedDown, WentNova
from systems.movement.moves import Stepped, Turned
from systems.objectives.beacons import BeaconHeld, BeaconsJumped
from systems.ordnance.modules import LockTried
from systems.rounds.activations import RoundBegan
from systems.sensors.contacts import ContactMade
from systems.shields.modules import ShieldsDirected

_MOST_FLASHES = 40
_STEP_SECONDS = 0.2
_SHOT_SECONDS = 0.42
_SUSPENSE_SECONDS = 1.9
_WARHEADS = ("torpedo", "mine")


class Animation(NamedTuple):
    """An event's lead-up, then the moment that its changes show, then a pause."""

    lead: float = 0
    rest: float = 0
    opening: Sequence[Effect] = ()
    landing: Sequence[Effect] = ()


class AnimationContext(NamedTuple):
    before: View
    after: View

    def place(self, entity: Id) -> Place | None:
        return places(self.before).get(entity) or places(self.after).get(entity)

    def colour(self, entity: Id) -> theme.Colour:
        return team_look_of(
            self.before if entity in places(self.before) else self.after, entity
        ).colour

    def at(self, entity: Id, rest: float, make: Callable[[Place], Sequence[Effect]]) -> Animation:
        place = self.place(entity)
        return Animation(rest=rest, landing=make(place)) if place else Animation()


@singledispatch
def animation_for(event: Event, stage: AnimationContext) -> Animation:
    return Animation(rest=0.7 if event.alarming else 0)


@animation_for.register
def _round(event: RoundBegan, stage: AnimationContext) -> Animation:
    return Animation(rest=0.8)


@animation_for.register(ActivationBegan)
@animation_for.register(ContactMade)
def _spotlight(event: Event, stage: AnimationContext) -> Animation:
    own = stage.after.get(event.subject, Allegiance).team == stage.after.team
    if own:
        return Animation()
    return stage.at(event.subject, 0.35, lambda at: [effects.pulse(at.point, theme.TEXT, 1.3)])


@animation_for.register
def _step(event: Stepped, stage: AnimationContext) -> Animation:
    start, end = places(stage.before).get(event.subject), places(stage.after).get(event.subject)
    if not start or not end:
        return Animation(rest=_STEP_SECONDS)
    seconds = _STEP_SECONDS * (1 if stage.after.has(event.subject, Ship) else 0.6)
    return Animation(
        seconds, 0, [effects.trail(start.point, end.point, stage.colour(event.subject), seconds)]
    )


@animation_for.register
def _turn(event: Turned, stage: AnimationContext) -> Animation:
    return Animation(lead=_STEP_SECONDS)


@animation_for.register
def _attack(event: Attacked, stage: AnimationContext) -> Animation:
    source, target = stage.place(event.subject), stage.place(event.target)
    if not source or not target:
        return Animation()
    landing = _impact(event, source, target, _shielded(stage.before, event.target))
    if event.style == "ram":
        shock = effects.pulse(target.point, theme.FLAME, 1.8)
        charge = effects.trail(source.point, target.point, stage.colour(event.subject), 0.2)
        return Animation(0.2, 0.6, [charge], [shock, *landing])
    if event.style in _WARHEADS:
        return Animation(rest=0.6, landing=landing)
    aim = target.point if event.hit else (target.x + 0.55, target.y - 0.6)
    shot = effects.SHOTS.get(event.style, effects.bolts)
    opening = [shot(source.point, aim, stage.colour(event.subject), _SHOT_SECONDS)]
    return Animation(_SHOT_SECONDS * 0.85, 0.45, opening, landing)


def _shielded(view: View, ship: Id) -> bool:
    """Armour absorbs damage too, with no flash."""
    pool = view.find(ship, ShieldPool)
    return view.has(ship, Deflector) or bool(pool and pool.points + pool.braced)


def _impact(event: Attacked, source: Place, target: Place, shielded: bool) -> list[Effect]:
    if not event.hit:
        return [effects.figure("miss", target.point, theme.SECONDARY)]
    shown = []
    if event.absorbed and shielded:
        start, end = Hex.at(*target.point), Hex.at(*source.point)
        heading = None if start == end else start.heading_to(end)
        shown.append(effects.shield_flash(target.point, target.size, heading))
    if event.damage:
        size = 2.4 if event.style in _WARHEADS else 1.3
        shown.append(effects.explosion(target.point, size))
        shown.append(effects.figure(f"−{event.damage}", target.point, theme.DAMAGE, big=True))
    elif event.absorbed:
        shown.append(effects.figure(f"{event.absorbed} absorbed", target.point, theme.ACCENT))
    return shown


def _remark(
    stage: AnimationContext, entity: Id, text: str, colour: theme.Colour, rest: float = 0.4
) -> Animation:
    return stage.at(entity, rest, lambda at: [effects.figure(text, at.point, colour)])


@animation_for.register
def _lock(event: LockTried, stage: AnimationContext) -> Animation:
    source, target = stage.place(event.subject), stage.place(event.target)
    if not source or not target:
        return Animation()
    words, colour = ("locked", theme.DAMAGE) if event.locked else ("no lock", theme.SECONDARY)
    sweep = [effects.pulse(source.point, stage.colour(event.subject), 2.2)]
    return Animation(0.3, 0.35, sweep, [effects.figure(words, target.point, colour)])


@animation_for.register
def _intercept(event: Intercepted, stage: AnimationContext) -> Animation:
    def burst(at: Place) -> list[Effect]:
        return [
            effects.explosion(at.point, 1.3),
            effects.figure("shot down", at.point, theme.POWER),
        ]

    return stage.at(event.subject, 0.5, burst)


@animation_for.register
def _craft_lost(event: CraftLost, stage: AnimationContext) -> Animation:
    return stage.at(event.subject, 0.3, lambda at: [effects.explosion(at.point, 1.3)])


@animation_for.register
def _ship_lost(event: ShipLost, stage: AnimationContext) -> Animation:
    if event.fate is Fate.JUMPED and (at := stage.place(event.subject)):
        streak = sign_effects.streak(at.point, at.heading, stage.colour(event.subject))
        return Animation(rest=1.1, landing=[streak, effects.pulse(at.point, theme.TEXT, 2)])
    if event.fate is Fate.OUT:
        return stage.at(event.subject, 1.3, lambda at: [effects.explosion(at.point, 4)])
    return stage.at(event.subject, 1.1, lambda at: [effects.pulse(at.point, theme.TEXT, 2)])


@animation_for.register
def _overloaded(event: ShieldsOverloaded, stage: AnimationContext) -> Animation:
    return _remark(stage, event.subject, "shields down", theme.OBJECTIVE)


@animation_for.register
def _directed(event: ShieldsDirected, stage: AnimationContext) -> Animation:
    return stage.at(event.subject, 0.15, lambda at: [effects.shield_flash(at.point, at.size, None)])


@animation_for.register
def _repaired(event: Repaired, stage: AnimationContext) -> Animation:
    return _remark(stage, event.subject, "repairs", theme.POWER, 0.2)


@animation_for.register
def _burned(event: FireBurned, stage: AnimationContext) -> Animation:
    return _remark(stage, event.subject, "burning", theme.FLAME)


@animation_for.register
def _beacon(event: BeaconHeld, stage: AnimationContext) -> Animation:
    beacon, colour = beacons(stage.after)[event.beacon], theme.TEAMS[event.team].colour
    centre, gain = beacon.hex.centre, f"+{beacon.worth}"
    shown = [effects.pulse(centre, colour, 2.8), effects.figure(gain, centre, colour, big=True)]
    return Animation(rest=0.7, landing=shown)


@animation_for.register
def _beacons_jumped(event: BeaconsJumped, stage: AnimationContext) -> Animation:
    ways = [(it.hex.centre, it.next.centre) for it in beacons(stage.before) if it.next]
    trails = [effects.trail(start, end, theme.OBJECTIVE, 0.4) for start, end in ways]
    return Animation(
        0.4, 0.3, trails, [effects.pulse(end, theme.OBJECTIVE, 2.8) for _, end in ways]
    )


@animation_for.register
def _hazard_struck(event: HazardStruck, stage: AnimationContext) -> Animation:
    hexes = sorted(event.hexes, key=ORIGIN.distance)[:_MOST_FLASHES]
    flashes = [effects.pulse(it.centre, hazard_colour(event.kind), 0.9) for it in hexes]
    return Animation(rest=0.5, landing=flashes)


@animation_for.register
def _department(event: DepartmentRolled, stage: AnimationContext) -> Animation:
    colour = theme.SECONDARY if event.result == "fails" else theme.POWER
    return _remark(stage, event.subject, f"{event.skill.label}: {event.result}", colour, 0.45)


@animation_for.register
def _stressed(event: Stressed, stage: AnimationContext) -> Animation:
    return _remark(stage, event.subject, "stress", theme.OBJECTIVE, 0.3)


@animation_for.register
def _readied(event: ShotReadied, stage: AnimationContext) -> Animation:
    return Animation() if event.away else _remark(stage, event.subject, "no shot", theme.SECONDARY)


@animation_for.register
def _blasted(event: CaughtInExplosion, stage: AnimationContext) -> Animation:
    harm = event.damage + event.absorbed
    words, colour = (f"−{harm}", theme.DAMAGE) if harm else ("clear", theme.SECONDARY)
    return _remark(stage, event.subject, words, colour)


@animation_for.register
def _exchanged(event: CrewsFought, stage: AnimationContext) -> Animation:
    def fighting(at: Place) -> list[Effect]:
        tally = f"{event.boarders} against {event.defenders}"
        return [effects.explosion(at.point, 0.7), effects.figure(tally, at.point, theme.OBJECTIVE)]

    return stage.at(event.subject, 0.7, fighting)


@animation_for.register
def _launched(event: CraftLaunched, stage: AnimationContext) -> Animation:
    return Animation(lead=_STEP_SECONDS, rest=_STEP_SECONDS)


@animation_for.register
def _transferred(event: Transferred, stage: AnimationContext) -> Animation:
    return _remark(stage, event.ally, "crew aboard", theme.POWER)


_WAVES = ("sensors", "comms", "cloak", "gravity-well")


@animation_for.register
def _deed(event: ShipActed, stage: AnimationContext) -> Animation:
    source, target = stage.place(event.subject), stage.place(event.target or event.subject)
    if not source or not target:
        return Animation()
    colour, ink = stage.colour(event.subject), theme.POWER if event.passed else theme.SECONDARY
    landing = [sign_effects.sign(event.icon, event.caption, target.point, ink)]
    if event.icon in _WAVES and event.passed:
        landing.append(effects.pulse(source.point, colour, 3))
    if event.target:
        return Animation(
            0.4, 0.5, [sign_effects.link(source.point, target.point, colour, 0.9)], landing
        )
    return Animation(rest=0.5, landing=landing)


@animation_for.register
def _incident(event: ShipAffected, stage: AnimationContext) -> Animation:
    def shown(at: Place) -> list[Effect]:
        ink = theme.POWER if event.harmless else theme.DAMAGE
        burst = [] if event.harmless else [effects.explosion(at.point, 1.2)]
        return [*burst, sign_effects.sign(event.icon, event.caption, at.point, ink)]

    return (
        stage.at(event.subject, 1.0 if event.alarming else 0.45, shown)
        if event.caption
        else Animation()
    )


@animation_for.register
def _destruction(event: DestructionRolled, stage: AnimationContext) -> Animation:
    if not (place := stage.place(event.subject)):
        return Animation()
    stakes = f"Destruction {event.score}: needs {event.score + 1} or more"
    words, ink = ("It explodes", theme.DAMAGE) if event.exploded else ("It holds", theme.POWER)
    rolling = sign_effects.tumbling_die(place.point, stakes, _SUSPENSE_SECONDS)
    fallen = sign_effects.fallen_die(place.point, event.face, words, ink, 1.1)
    return Animation(_SUSPENSE_SECONDS, 1.0, [rolling], [fallen])


@animation_for.register
def _counted_down(event: CountedDown, stage: AnimationContext) -> Animation:
    def warning(at: Place) -> list[Effect]:
        count = sign_effects.sign("nova", str(event.rounds), at.point, theme.DAMAGE)
        return [effects.pulse(at.point, theme.DAMAGE, 2.8), count]

    return stage.at(event.subject, 0.9, warning)


@animation_for.register
def _nova(event: WentNova, stage: AnimationContext) -> Animation:
    def blast(at: Place) -> list[Effect]:
        rings = [effects.pulse(at.point, theme.TEXT, reach) for reach in (3, 4.5)]
        return [effects.explosion(at.point, 6), *rings]

    return stage.at(event.subject, 1.5, blast)
