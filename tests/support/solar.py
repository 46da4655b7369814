"""Small Solar battles."""

from components.crew import Crew, Health
from components.hull import Hull
from components.solar.ship import Destruction
from components.victory import Lost
from tests.support.battles import ScriptedBattle, from_content

# Faces of the d20 for a score of 13, and of the d6 for a Luck or Durability Roll.
PASS, CRITICAL, FAIL, FUMBLE = 12, 13, 14, 20
SAFE, UNSAFE = 1, 6
PILOT, GUNNER, TECHNICIAN = "crew-1", "crew-2", "crew-3"


def hands(*posts, **scores):
    return [({"post": post} if post else {}) | scores for post in posts]


def starship(**fields):
    """By default a Corsair: Hull 20, Maneuverability 12, Targeting 13, a d8+1 laser, three crew."""
    content = {
        "rulebook": "solar",
        "name": "Test",
        "class": "Test",
        "cost": 20,
        "hull": 20,
        "maneuverability": 12,
        "targeting": 13,
        "weapons": ["laser"],
        "crew": hands("pilot", "gunner", "technician"),
    }
    return from_content(content | fields)


def of_scale(scale, **fields):
    posts = ["pilot"] * (scale != "space-station") + ["gunner", "technician"]
    return starship(scale=scale, crew=hands(*posts), **fields)


def clash(attacker=None, target=None, distance=2, astern=False, **options):
    """Ship "a" south of ship "b", which shows it the bow or the stern."""
    north = -(distance // 2)
    return ScriptedBattle(
        [("a", attacker or starship(), (0, north + distance), "north")],
        [("b", target or starship(), (0, north), "north" if astern else "south")],
        **options,
    )


def alongside(attacker=None, target=None, **options):
    """Ship "a" has moved into the hex of "b"."""
    return clash(attacker, target, distance=1, **options).move("a", (0, 0))


def harmed(drill, ship, *harms, score=1, **fields):
    return drill.set(ship, Destruction, score=score, harms=harms, **fields)


def fell(drill, *members):
    for member in members:
        drill.set(member, Health, points=0)
    return drill


def hull(drill, ship="b"):
    return drill.get(ship, Hull).points


def vitality(drill, ship="b"):
    return [drill.get(one, Health).points for one in drill.get(ship, Crew).members]


def downfall(drill, ship="b"):
    lost = drill.find(ship, Lost)
    return lost and lost.cause


def faces(drill, ship="a", target="b", weapon="laser"):
    """How many faces of the d20 hit, and how many of those are criticals."""
    odds = drill.odds(ship, weapon, target)
    return 20 * odds.hit, 20 * odds.critical
