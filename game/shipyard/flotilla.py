"""The Shipyard's form for a Flotilla ship: a class, upgrades, cargo and crew."""

from collections.abc import Sequence

from components.flotilla.departments import SKILLS, Department, Skill
from game.catalog.fields import Content
from game.catalog.flotilla.equipment import catalogue
from game.catalog.flotilla.ships import FlotillaShip
from game.catalog.new_weapons import MOST_DAMAGE
from game.shipyard.forms import (
    Address,
    Budget,
    Control,
    Form,
    Number,
    Option,
    Select,
    Stock,
    Switch,
    Tab,
    WeaponForm,
    choices,
    crew_tab,
    listed,
    titled,
)
from systems.cargo.flotilla.hold_and_mining import free_slots


def _cargo(design: FlotillaShip) -> list[Option]:
    stock = catalogue()
    craft = f"A carried craft. With a shuttle clamp it takes {stock.clamped_craft_slots} slot."
    return [
        *(
            Option(kind, it.name, "1 slot", it.about, it.icon)
            for kind, it in design.armoury().items()
        ),
        *(
            Option(kind, titled(kind), f"{stock.craft_slots} slots", craft, "dock")
            for kind in stock.craft
        ),
        Option("med-bay", "Med bay", "1 slot", "Allows Medical rolls.", "science"),
        Option("ore", "Ore", "1 slot", "Goods, as mined from asteroids.", "cargo"),
        Option(
            "cargo",
            "Cargo",
            "1 slot",
            "Goods, which a critical hit may strike instead of a weapon.",
            "cargo",
        ),
    ]


def _tabs(content: Content, design: FlotillaShip) -> Sequence[Tab]:
    stock = catalogue()
    classes = [
        Option(
            titled(kind), titled(kind), f"hull {it.hull}, shields {it.shields}, {it.slots} slots"
        )
        for kind, it in stock.classes.items()
    ]
    upgrades = [
        Stock("upgrades", Option(kind, it.name, "", it.about, "boost"))
        for kind, it in stock.upgrades.items()
    ]
    cargo = [Stock("cargo", option) for option in _cargo(design)]

    def hand(at: Address) -> Sequence[Control]:
        department = Department(content["crew"][at[1]]["department"])
        others = [it for it in Department if it is not department]
        return (
            Select("Department", (*at, "department"), choices(list(Department))),
            Select(
                "Speciality",
                (*at, "speciality"),
                choices(_skills(content["crew"][at[1]]), "None"),
                "One more die for that roll.",
            ),
            Select(
                "Cross-trained",
                (*at, "cross_trained"),
                choices(others, "No"),
                "They can change to this department in battle.",
            ),
            Switch("Educated", (*at, "educated"), "They add two dice instead of one."),
            Switch("Veteran", (*at, "veteran"), "They keep their dice when stressed."),
            Switch(
                "Missions",
                (*at, "mission_specialist"),
                "A mission specialist can lead a party in any roll.",
            ),
        )

    return (
        Tab("Hull", [Select("Class", ("class",), classes)]),
        Tab("Upgrades", rows=listed(content, "upgrades", upgrades), stock=upgrades),
        Tab("Cargo", rows=listed(content, "cargo", cargo), stock=cargo),
        crew_tab(content, hand, {"department": "security"}),
    )


def _budgets(design: FlotillaShip) -> Sequence[Budget]:
    hold = design.hold("")
    return (
        Budget(
            "Cargo slots",
            hold.slots - free_slots(hold),
            hold.slots,
            "The weapons of its class take none.",
        ),
        Budget(
            "Berths",
            len(design.hands()),
            design.spec.berths,
            "Each crew member adds dice to a department.",
        ),
    )


def _skills(hand: Content) -> list[Skill]:
    departments = dict.fromkeys(filter(None, (hand["department"], hand.get("cross_trained"))))
    return [skill for it in departments for skill in SKILLS[Department(it)]]


def _tidy(content: Content) -> None:
    for hand in content["crew"]:
        if hand.get("speciality") not in _skills(hand):
            hand.pop("speciality", None)
        if hand.get("cross_trained") == hand["department"]:
            del hand["cross_trained"]


def _own_weapon(at: Address, weapon: Content) -> Sequence[Control]:
    return (
        Number("Damage", (*at, "damage"), range(1, MOST_DAMAGE + 1)),
        Select("Range", (*at, "range"), choices(("short", "medium", "long"))),
        Number("Ammo", (*at, "ammo"), range(1, 21)),
        Select("Flies", (*at, "speed"), choices([*catalogue().shot_speeds], "No")),
        Switch("Laser", (*at, "laser"), "It can be refilled, and can fire on torpedoes and mines."),
        Switch("Mining", (*at, "mining"), "A laser that can take ore."),
        Switch("Piercing", (*at, "piercing"), "It skips shields."),
        Switch("Mine", (*at, "mine"), "It is laid, and waits for an enemy."),
    )


FORM = Form(
    {"class": "Fighter"},
    _tabs,
    _budgets,
    lambda design: {"crew": [hand.content() for hand in design.hands()]},
    _tidy,
    own_weapon=WeaponForm("new_weapons", {"damage": 2, "ammo": 3}, _own_weapon),
)
