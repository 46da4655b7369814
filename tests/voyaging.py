"""Voyages with scripted dice, in a sector that a test can reshape."""

from dataclasses import replace

from components.hexes import ORIGIN, Hex
from components.identity import BATTLE
from components.voyages import (
    Boards,
    Encounter,
    Errand,
    Logbook,
    Place,
    Posted,
    Purse,
    Sector,
    Whereabouts,
)
from game.catalog.library import variant
from game.voyage.charter import spelt_out
from game.voyage.voyage import Voyage
from systems.core.chance import Roller
from systems.core.table import Table
from systems.core.view import View
from systems.voyage.aftermath import settle
from systems.voyage.cruise import Aftermath
from systems.voyage.dealing import notices

NEXT_DOOR, BEYOND = Hex(1, 0), Hex(2, 0)
NEXT_PORT = Hex(2, 1)  # three hexes away
SHIP = "ship-1"


def ship(like, **changes):
    return spelt_out(variant({"like": like, **changes}))


class Trip:
    """Every die is scripted, but those of an ambush, which are clear unless they are scripted."""

    def __init__(self, rulebook, *fleet, money=None, captains=("Your fleet",)):
        self._script = []
        self.voyage = Voyage(Voyage.begin(rulebook, 1, captains, fleet).saved(), self._face)
        self.cruise = self.voyage.cruise
        for site in self.cruise.sites.values():
            if site.place is not Place.PORT:
                self.reshape(site.hex, place=Place.SPACE, gravity=0)
        if money is not None:
            self.put(BATTLE, Purse(money))

    def _face(self, sides):
        if not self._script:
            assert sides == self.cruise.almanac.limits["ambush_in"], f"an unscripted d{sides}"
            return sides
        assert 1 <= self._script[0] <= sides, f"{self._script[0]} is not on a d{sides}"
        return self._script.pop(0)

    def get(self, kind, entity=SHIP):
        return self.cruise.get(entity, kind)

    def put(self, entity, *values):
        self.cruise.put(entity, *values)
        self.voyage = Voyage(self.voyage.saved(), self._face)
        self.cruise = self.voyage.cruise
        return self

    def set(self, kind, entity=SHIP, **fields):
        return self.put(entity, replace(self.get(kind, entity), **fields))

    def reshape(self, where, **fields):
        sites = (
            replace(it, **fields) if it.hex == where else it for it in self.cruise.sites.values()
        )
        return self.put(BATTLE, Sector(1, tuple(sites)))

    def go(self, where, **fields):
        return self.reshape(where, **fields).set(Whereabouts, BATTLE, hex=where)

    def post(self, errand=Errand.BOUNTY, goal=NEXT_DOOR, pay=20, **fields):
        return self.put(BATTLE, Boards((Posted(errand, "The job", ORIGIN, goal, pay, **fields),)))

    def deal(self, label, **fields):
        found = [
            it
            for it in self.voyage.deals
            if it.label == label and all(getattr(it, key) == value for key, value in fields.items())
        ]
        assert found, f"no {label} among {sorted({it.label for it in self.voyage.deals})}"
        return found[0]

    def refusal(self, label, **fields):
        return self.voyage.refusal(self.deal(label, **fields))

    def do(self, label, *faces, **fields):
        self._script = list(faces)
        self.voyage.strike(self.deal(label, **fields))
        assert not self._script, "some dice were not rolled"
        return self

    def wait(self, hours, *faces):
        self._script = list(faces)
        self.cruise.pass_time(hours)
        return self.put(BATTLE)

    def field(self):
        """The coming battle as it begins, with the id there of each of the voyage's ships."""
        if not self.cruise.has(BATTLE, Encounter):
            self.put(BATTLE, Encounter("Ambush", (next(iter(self.cruise.almanac.foes)),)))
        staging = self.voyage.staging()
        return Table(
            View(self.cruise.rules, 0).changed(staging.contents).sketch(), Roller(self._face)
        ), staging.ships

    def fight(self, happen=lambda table, there: None, won=True):
        """`happen` leaves the field as the battle would have."""
        table, ships = self.field()
        happen(table, ships.get(SHIP))
        living = {self.cruise.name(one) for it in ships for one in self.cruise.people(it)}
        settle(self.cruise, Aftermath(table, ships, won, living))
        return self.put(BATTLE)

    @property
    def money(self):
        return self.cruise.money

    @property
    def hour(self):
        return self.cruise.one(Whereabouts).hour

    @property
    def notices(self):
        return [it.text for it in notices(self.cruise, SHIP)]

    @property
    def log(self):
        return " | ".join(line.text for line in self.cruise.one(Logbook).lines)
