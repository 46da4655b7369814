"""Breaking into a ship's computer, working its systems, and being thrown out."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from components.crew import Duty, Skills
from components.dice import D6
from components.equipment import Equipment
from components.identity import Id, Secret
from components.map import Arc
from components.modules.gadgets import Hacked, Intrusion, PowerCut
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Fittings, Role
from components.modules.shields import Deflector
from components.sight import Cloaked
from components.victory import Lost
from components.weapons import Fired, Launcher
from systems.attacks.firing import ship_refusal
from systems.core.chance import Chance, Trial
from systems.core.common_events import ShipActed
from systems.core.fleets import distance, enemy_ships, team_of
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.odds import chance_that
from systems.core.offers import Choice, Group, Offer, Pick, only, percent
from systems.core.orders import Order, Targeted, check
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.stations import at_post, skill_of
from systems.crew.roster import standing, unavailable
from systems.movement.geometry import interference
from systems.ordnance.modules import tubes
from systems.power.modules.allocation import claim, claim_refusal
from systems.power.modules.supply import best_part, fault, rely_on, supply, systems
from systems.sensors.cloaks import blindness
from systems.sensors.sight import reveal
from systems.shields.modules import shield_state

_TECH = Trial("Tech check", "passes", "fails")


def log_of(ship: Id) -> Id:
    """The entity, secret to the ship's team, that says where its hacker is."""
    return f"{ship}/intrusion"


def hackers_in(state: State, ship: Id) -> tuple[Id, ...]:
    return (state.find(ship, Hacked) or Hacked(())).by


def has_access(state: State, ship: Id, target: Id) -> bool:
    unnoticed = state.find(log_of(ship), Intrusion) == Intrusion(target)
    return unnoticed or ship in hackers_in(state, target)


def _set_hackers(table: Table, ship: Id, hackers: Iterable[Id]) -> None:
    if present := tuple(dict.fromkeys(hackers)):
        table.put(ship, Hacked(present))
    else:
        table.drop(ship, Hacked)


def _tech_check(state: State, ship: Id, one: Id, chance: Chance) -> bool:
    return chance.at_most(D6, skill_of(state, ship, state.get(one, Skills).tech), _TECH)


def _outlook(state: State, ship: Id, one: Id) -> str:
    return percent(chance_that(partial(_tech_check, state, ship, one)))


def _hacker(state: State, ship: Id) -> tuple[Id, Id] | None:
    """The station, and whoever is at it."""
    fitted = state.get(ship, Fittings).of(Role.HACKING)
    stations = sorted(fitted, key=lambda at: bool(fault(state, ship, Role.HACKING, at)))
    return next(((at, one) for at in stations for one in at_post(state, ship, at)), None)


@dataclass(frozen=True)
class BrokeIn(ShipActed):
    """Only the hacker's team hears of it, whether it works or not."""

    def involves(self) -> tuple[Id, ...]:
        return *super().involves(), log_of(self.subject)


@dataclass(frozen=True)
class Hack(Targeted):
    """One Tech check. Any failure throws the hacker out."""

    @abstractmethod
    def obstacle(self, view: View) -> str | None: ...

    @abstractmethod
    def succeed(self, table: Table) -> None: ...

    def refusal(self, view: View) -> str | None:
        if not (seat := _hacker(view, self.ship)):
            return "Nobody is at a hacking station"
        if any(view.has(at, Fired) for at in view.get(self.ship, Fittings).of(Role.HACKING)):
            return "One check an activation"
        return (
            blindness(view, self.ship)
            or ship_refusal(view, self.ship, self.target)
            or interference(view, self.ship, self.target)
            or self.obstacle(view)
            or claim_refusal(view, self.ship, [seat[0]], 1 + distance(view, self.ship, self.target))
        )

    def resolve(self, table: Table) -> None:
        ship, target, seat = self.ship, self.target, _hacker(table, self.ship)
        assert seat
        claim(table, ship, seat[0], 1 + distance(table, ship, target))
        table.put(seat[0], Fired())
        table.update(seat[1], Duty, worked=True)
        rely_on(table, ship, Role.ATMOSPHERE)
        if table.has(ship, Cloaked):
            reveal(table, ship)
        if table.get(log_of(ship), Intrusion).target == target:
            table.put(log_of(ship), Intrusion())
        if _tech_check(table, ship, seat[1], table.chance):
            self.succeed(table)
            return
        news = ShipActed if ship in hackers_in(table, target) else BrokeIn
        _set_hackers(table, target, (by for by in hackers_in(table, target) if by != ship))
        table.emit(news(ship, "is locked out of", "hack", "locked out", False, target))


