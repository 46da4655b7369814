"""The frames of a person's turn at 1920×1080: `python -m tests.tools.benchmarks.hover`.

The pointer visits every enemy and every hex in reach, and the map is zoomed right in and out.
Each frame is timed until the screen rests. The last four ships are the dearest that are legal.
"""

import os
import statistics
import tempfile
from functools import partial

from game.catalog.books import book_info

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame

from components.hexes import ORIGIN, disc
from game.catalog.books import BOOKS
from game.catalog.library import load_scenario
from game.lab.overlay_list import OVERLAYS
from game.lab.overlays import Subject
from game.lab.setup import LabSetup
from systems.core.fleets import enemy_ships
from tests.support.extreme_ships import EXTREMES, face_off
from tests.support.window import Player
from tests.tools.benchmarks.frames import SIZE, floor, milliseconds


def report(name, times):
    times = sorted(times)
    slow = times[len(times) * 99 // 100]
    figures = f"median {statistics.median(times):.1f} ms, 99th {slow:.1f}, worst {times[-1]:.1f}"
    print(f"{name}: {figures} ({len(times)} timed)", flush=True)


def settling(player, act):
    yield milliseconds(act)
    while player.scene.previewing or player.scene.map.restless:
        yield milliseconds(player.frame)


def hovering(player):
    options = player.scene.picker.options
    for thing in (*enemy_ships(options.view, options.ship), *options.routes):
        yield from settling(player, partial(player.move, player.pixel(thing)))


def zooming(player):
    player.hover(ORIGIN)
    for step in (*[1] * 6, *[-1] * 14, *[1] * 8):
        yield from settling(player, partial(player.wheel, step))


def heat_maps(player):
    view, ship = player.scene.picker.options.view, player.scene.picker.options.ship
    subject = Subject(view, ship, None, next(iter(enemy_ships(view, ship)), None))
    for overlay_kind in OVERLAYS:
        yield milliseconds(lambda overlay_kind=overlay_kind: list(overlay_kind.survey(subject)))


def dragging(player, rulebook):
    """Each ship goes round the Lab's map, entering a new hex in every sixth frame."""
    player.click(book_info(rulebook).title).wait()
    for ship in (player.scene.setup.target, player.scene.setup.attacker):
        at = {"pos": player.pixel(ship), "button": pygame.BUTTON_LEFT}
        player.hover(at["pos"]).frame((pygame.MOUSEBUTTONDOWN, at))
        for where in disc(ORIGIN, 3):
            yield milliseconds(partial(player.move, where))
            yield from (milliseconds(player.frame) for _ in range(5))
        player.frame((pygame.MOUSEBUTTONUP, at)).hover(at["pos"])
        player.scene.change(lambda setup, s=ship: LabSetup.moved(setup, s, ORIGIN.step(len(s) % 6)))


def charting(name):
    """The Lab's frames from a change of ship until its charts have filled in."""
    design = face_off(name).designs["gunship"]
    player = Player(SIZE).click("Rules Lab").wait()
    player.scene._set_up(design, design)
    yield milliseconds(player.frame)
    while player.scene.charts.sampling:
        yield milliseconds(player.frame)


def main():
    shipped = ["modules/armada", *(f"{rulebook}/fleet" for rulebook in BOOKS)]
    scenarios = {it: load_scenario(it) for it in shipped} | {it: face_off(it) for it in EXTREMES}
    for name, scenario in scenarios.items():
        player = Player.going_first(scenario, ("human", "officer"), SIZE)
        if "Start as placed" in player.spots():
            player.click("Start as placed").wait()
        report(f"{name}, hovering", hovering(player))
        report(f"{name}, zooming", zooming(player))
        report(f"{name}, a whole heat map", heat_maps(player))
        player.navigation.put_away()
    for name in EXTREMES:
        report(f"{name}, the Lab's charts", charting(name))
    player = Player(SIZE).click("Rules Lab")
    report("Dragging in the Lab", [it for rulebook in BOOKS for it in dragging(player, rulebook)])
    print(f"floor {floor(player.window):.2f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOIDHELM_HOME"] = home
        main()
