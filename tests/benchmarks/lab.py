"""Previews, heat maps and dragging at 1920×1080: `python -m tests.benchmarks.lab`.

Every cache starts empty, and nothing is timed twice.
"""

import os
import statistics
import tempfile

from components.space import Position
from systems.core.fleets import fighting

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame

from components.hexes import ORIGIN, disc
from game.ai.bot import decide
from game.ai.roster import make_bot
from game.catalog.books import BOOKS
from game.lab.bench import Bench
from game.lab.lenses import LENSES
from game.lab.overlays import Subject
from game.ui.battle.bridge import Options
from game.ui.battle.intent import intent_at
from game.ui.panels.attack_card import attack_card
from systems.attacks import forecast
from systems.core.fleets import enemy_ships
from systems.core.turns import Activate
from tests.benchmarks.frames import SIZE, floor, milliseconds
from tests.playing import begin
from tests.ui.driver import Player

SCENARIOS = ["modules/armada", *(f"{rulebook}/fleet" for rulebook in BOOKS)]


def report(name, times, target):
    times = sorted(times)
    slow = times[len(times) * 99 // 100]
    figures = f"median {statistics.median(times):.2f} ms, 99th {slow:.1f}, worst {times[-1]:.1f}"
    print(f"{name}: {figures} ({len(times)} timed; target {target})")


def activations(scenario):
    """The first ten of a battle between officers, less what the officers had worked out."""
    battle, bot, found = begin(scenario, 1), make_bot("officer", 1, 0), []
    while len(found) < 10 and (sides := battle.sides_to_act()):
        order = decide(bot, battle.view(sides[0]), sides[0])
        battle.submit(sides[0], order)
        if isinstance(order, Activate) and order.ship in fighting(battle.view(sides[0])):
            found.append((battle.view(sides[0]), order.ship))
    forecast.forecast.cache_clear()
    forecast.glance.cache_clear()
    return found


def previews(positions):
    """The odds of each hover, and then the drawing of its card."""
    for view, ship in positions:
        options = Options(view, ship)
        assert options.offers
        assert options.exposure
        foes = [(foe, view.get(foe, Position).hex) for foe in enemy_ships(view, ship)]
        for piece, where in (*foes, *((None, where) for where in options.routes)):
            aims = []

            def work(piece=piece, where=where, aims=aims, options=options):
                aims.append(intent_at(options, None, piece, where).aim)
                return aims[0] and not aims[0].refusal and aims[0].odds

            odds = milliseconds(work)
            if aims[0]:
                yield odds, milliseconds(lambda aim=aims[0]: attack_card(aim, None, 1.2))


def heat_maps(positions):
    for view, ship in positions:
        subject = Subject(view, ship, None, next(iter(enemy_ships(view, ship)), None))
        for lens in LENSES:
            yield (
                lens.name,
                milliseconds(lambda lens=lens, subject=subject: list(lens.survey(subject))),
            )


def dragging(player, rulebook):
    """Each ship goes round the map, entering a new hex in every sixth frame."""
    player.click(BOOKS[rulebook].title).wait()
    for ship in (player.scene.bench.target, player.scene.bench.attacker):
        at = {"pos": player.pixel(ship), "button": pygame.BUTTON_LEFT}
        player.hover(at["pos"]).frame((pygame.MOUSEBUTTONDOWN, at))
        for where in disc(ORIGIN, 3):
            yield milliseconds(lambda where=where: player.hover(where))
            yield from (milliseconds(player.frame) for _ in range(5))
        player.frame((pygame.MOUSEBUTTONUP, at)).hover(at["pos"])
        player.scene.change(lambda bench, s=ship: Bench.moved(bench, s, ORIGIN.step(len(s) % 6)))


def main():
    player = Player(SIZE)
    print(f"floor {floor(player.window):.2f} ms")
    for scenario in SCENARIOS:
        odds, cards = zip(*previews(activations(scenario)), strict=True)
        report(f"{scenario} preview", odds, 2)
        report(f"{scenario} preview with its card", map(sum, zip(odds, cards, strict=True)), 2)
        maps = list(heat_maps(activations(scenario)))
        report(
            f"{scenario} heat map (slowest: {max(maps, key=lambda it: it[1])[0]})",
            [t for _, t in maps],
            16,
        )
    player.click("Rules Lab")
    frames = [time for rulebook in BOOKS for time in dragging(player, rulebook)]
    report("dragging", frames, "median 12 × floor, 99th 8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOIDHELM_HOME"] = home
        main()