@dataclass(frozen=True)
class BreakIn(Hack):
    def obstacle(self, view: View) -> str | None:
        return "Already inside" if has_access(view, self.ship, self.target) else None

    def succeed(self, table: Table) -> None:
        table.put(log_of(self.ship), Intrusion(self.target))
        words = "breaks unnoticed into"
        table.emit(BrokeIn(self.ship, words, "hack", "access", True, self.target))


@dataclass(frozen=True)
class Exploit(Hack):
    """The first one gives the hacker away."""

    @abstractmethod
    def futility(self, view: View) -> str | None: ...

    @abstractmethod
    def strike(self, table: Table) -> tuple[str, str]:
        """Returns the words for the log and for the map."""

    def obstacle(self, view: View) -> str | None:
        return self.futility(view) if has_access(view, self.ship, self.target) else "No access"

    def succeed(self, table: Table) -> None:
        _set_hackers(table, self.target, (*hackers_in(table, self.target), self.ship))
        reveal(table, self.ship)
        words, caption = self.strike(table)
        table.emit(ShipActed(self.ship, words, "hack", caption, True, self.target))
        table.announce(Moment.CONDITION_CHANGED, self.target)


@dataclass(frozen=True)
class CutPower(Exploit):
    system: Id

    def futility(self, view: View) -> str | None:
        running = (part for _, part, power in systems(view, self.target) if power.points)
        return None if self.system in running else "It has no power"

    def strike(self, table: Table) -> tuple[str, str]:
        cut = table.find(self.target, PowerCut) or PowerCut(())
        table.put(self.target, replace(cut, parts=(*cut.parts, self.system)))
        name = table.name(self.system).lower()
        return f"cuts the power to the {name} of", f"{name} off"


@dataclass(frozen=True)
class DrainPower(Exploit):
    """Power is sent where it does nothing, so overpower goes, and then the lesser systems."""

    def futility(self, view: View) -> str | None:
        return None if supply(view, self.target) else "It has no power"

    def strike(self, table: Table) -> tuple[str, str]:
        cut = table.find(self.target, PowerCut) or PowerCut(())
        points = table.one(GadgetNumbers).hack_drain
        table.put(self.target, replace(cut, drained=cut.drained + points))
        return f"drains {points} power from", f"−{points} power"


@dataclass(frozen=True)
class Misdirect(Exploit):
    arc: Arc

    def futility(self, view: View) -> str | None:
        screen = shield_state(view, self.target)
        if not screen.strength:
            return "No shields to turn"
        return "They face that way already" if screen.arc is self.arc else None

    def strike(self, table: Table) -> tuple[str, str]:
        table.update(self.target, Deflector, arc=self.arc)
        return f"turns {self.arc.label} the shields of", f"shields {self.arc.label}"


@dataclass(frozen=True)
class DropLock(Exploit):
    tube: Id

    def futility(self, view: View) -> str | None:
        locked = (tube for tube, launcher in tubes(view, self.target) if launcher.lock)
        return None if self.tube in locked else "It has no lock"

    def strike(self, table: Table) -> tuple[str, str]:
        table.update(self.tube, Launcher, lock=None)
        return "breaks a lock held by", "lock lost"


@dataclass(frozen=True)
class Eject(Order):
    """It takes the crew member's activation, and a pass throws out every known hacker."""

    member: Id

    def refusal(self, view: View) -> str | None:
        if not hackers_in(view, self.ship):
            return "No hacker has been found"
        if self.member not in standing(view, self.ship):
            return "They cannot work"
        return unavailable(view, self.member)

    def resolve(self, table: Table) -> None:
        table.update(self.member, Duty, away=True)
        rely_on(table, self.ship, Role.ATMOSPHERE)
        if passed := _tech_check(table, self.ship, self.member, table.chance):
            table.drop(self.ship, Hacked)
        words, caption = ("ejects", "ejected") if passed else ("fails to eject", "fails")
        table.emit(ShipActed(self.ship, f"{words} its hacker", "hack", caption, passed))


@dataclass(frozen=True)
class Modulate(Order):
    def refusal(self, view: View) -> str | None:
        if not hackers_in(view, self.ship):
            return "No hacker has been found"
        return None if shield_state(view, self.ship).strength else "Its shields are down"

    def resolve(self, table: Table) -> None:
        table.drop(self.ship, Hacked)
        table.update(self.ship, Deflector, lowered=True)
        words = "modulates its shields, and ejects its hacker"
        table.emit(ShipActed(self.ship, words, "shields", "ejected"))


