"""Layout, the keyboard and random input on each screen, with long names and full ships."""

import random

import pygame
import pytest

from components.identity import BATTLE
from components.ship_file import ShipFile
from components.voyage import Loot, Prize
from game.catalog.books import BOOKS, book_info
from game.catalog.flotilla import equipment as flotilla_equipment
from game.catalog.library import load_ship, scenario_from, ship_from
from game.catalog.modules import equipment as modules_equipment
from game.catalog.void import equipment as void_equipment
from game.catalog.writing import scenario_content
from game.storage.own_files import save_own
from game.ui import preferences
from game.ui.keyboard_pointer import next_stop
from game.voyage.catalog import spelt_out
from game.voyage.voyage import Voyage
from systems.core.fleets import enemy_ships
from tests.support.battles import scenario
from tests.support.window import Player, text_faults
from tests.tools.random_input import DOORS, visit

LONG = "WM Ωж" * 60
SIZES = (1280, 720), (1920, 1080), (3840, 2160)


def fullest(rulebook):
    modules = [
        it for it in modules_equipment.catalogue().modules if it not in ("large-cockpit", "cloak")
    ]
    stock = void_equipment.catalogue()
    fields = {
        "modules": {
            "space": 999,
            "hull": 999,
            "engine": {"kind": "workhorse", "space": 60},
            "modules": modules,
            "weapons": ["blaster", "halberd", "torpedo", "flak"] * 5,
            "drones": ["laser", "anti-missile", "repair", "probe"] * 5,
            "crew": [
                {"name": LONG, "station": "cockpit"},
                {"name": LONG, "station": "engine"},
                *[{"name": LONG}] * 28,
            ],
        },
        "flotilla": {
            "upgrades": [*flotilla_equipment.catalogue().upgrades, *["enlarged-cargo-bay"] * 8],
            "cargo": [*flotilla_equipment.catalogue().weapons, "shuttle", "fighter-craft"],
            "crew": [
                {
                    "name": LONG,
                    "department": "security",
                    "educated": True,
                    "veteran": True,
                    "speciality": "boarding",
                }
            ]
            * 6,
        },
        "void": {
            "sys": 18,
            "quirks": [it for it in stock.quirks if it != "absent-weapons"],
            "subsystems": list(stock.subsystems)[3:20],
            "crew": [
                {"name": LONG, "post": "pilot"},
                {"name": LONG, "post": "gunner"},
                *[{"name": LONG}] * 18,
            ],
        },
        "solar": {
            "weapons": ["starbolt"] * 6,
            "crew": [
                {"name": LONG, "post": post}
                for post in ("pilot", *["gunner"] * 6, *["technician"] * 5)
            ],
        },
    }[rulebook]
    return ship_from(
        load_ship(book_info(rulebook).cost_estimate.ship).content()
        | fields
        | {"name": LONG, "about": LONG}
    )


def meeting(rulebook, sides=2, **options):
    ship = fullest(rulebook)
    staged = scenario(*([(f"{n}{LONG}", ship, (n - 2, 0))] for n in range(sides)), **options)
    content = scenario_content(staged) | {"name": LONG, "briefing": LONG * 3}
    for n, side in enumerate(content["sides"]):
        side["name"] = f"{n}{LONG}"
    return scenario_from(content)


def battles(player, rulebook):
    player.navigation.battle(meeting(rulebook), ("human", "human"), 1)
    player.instantly().wait()
    if "Show my view" in player.spots():
        yield
        player.click("Show my view").wait()
    yield
    foe = enemy_ships(player.scene.view, player.scene.shown_ship)[0]
    yield player.hover(foe)
    yield player.click("More")
    yield player.key(pygame.K_ESCAPE).key(pygame.K_ESCAPE)
    yield player.click("Resume").click("Rules Lab")


def shipyard(player, rulebook):
    path = save_own("ship", fullest(rulebook).content()).path
    player.frame((pygame.DROPFILE, {"file": str(path)}))
    for tab in [name for name in player.spots() if name.startswith("tab ")]:
        yield player.click(tab)


def lists(player, rulebook):
    path = save_own("scenario", scenario_content(meeting(rulebook, sides=6))).path
    yield player.frame((pygame.DROPFILE, {"file": str(path)}))
    yield player.click("Build a battle")
    player.navigation.hot_seat()
    yield player.click("Battle")
    yield player.click(" ".join(LONG.split()))
    player.navigation.battle(meeting(rulebook, sides=6, round_limit=1), ["random"] * 6, 1)
    yield player.instantly().wait()
    yield player.click("Debrief").wait()
    yield player.click("Replay").wait()
    yield player.navigation.replays()
    yield player.navigation.menu()


def voyage(player, rulebook):
    fleet = [spelt_out(fullest(rulebook)) for _ in range(3)]
    sailing = Voyage.begin(rulebook, 1, [f"{n}{LONG[:23]}" for n in range(3)], fleet)
    sailing.table.earn(99_999)
    sailing.table.update(
        BATTLE, Loot, crates=12, captives=12, prizes=(Prize(LONG, ShipFile(rulebook, LONG), 99),)
    )
    player.navigation.voyages.begin(sailing)
    for tab in [name for name in player.frame().spots() if name.startswith("tab ")]:
        yield player.click(tab)
    yield player.navigation.voyages.voyage_list()


def plain_pages(player, rulebook):
    yield
    yield player.click("How to play")
    yield player.click("All the rules")
    for door in ("settings", "roll", "tutorial"):
        player.navigation.menu()
        for name in DOORS[door]:
            player.frame().click(name)
        yield
    yield player.click("Power").wait()


TOURS = [
    *((tour, it) for tour in (battles, shipyard, voyage) for it in BOOKS),
    (lists, "solar"),
    (plain_pages, ""),
]


def unreachable(scene):
    """What can be clicked, but not reached by any run of arrow keys."""
    stops, reached, frontier = scene.stops(), set(), [*scene.panel_stops()]
    while frontier:
        reached.add(at := frontier.pop())
        hops = {next_stop(stops, at, at, axis, sign) for axis in (0, 1) for sign in (1, -1)}
        frontier += hops - reached - {*frontier}
    landed = [scene.spot_at(at) for at in reached]
    wanted = [scene.spot_at(at) for at in stops]
    return [spot.name for spot in wanted if spot and spot.action and spot not in landed]


@pytest.mark.parametrize(("tour", "rulebook"), TOURS, ids=lambda it: getattr(it, "__name__", it))
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_text_is_clipped_or_overlaps_and_the_arrows_reach_everything(size, tour, rulebook):
    player = Player(size)
    for _ in tour(player, rulebook):
        assert not text_faults(player.frame().scene)
        assert size != SIZES[0] or not unreachable(player.scene)


@pytest.mark.parametrize("scale", [70, 120])
@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_battle_fits_at_each_end_of_the_interface_scale(rulebook, scale):
    player = Player()
    preferences.change(scale=scale)
    for _ in battles(player, rulebook):
        assert not text_faults(player.frame().scene)


@pytest.mark.parametrize("door", [*DOORS, "debrief"])
def test_random_input_finds_no_crash_and_no_dead_end(door):
    assert visit(Player((960, 540)), door, random.Random(door), 80).total() == 80
