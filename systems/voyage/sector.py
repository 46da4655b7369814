"""Making a sector: seven ports, each ringed by six hexes."""

from collections.abc import Sequence

from components.hexes import ORIGIN, Hex, disc
from components.voyage import Sector, Site, SiteKind
from systems.core.chance import Stream
from systems.voyage.data import VoyageData

RADIUS = 4
_PORTS = (ORIGIN, Hex(2, 1), Hex(-1, 3), Hex(-3, 2), Hex(-2, -1), Hex(1, -3), Hex(3, -2))
_GRAVITIES = (0, 0, 1, 1, 1, 2)
_MARKETS = (-2, -1, 0, 1, 2)


def make_sector(data: VoyageData, seed: int) -> Sector:
    """The fleet starts at the middle port, whose gravity is low."""
    dice, names, sites = Stream(f"sector:{seed}"), list(data.names), []
    places = [place for place, number in data.places.items() for _ in range(number)]
    for where in (where for port in _PORTS for where in disc(port, 1)):
        place = SiteKind.PORT if where in _PORTS else dice.choice(places)
        name = "Open space" if place is SiteKind.SPACE else names.pop(dice.face(len(names)) - 1)
        solid = place in (SiteKind.PORT, SiteKind.PLANET) and where != ORIGIN
        sites.append(
            Site(where, place, name, dice.choice(_GRAVITIES) * solid, dice.choice(_MARKETS))
        )
    return Sector(seed, tuple(sites))


def to_port(sites: Sequence[Site], where: Hex) -> int:
    """Hexes to the nearest."""
    return min(where.distance(site.hex) for site in sites if site.place is SiteKind.PORT)


def site_name(site: Site) -> str:
    return f"hex {site.hex.label(RADIUS)}" if site.place is SiteKind.SPACE else site.name
