"""The Shipyard's form for a Void ship: scores as rolled, quirks, subsystems and crew."""

from collections.abc import Mapping, Sequence

from game.catalog.fields import Content, slug
from game.catalog.void.equipment import Trait, catalogue
from game.catalog.void.ships import VoidShip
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
    choices,
    crew_tab,
    listed,
)

_SCORE = range(1, 19)


def _traits(content: Content, key: str, traits: Mapping[str, Trait], icon: str) -> Tab:
    stock = [
        Stock(key, Option(kind, it.name, f"up to {it.most}" * (it.most > 1), it.description, icon))
        for kind, it in traits.items()
    ]
    return Tab(key.capitalize(), rows=listed(content, key, stock), stock=stock)


def _tabs(content: Content, design: VoidShip) -> Sequence[Tab]:
    stock = catalogue()
    scores = (
        Number("HUL", ("hul",), _SCORE, "As rolled, before quirks. What it can take."),
        Number("ENG", ("eng",), _SCORE, "As rolled, before quirks. Speed and manoeuvres."),
        Number(
            "SYS", ("sys",), _SCORE, "As rolled, before quirks. Scans, and room for subsystems."
        ),
        Number("Shields", ("shields",), range(19), "They are spent before HUL is."),
        Number("Crates", ("crates",), range(21), "Cargo that counts in the score.", usual=0),
    )

    def hand(at: Address) -> Sequence[Control]:
        return (
            Select("Post", (*at, "post"), choices(("pilot", "gunner"), "Spare")),
            Select("Room", (*at, "room"), choices(list(design.rooms()), "The usual")),
            Number("STR", (*at, "str"), _SCORE, usual=stock.crew_score),
            Number("DEX", (*at, "dex"), _SCORE, usual=stock.crew_score),
            Number("CHA", (*at, "cha"), _SCORE, usual=stock.crew_score),
        )

    return (
        Tab("Hull", scores),
        _traits(content, "quirks", stock.quirks, "dice"),
        _traits(content, "subsystems", stock.subsystems, "boost"),
        crew_tab(content, hand, {}),
    )


def _budgets(design: VoidShip) -> Sequence[Budget]:
    return [
        Budget(
            "Subsystems", len(design.subsystems), design.score("sys"), "One for each point of SYS."
        )
    ]


def _tidy(content: Content) -> None:
    """Nobody stays in a room that has been taken out, or works a post from off the bridge."""
    stock = catalogue()
    fitted = (stock.subsystems[kind].room for kind in content.get("subsystems", ()))
    rooms = {*map(slug, filter(None, (*stock.rooms, *fitted)))}
    for hand in content["crew"]:
        if hand.get("post") or hand.get("room") not in rooms:
            hand.pop("room", None)


def _own_weapon(at: Address, weapon: Content) -> Sequence[Control]:
    dice = [Option(str(it), str(it)) for it in catalogue().weapon_dice]
    return [Select("Damage", (*at, "damage"), dice, "It replaces the standard guns.")]


FORM = Form(
    {"class": "Starship", "silhouette": "cutter", "hul": 10, "eng": 10, "sys": 10, "shields": 10},
    _tabs,
    _budgets,
    lambda design: {"crew": [hand.content() for hand in design.crew]},
    _tidy,
    own_weapon=WeaponForm("guns", {"damage": "d6"}, _own_weapon, single=True),
)
