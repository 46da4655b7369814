"""Making a sector: seven ports, each ringed by six hexes."""

from collections.abc import Sequence

from components.hexes import ORIGIN, Hex, disc
from components.voyages import Place, Sector, Site
from systems.core.chance import Stream
from systems.voyage.almanac import Almanac

RADIUS = 4
_PORTS = (ORIGIN, Hex(2, 1), Hex(-1, 3), Hex(-3, 2), Hex(-2, -1), Hex(1, -3), Hex(3, -2))
_GRAVITIES = (0, 0, 1, 1, 1, 2)
_MARKETS = (-2, -1, 0, 1, 2)


def chart_sector(almanac: Almanac, seed: int) -> Sector:
    """The fleet starts at the middle port, whose gravity is low."""
    dice, names, sites = Stream(f"sector:{seed}"), list(almanac.names), []
    places = [place for place, number in almanac.places.items() for _ in range(number)]
    for where in (where for port in _PORTS for where in disc(port, 1)):
        place = Place.PORT if where in _PORTS else dice.choice(places)
        name = "Open space" if place is Place.SPACE else names.pop(dice.face(len(names)) - 1)
        solid = place in (Place.PORT, Place.PLANET) and where != ORIGIN
        sites.append(
            Site(where, place, name, dice.choice(_GRAVITIES) * solid, dice.choice(_MARKETS))
        )
    return Sector(seed, tuple(sites))


def to_port(sites: Sequence[Site], where: Hex) -> int:
    """Hexes to the nearest."""
    return min(where.distance(site.hex) for site in sites if site.place is Place.PORT)


def bearing_name(site: Site) -> str:
    return f"hex {site.hex.label(RADIUS)}" if site.place is Place.SPACE else site.name
