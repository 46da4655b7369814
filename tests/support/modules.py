"""Modules ships with gadgets, and what to ask about them."""

from components.crew import Crew, Health
from components.map import Position
from components.modules.parts import Condition
from components.power import Power
from components.victory import Lost
from tests.support.battles import BASICS, design

HANDS = [{"station": "cockpit"}, {"station": "engine"}]
UNSHIELDED = [module for module in BASICS if module != "shields"]


def fitted(*modules, hands=(), basics=BASICS, **fields):
    """The plain design with more modules, and more crew from "crew-3" on.

    Its basic systems and blaster take 6 of its 12 power.
    """
    return design(**{"modules": [*basics, *modules], "crew": [*HANDS, *hands]} | fields)


def hacker(*modules, tech=4, **fields):
    return fitted("hacking", *modules, hands=[{"station": "hacking", "tech": tech}], **fields)


def sees(drill, entity, side=0):
    return drill.battle.view(side).has(entity, Position)


def where(drill, entity):
    position = drill.find(entity, Position)
    return position and position.hex


def power(drill, part):
    return drill.get(part, Power).points


def damage(drill, part):
    return drill.get(part, Condition).damage


def health(drill, ship):
    return [drill.get(one, Health).points for one in drill.get(ship, Crew).members]


def fate(drill, ship):
    lost = drill.find(ship, Lost)
    return lost and lost.fate
