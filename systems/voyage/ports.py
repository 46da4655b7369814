"""How ports differ: their services and stock, what they think of the fleet, and being closed."""

from components.hexes import Hex
from components.identity import BATTLE, Id
from components.rival import Rival
from components.voyage import Site, SiteKind, Standings
from systems.voyage.data import PortKind, Service, Ware, WareGroup
from systems.voyage.table import VoyageTable


def ports(voyage: VoyageTable) -> list[Site]:
    """Home first."""
    return [site for site in voyage.sites.values() if site.place is SiteKind.PORT]


def nearest_port(voyage: VoyageTable, where: Hex) -> Site:
    return min(ports(voyage), key=lambda it: it.hex.distance(where))


def port_kind(voyage: VoyageTable, port: Site) -> PortKind:
    home, *outer = voyage.data.ports
    kinds = [home, *voyage.dice_for("ports").shuffled(outer)]
    return kinds[ports(voyage).index(port) % len(kinds)]


def has_service(voyage: VoyageTable, service: Service) -> bool:
    return voyage.in_port and service in port_kind(voyage, voyage.here).services


def group_of(voyage: VoyageTable, kind: str) -> WareGroup:
    groups = (group for group, kinds in voyage.data.groups.items() if kind in kinds)
    return next(groups, WareGroup.SUPPORT)


def list_price(voyage: VoyageTable, slot: str, kind: str) -> int:
    listed = voyage.data.wares.get(slot, {})
    return listed.get(kind, listed.get("any", 0))


def stock(voyage: VoyageTable, port: Site, ship: Id) -> list[Ware]:
    """The fittings that it always sells, and any essential that the ship lacks."""
    priced = [it for it in voyage.builder.wares(voyage.file(ship)) if list_price(voyage, *it[:2])]
    essentials = [it for it in priced if it.kind in voyage.data.essentials]
    others = sorted(
        (it for it in priced if it not in essentials),
        key=lambda it: voyage.dice_for("stock", port.hex, it.kind).face(1_000_000),
    )
    return [
        ware
        for group, number in port_kind(voyage, port).stock.items()
        for ware in [it for it in others if group_of(voyage, it.kind) is group][:number]
    ] + [it for it in essentials if not voyage.fitted(ship, it.kind)]


def closed_for(voyage: VoyageTable, port: Hex) -> int:
    """Hours."""
    return max(0, dict(voyage.one(Rival).closed).get(port, 0) - voyage.hour)


def standing_at(voyage: VoyageTable, port: Hex) -> int:
    return dict(voyage.so_far(Standings).ports).get(port, 0)


def change_standing(voyage: VoyageTable, port: Hex, by: int) -> None:
    most = voyage.data.limits.standing
    now = max(-most, min(most, standing_at(voyage, port) + by))
    standings = dict(voyage.so_far(Standings).ports) | {port: now}
    voyage.put(BATTLE, Standings(tuple(sorted(standings.items()))))


def asking_price(voyage: VoyageTable, price: int) -> int:
    """What this port asks of this fleet for a fitting, a ship or a trained hand."""
    off = standing_at(voyage, voyage.here.hex) * voyage.data.limits.standing_percent
    return (price * (100 - off) + 50) // 100


def offered_price(voyage: VoyageTable, price: int) -> int:
    """What this port pays for salvage and prizes."""
    more = voyage.data.limits.market_percent * has_service(voyage, Service.MARKET)
    return price * (100 + more) // 100


def ambush_die(voyage: VoyageTable, where: Hex, sides: int) -> int:
    """A friendly port patrols the hexes round it, and a hostile one sells your course."""
    standing = standing_at(voyage, nearest_port(voyage, where).hex)
    if standing >= voyage.data.limits.trusted:
        return 0
    return -(-sides // 2) if standing < 0 else sides
