"""Drawing a scenario's map: its size, its terrain, and what stands on it."""

from collections.abc import Callable
from copy import deepcopy

from components.hexes import Hex
from game.catalog.fields import Content
from game.catalog.files import CatalogError, validate
from game.catalog.maps import MapPlan
from game.shipyard.battle_setup import EditError, Setup, hex_labels

TERRAIN = ("asteroids", "nebulae", "planets")
_LISTS = (*TERRAIN, "stations", "beacons", "salvage")
_BARE = ("asteroids", "nebulae", "salvage")  # their entries are only labels


def _hex(content: Content, entry: Content | str) -> Hex | None:
    return Hex.from_label(
        entry if isinstance(entry, str) else entry["at"], content["map"]["radius"]
    )


def _checked(setup: Setup, edit: Callable[[Content], object]) -> Setup:
    """The map stays sound, so that it can always be drawn."""
    edit(content := deepcopy(setup.content))
    try:
        planets = validate(MapPlan, content["map"], "").chart().planets
    except CatalogError as error:
        raise EditError(str(error)[:1].upper() + str(error)[1:]) from error
    if any(_hex(content, it) in planets for side in content["sides"] for it in side["ships"]):
        raise EditError("A ship is there")
    return setup if content == setup.content else setup.edited(lambda it: it.update(content))


def _clear(content: Content, where: Hex, kinds: tuple[str, ...]) -> None:
    chart = content["map"]
    if "beacons" in kinds and "beacon" in chart:
        chart["beacons"] = [{"at": chart.pop("beacon")}]
    for kind in (it for it in kinds if it in chart):
        chart[kind] = [it for it in chart[kind] if _hex(content, it) != where]


def painted(setup: Setup, where: Hex, kind: str | None) -> Setup:
    """`kind` is one of the map's lists. None clears the hex. Crates pile up."""
    label = setup.chart.label(where)
    if kind != "salvage" and any(
        _hex(setup.content, it) == where for it in setup.content["map"].get(kind, ())
    ):
        return setup

    def edit(content: Content) -> None:
        replaced = _LISTS if kind is None else TERRAIN if kind in TERRAIN else (kind,)
        _clear(content, where, () if kind == "salvage" else replaced)
        if kind:
            content["map"].setdefault(kind, []).append(label if kind in _BARE else {"at": label})

    after = _checked(setup.by_hand(), edit)
    objectives = ("beacon", "beacons", "salvage")
    same = all(after.content["map"].get(it) == setup.content["map"].get(it) for it in objectives)
    return Setup(after.content, after.designs, setup.aim if same else None)


def with_hazard(setup: Setup, kind: str) -> Setup:
    """A drift must start somewhere, so it starts at the northern edge."""
    edge = setup.chart.label(Hex(0, -setup.chart.radius))
    hazard = {"kind": kind} | ({"at": [edge], "towards": "south"} if kind == "drift" else {})
    return _checked(setup, lambda it: it["map"].setdefault("hazards", []).append(hazard))


def hazard_toggled(setup: Setup, number: int, where: Hex) -> Setup:
    def edit(content: Content) -> None:
        hazard = content["map"]["hazards"][number]
        others = [it for it in hazard.get("at", ()) if _hex(content, it) != where]
        hazard["at"] = others + [setup.chart.label(where)] * (others == hazard.get("at", []))

    return _checked(setup, edit)


def resized(setup: Setup, radius: int) -> Setup:
    """Everything keeps its place from the centre. Terrain that falls off the edge goes."""

    def edit(content: Content) -> None:
        for where in {it for kind in TERRAIN for it in getattr(setup.chart, kind)}:
            if where.distance(Hex(0, 0)) > radius:
                _clear(content, where, TERRAIN)
        for holder, key in [*hex_labels(content, terrain=True)]:
            where = _hex(content, holder[key])
            if where is None or where.distance(Hex(0, 0)) > radius:
                raise EditError(f"Something at {holder[key]} would be off the map. Move it first")
            holder[key] = where.label(radius)
        content["map"]["radius"] = radius

    return _checked(setup, edit)


def emptied(setup: Setup) -> Setup:
    """Open space, with only the ships on it."""
    return setup.by_hand().putting(("map",), {"radius": setup.chart.radius})