def _exploits(view: View, ship: Id, foe: Id, odds: str) -> Iterator[Choice]:
    label = f"Drain {view.one(GadgetNumbers).hack_drain} power"
    yield Choice(DrainPower(ship, foe), label, label, odds)
    for _, part, power in systems(view, foe):
        if power.points:
            label = f"Cut the {view.name(part).lower()}"
            yield Choice(CutPower(ship, foe, part), label, label, odds)
    for tube, launcher in tubes(view, foe):
        if launcher.lock:
            label = f"Drop the lock on {view.name(launcher.lock)}"
            yield Choice(DropLock(ship, foe, tube), label, tube, odds)
    for arc in Arc if shield_state(view, foe).strength else ():
        yield Choice(Misdirect(ship, foe, arc), f"Turn its shields {arc.label}", arc, odds)


def _offer_attacks(view: View, ship: Id) -> Iterator[Offer]:
    if not (station := best_part(view, ship, Role.HACKING)):
        return
    seat, foes = _hacker(view, ship), enemy_ships(view, ship)
    odds, about = _outlook(view, ship, seat[1]) if seat else "", view.get(station, Equipment).about
    offer = partial(
        Offer, view, Group.HACK, icon="hack", pick=Pick.ENTITY, about=about, detail=odds
    )

    def victims() -> Iterator[Choice]:
        for foe in foes:
            detail = f"{odds} for access · {1 + distance(view, ship, foe)} power"
            yield Choice(BreakIn(ship, foe), view.name(foe), foe, detail)

    for foe in foes:
        if has_access(view, ship, foe):
            exploits = partial(_exploits, view, ship, foe, odds)
            yield offer(f"Hack {view.name(foe)}", candidates=exploits)
    yield offer("Break in", candidates=victims, blocked="No enemy in sight")


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    def technicians() -> Iterator[Choice]:
        for one in sorted(standing(view, ship), key=lambda one: -view.get(one, Skills).tech):
            yield Choice(Eject(ship, one), view.name(one), one, _outlook(view, ship, one))

    def best_odds() -> str:
        return next((it.words for it in technicians() if not check(view, it.order)), "")

    yield from _offer_attacks(view, ship)
    if hackers_in(view, ship):
        offer = partial(Offer, view, Group.HACK)
        about = "A crew member leaves their station for a Tech check. A pass ejects the hacker."
        yield offer("Counter-hack", "computer", Pick.ENTITY, technicians, about, best_odds)
        about = "It ejects the hacker, but the shields stop nothing until the next activation."
        yield offer(
            "Modulate shields", "shields", Pick.NOTHING, only(Modulate(ship)), about, "sure"
        )


def _restore(table: Table, ship: Id) -> None:
    if table.has(ship, PowerCut):
        table.drop(ship, PowerCut)
        table.announce(Moment.CONDITION_CHANGED, ship)


def _guess(table: Table, ship: Id) -> None:
    if table.get(ship, Fittings).of(Role.HACKING) and not table.has(log_of(ship), Intrusion):
        table.put(log_of(ship), Secret(team_of(table, ship)), Intrusion())


def _log_off(table: Table, ship: Id) -> None:
    for victim, hacked in table.each(Hacked):
        _set_hackers(table, victim, (by for by in hacked.by if by != ship))


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    for hacker in hackers_in(state, ship):
        about = "Each Tech check that they pass works one of its systems. Eject them under Hack."
        yield Notice("hack", f"Hacked by {state.name(hacker)}", about)
    if (cut := state.find(ship, PowerCut)) and cut.drained:
        yield Notice(
            "hack", f"{cut.drained} power drained", "It is back after the ship's next activation."
        )
    intrusion = state.find(log_of(ship), Intrusion)
    if intrusion and intrusion.target and not state.has(intrusion.target, Lost):
        about = "Its crew does not know yet."
        yield Notice("hack", f"Inside {state.name(intrusion.target)}", about)


MODULES_HACKING = Mechanic(
    orders=(BreakIn, CutPower, DrainPower, Misdirect, DropLock, Eject, Modulate),
    offers={Group.HACK: _offer},
    hooks={Moment.ACTIVATION_END: _restore, Moment.LOST: _log_off, Moment.SECRETS_MISSING: _guess},
    readout=_readout,
)
