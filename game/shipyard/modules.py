"""The Shipyard's form for a Modules ship: fittings within Space, and the power to run them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from game.catalog.fields import Content
from game.catalog.files import CatalogError, validate
from game.catalog.modules.equipment import Part, catalogue
from game.catalog.modules.ships import MOST_CREW, Blueprint, ModulesShip
from game.catalog.two_ship_setup import fitted
from game.shipyard.forms import (
    Address,
    Budget,
    Control,
    Form,
    Number,
    Option,
    Row,
    Select,
    Stock,
    Switch,
    Tab,
    WeaponForm,
    Words,
    crew_tab,
    listed,
    titled,
)
from systems.power.modules.supply import supply, systems


def _stock(key: str, parts: Mapping[str, Part], own_names: bool = True) -> list[Stock]:
    return [
        Stock(
            key,
            Option(
                kind, it.name if own_names else titled(kind), f"{it.space} Space", it.about, it.icon
            ),
        )
        for kind, it in parts.items()
    ]


def _hull(design: ModulesShip) -> Iterator[Control]:
    yield Number(
        "Hit Dice", ("hit_dice",), range(1, 101), "A d8 of hull for each, unless Hull is set."
    )
    yield Number(
        "Hull", ("hull",), range(1, 1001), "What it takes before modules are hit.", blank="Rolled"
    )
    yield Number(
        "Maneuver",
        ("maneuver",),
        range(31),
        "What an attack on it must reach, before its pilot's skill.",
    )
    yield Number(
        "Morale",
        ("morale",),
        range(31),
        "A beaten crew surrenders on 2d6 above this.",
        blank="Fearless",
    )
    if not isinstance(design, Blueprint):
        yield Number("Movement", ("movement",), range(1, 11), "AU an activation, on 1 power.")
        yield Number("Shield", ("shield",), range(21), "Taken off each hit.", usual=0)
        yield Number("Crew", ("crew",), range(1, MOST_CREW + 1), "They are unskilled.")
        return
    engines = [
        Option(kind, titled(kind), f"{it.speed} AU, {it.power_per_space} power a Space", it.about)
        for kind, it in catalogue().engines.items()
    ]
    yield Number(
        "Space", ("space",), range(1, 1001), "Room for the engine, modules, weapons and drones."
    )
    yield Select("Engine", ("engine", "kind"), engines)
    yield Number(
        "Engine Space", ("engine", "space"), range(1, 61), "A larger engine makes more power."
    )


def _modules(content: Content) -> Tab:
    stock = _stock("modules", catalogue().modules, own_names=False)

    def sized(row: Row) -> Row:
        assert row.title
        part = catalogue().modules[row.title.value]
        size = Number("Space", (*row.address, "space"), range(1, 61), usual=part.space)
        return row._replace(controls=[size] * part.variable)

    return Tab(
        "Modules", rows=[sized(row) for row in listed(content, "modules", stock)], stock=stock
    )


def _arms(content: Content, design: ModulesShip) -> Tab:
    stock = _stock("weapons", design.armoury()) + _stock("drones", catalogue().drones)
    for kind, craft in catalogue().craft.items() if isinstance(design, Blueprint) else ():
        about = f"A craft of {craft['space']} Space. It needs a larger docking bay."
        stock.append(
            Stock("craft", Option(kind, craft["name"], f"{craft['cost']} points", about, "dock"))
        )
    rows = [row for key in ("weapons", "drones", "craft") for row in listed(content, key, stock)]
    return Tab("Weapons", rows=rows, stock=stock)


def _tabs(content: Content, design: ModulesShip) -> Sequence[Tab]:
    hull = Tab("Hull", list(_hull(design)))
    if not isinstance(design, Blueprint):
        return hull, _arms(content, design)
    stations = [Option(None, "Repairs")]
    stations += [
        Option(it.key, it.name, icon=it.part.icon) for it in design.fitted() if it.part.seats
    ]

    def hand(at: Address) -> Sequence[Control]:
        return (
            Select("Station", (*at, "station"), stations),
            Number("Pilot", (*at, "pilot"), range(7), usual=0),
            Number("Tech", (*at, "tech"), range(7), usual=0),
            Number("Attack", (*at, "attack"), range(31), usual=0),
            Number(
                "Hit points", (*at, "hit_points"), range(1, 100), usual=catalogue().crew_hit_points
            ),
        )

    return hull, _modules(content), _arms(content, design), crew_tab(content, hand, {})


def _budgets(design: ModulesShip) -> Sequence[Budget]:
    table, ship, _ = fitted(design, design)
    about = (
        "One point runs each system, and what is left overpowers them. With too few, some are off."
    )
    power = Budget("Power", len(systems(table, ship)), supply(table, ship), about, binding=False)
    if not isinstance(design, Blueprint):
        return [power]
    about = "Weapons and drones each bring a control module of their own."
    return Budget("Space", design.space_used, design.space, about), power


def _spell_out(design: ModulesShip) -> Content:
    if not isinstance(design, Blueprint):
        return {}
    return {"modules": [{"kind": it.kind, "space": it.part.space} for it in design.modules]}


def _tidy(content: Content) -> None:
    """Crew follow a weapon that is renumbered, and leave a station that has gone or is full."""
    if "engine" not in content:
        return
    content["modules"] = [{"kind": it} if isinstance(it, str) else it for it in content["modules"]]
    try:
        bare = validate(Blueprint, content | {"crew": [{}]}, "", draft=True)
    except CatalogError:
        return
    free = Counter({it.key: it.part.seats for it in bare.fitted()})
    for hand in (hand for hand in content["crew"] if "station" in hand):
        station = hand.pop("station")
        kind = re.sub(r"-[0-9]+$", "", station)
        alike = (
            it.key
            for it in bare.fitted()
            if it.kind == kind or ("cockpit" in kind and "cockpit" in it.kind)
        )
        if seat := next((key for key in (station, *alike) if free[key]), None):
            hand["station"] = seat
            free[seat] -= 1


def _own_weapon(at: Address, weapon: Content) -> Sequence[Control]:
    torpedo = Option({"speed": 3, "flights": 3}, "As a torpedo")
    flown = [Option(weapon["launcher"], torpedo.label)] if "launcher" in weapon else [torpedo]
    flight = (
        Number("Speed in flight", (*at, "launcher", "speed"), range(1, 11), usual=3),
        Number("Rounds to reload", (*at, "launcher", "reload"), range(21), usual=1),
        Number("Flights", (*at, "launcher", "flights"), range(1, 11), usual=3),
    )
    return (
        Words("Damage", (*at, "damage"), "None"),
        Words("Or rounds without shields", (*at, "overload"), "None"),
        Number("Space", (*at, "space"), range(61), usual=1),
        Number("Reach in AU", (*at, "reach"), range(61), usual=2, blank="Any"),
        Number("Penalty for each AU", (*at, "range_penalty"), range(11), usual=0),
        Switch("Ignores shields", (*at, "ignores_shields"), "Shields take nothing off its hits."),
        Number(
            "Breaches on", (*at, "breach_on"), range(1, 61), "A damage roll of this.", 8, "Never"
        ),
        Number("Point defence in AU", (*at, "point_defence"), range(11), usual=2, blank="None"),
        Switch(
            "Overpower aims",
            (*at, "overpower_aims"),
            "More power adds to the attack, and not to damage.",
        ),
        Select("Flies", (*at, "launcher"), [Option(None, "No"), *flown]),
        *flight * ("launcher" in weapon),
    )


FORM = Form(
    {
        "class": "Sloop",
        "silhouette": "corvette",
        "hit_dice": 3,
        "hull": 14,
        "maneuver": 8,
        "space": 30,
        "engine": {"kind": "speedy", "space": 10},
        "modules": ["cockpit", "gravity", "atmosphere"],
        "weapons": ["blaster"],
        "crew": [{"station": "cockpit", "pilot": 1}, {"station": "engine", "tech": 1}],
    },
    _tabs,
    _budgets,
    _spell_out,
    _tidy,
    own_weapon=WeaponForm("new_weapons", {"damage": "d8"}, _own_weapon),
)
