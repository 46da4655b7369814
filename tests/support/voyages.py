"""Voyages with scripted dice, in a sector that a test can reshape."""

from dataclasses import replace

from components.hexes import ORIGIN, Hex
from components.identity import BATTLE
from components.rival import Rival
from components.voyage import (
    Encounter,
    FleetLocation,
    Job,
    JobBoards,
    JobKind,
    Logbook,
    Purse,
    Sector,
    SiteKind,
)
from components.voyage_history import OpenEvent, PastEvents
from game.catalog.library import variant
from game.voyage.catalog import spelt_out
from game.voyage.voyage import Voyage
from systems.core.chance import Roller
from systems.core.fleets import fleet
from systems.core.table import Table
from systems.core.view import View
from systems.voyage.battle_results import settle
from systems.voyage.choosing import notices
from systems.voyage.data import PortKind, Service, WareGroup
from systems.voyage.table import BattleResult

NEXT_DOOR, BEYOND = Hex(1, 0), Hex(2, 0)
NEXT_PORT = Hex(2, 1)  # three hexes away
SHIP = "ship-1"
NEVER = 10**9  # hours
EMPORIUM = PortKind(
    name="Emporium",
    icon="flag",
    services=(Service.YARD, Service.SHIPS, Service.CREW),
    stock=dict.fromkeys(WareGroup, 99),
)


def ship(like, **changes):
    return spelt_out(variant({"like": like, **changes}))


class ScriptedVoyage:
    """Every die is scripted, but those of an ambush, which are clear unless they are scripted.

    The rival stays put and no event comes, until a test asks. Each port sells everything.
    """

    def __init__(self, rulebook, *ships, money=None, captains=("Your fleet",), real_ports=False):
        self._script, self._real_ports = [], real_ports
        self._open(Voyage.begin(rulebook, 1, captains, ships).saved())
        self.set(Rival, BATTLE, due=NEVER).put(BATTLE, PastEvents(tuple(self.table.data.events)))
        for site in self.table.sites.values():
            if site.place is not SiteKind.PORT:
                self.reshape(site.hex, place=SiteKind.SPACE, gravity=0)
        if money is not None:
            self.put(BATTLE, Purse(money))

    def _face(self, sides):
        if not self._script:
            assert sides == self.table.data.limits.ambush_in, f"an unscripted d{sides}"
            return sides
        assert 1 <= self._script[0] <= sides, f"{self._script[0]} is not on a d{sides}"
        return self._script.pop(0)

    def get(self, kind, entity=SHIP):
        return self.table.get(entity, kind)

    def put(self, entity, *values):
        self.table.put(entity, *values)
        self._open(self.voyage.saved())
        return self

    def _open(self, saved):
        self.voyage = Voyage(saved, self._face)
        self.table = self.voyage.table
        if not self._real_ports:
            self.table.data = replace(self.table.data, ports=(EMPORIUM, EMPORIUM))

    def meet(self, event):
        return self.put(BATTLE, OpenEvent(event))

    def set(self, kind, entity=SHIP, **fields):
        return self.put(entity, replace(self.get(kind, entity), **fields))

    def reshape(self, where, **fields):
        sites = (
            replace(it, **fields) if it.hex == where else it for it in self.table.sites.values()
        )
        return self.put(BATTLE, Sector(1, tuple(sites)))

    def go(self, where, **fields):
        return self.reshape(where, **fields).set(FleetLocation, BATTLE, hex=where)

    def post(self, job_kind=JobKind.BOUNTY, goal=NEXT_DOOR, pay=20, **fields):
        return self.put(BATTLE, JobBoards((Job(job_kind, "The job", ORIGIN, goal, pay, **fields),)))

    def option(self, label, **fields):
        found = [
            it
            for it in self.voyage.options
            if it.label == label and all(getattr(it, key) == value for key, value in fields.items())
        ]
        assert found, f"no {label} among {sorted({it.label for it in self.voyage.options})}"
        return found[0]

    def refusal(self, label, **fields):
        return self.voyage.refusal(self.option(label, **fields))

    def do(self, label, *faces, **fields):
        self._script = list(faces)
        self.voyage.take(self.option(label, **fields))
        assert not self._script, "some dice were not rolled"
        return self

    def wait(self, hours, *faces):
        self._script = list(faces)
        self.table.pass_time(hours)
        return self.put(BATTLE)

    def field(self):
        """The coming battle as it begins, with the id there of each of the voyage's ships."""
        if not self.table.has(BATTLE, Encounter):
            self.put(BATTLE, Encounter("Ambush", (next(iter(self.table.data.foes)),)))
        battle_setup = self.voyage.battle_setup()
        return Table(
            View(self.table.rules, 0).changed(battle_setup.contents).sketch(), Roller(self._face)
        ), battle_setup.ships

    def fight(self, happen=lambda table, there: None, won=True, events=lambda ours, theirs: ()):
        """`happen` leaves the field as the battle would have."""
        table, ships = self.field()
        told = events(ships.get(SHIP), fleet(table, 1)[0])
        happen(table, ships.get(SHIP))
        living = {self.table.name(one) for it in ships for one in self.table.people(it)}
        rivals = self.voyage.battle_setup().rivals
        settle(self.table, BattleResult(table, ships, won, living, told, rivals))
        return self.put(BATTLE)

    @property
    def money(self):
        return self.table.money

    @property
    def hour(self):
        return self.table.one(FleetLocation).hour

    @property
    def notices(self):
        return [it.text for it in notices(self.table, SHIP)]

    @property
    def log(self):
        return " | ".join(line.text for line in self.table.one(Logbook).lines)
