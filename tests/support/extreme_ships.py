"""The legal ships whose odds take the most work."""

from game.catalog.library import scenario_from


def _guns(number, **figures):
    """No two are alike, so that none shares another's odds."""
    return {
        f"gun-{n}": {"name": f"Gun {n}", "damage": f"d{60 - n}"} | figures for n in range(number)
    }


_SOLAR = {
    "rulebook": "solar",
    "class": "Gunship",
    "hull": 99,
    "maneuverability": 10,
    "targeting": 13,
    "crew": [{"post": "pilot"}, *[{"post": "gunner"}] * 6],
}
EXTREMES = {
    "six starbolts": _SOLAR | {"weapons": ["starbolt"] * 6},
    "six d60 guns": _SOLAR | {"weapons": [*_guns(6)], "new_weapons": _guns(6)},
    "twenty d60 guns": {
        "rulebook": "modules",
        "class": "Gunship",
        "hit_dice": 20,
        "hull": 150,
        "maneuver": 5,
        "morale": 8,
        "space": 400,
        "engine": {"kind": "workhorse", "space": 40},
        "modules": ["cockpit", "shields", "gravity", "atmosphere", *["sensors"] * 30],
        "weapons": [*_guns(20)],
        "new_weapons": _guns(20, range_penalty=1),
        "crew": [{"station": "cockpit"}, {"station": "engine"}, *[{}] * 28],
    },
    "a pool of 25 dice": {
        "rulebook": "flotilla",
        "class": "Fighter",
        "upgrades": ["enhanced-security"] * 12 + ["enhanced-science"] * 8,
        "cargo": ["heavy-laser", "missile", "lasers"],
        "crew": [{"department": "security", "educated": True, "speciality": "weapons"}] * 4
        + [{"department": "science", "educated": True, "speciality": "targeting"}] * 2,
    },
}


def face_off(name):
    ship = EXTREMES[name] | {"name": "Gunship", "cost": 60}
    sides = [
        {"name": side, "ships": [{"ship": "gunship", "name": side, "at": at}]}
        for side, at in (("Blue", "D5"), ("Red", "F5"))
    ]
    content = {"rulebook": ship["rulebook"], "name": name, "map": {"radius": 4}, "sides": sides}
    return scenario_from(content | {"ships": {"gunship": ship}})
