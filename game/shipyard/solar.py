"""The Shipyard's form for a Solar ship: scores, weapons and crew."""

from collections.abc import Sequence

from components.solar.ship import Scale
from game.catalog.fields import Content
from game.catalog.solar.ships import SolarShip, catalogue
from game.shipyard.forms import (
    Address,
    Budget,
    Control,
    Form,
    Number,
    Option,
    Select,
    Stock,
    Tab,
    WeaponForm,
    Words,
    choices,
    crew_tab,
    listed,
)

_SCORE, _DIE = range(1, 20), range(1, 7)


def _tabs(content: Content, design: SolarShip) -> Sequence[Tab]:
    stock = catalogue()
    scales = choices((Scale.STARSHIP, Scale.VEHICLE, Scale.STATION))
    scores = (
        Select(
            "Scale",
            ("scale",),
            scales,
            "Damage doubles for each scale down, and halves for each up.",
        ),
        Number("Hull", ("hull",), range(1, 1001), "What it can take."),
        Number(
            "Maneuverability", ("maneuverability",), _SCORE, "Its speed, and how hard it is to hit."
        ),
        Number("Targeting", ("targeting",), _SCORE, "No gunner shoots better than this."),
        Number("Armour", ("armour",), range(21), "Taken off each hit.", usual=0),
        Number(
            "Durability",
            ("durability",),
            _DIE,
            "Technicians stake it to boost the ship.",
            usual=stock.durability,
        ),
    )
    weapons = [
        Stock("weapons", Option(kind, it.name, str(it.damage), stock.gunnery, it.icon))
        for kind, it in design.armoury().items()
    ]

    def hand(at: Address) -> Sequence[Control]:
        attributes = ("agility", "intellect", "physique")
        return (
            Select("Post", (*at, "post"), choices(("pilot", "gunner", "technician"), "Spare")),
            *(
                Number(key.capitalize(), (*at, key), _SCORE, usual=stock.hand.attribute)
                for key in attributes
            ),
            Number("Luck", (*at, "luck"), _DIE, usual=stock.hand.luck),
            Number("Vitality", (*at, "vitality"), range(1, 100), usual=stock.hand.vitality),
        )

    return (
        Tab("Hull", scores),
        Tab("Weapons", rows=listed(content, "weapons", weapons), stock=weapons),
        crew_tab(content, hand, {}),
    )


def _budgets(design: SolarShip) -> Sequence[Budget]:
    gunners, about = (
        sum(hand.post == "gunner" for hand in design.crew),
        "A weapon with no gunner does not fire.",
    )
    return [Budget("Weapons to gunners", len(design.weapons), gunners, about, binding=False)]


FORM = Form(
    {
        "class": "Starship",
        "hull": 18,
        "maneuverability": 12,
        "targeting": 13,
        "weapons": ["blaster"],
        "crew": [{"post": "pilot"}, {"post": "gunner"}, {"post": "technician"}],
    },
    _tabs,
    _budgets,
    own_weapon=WeaponForm(
        "new_weapons", {"damage": "d8"}, lambda at, weapon: [Words("Damage", (*at, "damage"))]
    ),
)
