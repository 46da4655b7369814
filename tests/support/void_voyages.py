"""Small Void voyages."""

from components.crew import Crew, Health
from components.identity import BATTLE
from components.void.voyage import Debt
from tests.support.voyages import ScriptedVoyage, ship

WEEK, MONTH = 7 * 24, 30 * 24
TWO = [{"post": "pilot"}, {"post": "gunner"}]


def void(*subsystems, quirks=(), money=50, **scores):
    """Ten in everything, 4 Fuel, and a crew of two."""
    file = ship("void/standard", subsystems=[*subsystems], quirks=[*quirks], crew=TWO, **scores)
    return ScriptedVoyage("void", file, money=money)


def debt(trip):
    return trip.get(Debt, BATTLE)


def pilot(trip):
    return trip.get(Crew).members[0]


def fall(table, there):
    table.update(table.get(there, Crew).members[0], Health, points=0)
