"""Drives the real window with real input events."""

import pygame

from components.hexes import Hex
from game.battle.battle import Battle
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from game.ui.map.piece_positions import places
from game.ui.scenes.navigation import Navigation
from game.ui.window import Window

FRAME = 1 / 60


class Player:
    def __init__(self, size=(1600, 900)):
        self.window = Window.open(size)
        self.navigation = Navigation(self.window)
        self.navigation.launch()
        self.frame()

    @classmethod
    def in_battle(cls, scenario, players=("human", "officer"), seed=1, size=(1600, 900)):
        player = cls(size)
        player.navigation.battle(
            load_scenario(scenario) if isinstance(scenario, str) else scenario, players, seed
        )
        return player.instantly().wait()

    @classmethod
    def going_first(cls, scenario, players, size=(1600, 900)):
        """With the first seed that gives the first side the initiative."""
        contents = deploy(scenario)
        seed = next(n for n in range(99) if Battle.begin(contents, n).sides_to_act()[0] == 0)
        return cls.in_battle(scenario, players, seed, size)

    @property
    def scene(self):
        return self.window.scene

    @property
    def battle(self):
        return self.navigation.match._battle

    def frame(self, *events, seconds=FRAME):
        for kind, fields in events:
            pygame.event.post(pygame.event.Event(kind, fields))
        self.window.frame(seconds, pygame.event.get())
        return self

    def wait(self, most_frames=20_000):
        """Until the scene has nothing more to show by itself. It presses Begin if it must."""
        for _ in range(most_frames):
            if self.navigation.match:
                self.navigation.match.wait()
            reviewer = getattr(self.scene, "reviewer", None)
            while reviewer and not reviewer.result:  # frames would race it on a busy machine
                reviewer._job.exception()
                reviewer.update()
            self.frame(seconds=0.1)
            if getattr(self.scene, "held", False) and not self.scene.modal:
                self.click("Begin")
            if not self.scene.restless:
                return self
        raise AssertionError("the screen never came to rest")

    def instantly(self):
        self.frame()
        while hasattr(self.scene, "tools") and self.scene.tools.speed != "Instant":
            self.click(self.scene.tools.speed)
        return self

    def spots(self):
        return {
            spot.name: (spot, spot.rect.move(sheet.rect.topleft))
            for sheet in reversed(self.scene.live_sheets())
            for spot in sheet.spots
        }

    def enabled(self, name):
        return self.spots()[name][0].action is not None

    def text(self):
        sheets = [*self.scene.panels(), *self.scene.live_sheets()]
        return " | ".join(words for sheet in sheets for words, _ in sheet.texts)

    def pixel(self, thing):
        """A spot's name, a piece's id, a hex, or a pixel."""
        if isinstance(thing, Hex):
            view = self.scene.setup.view if hasattr(self.scene, "setup") else self.scene.view
            return self.scene.map.bare_point(view, thing)
        if not isinstance(thing, str):
            return thing
        if thing in (spots := self.spots()):
            return spots[thing][1].center
        return self.scene.map.camera.to_screen(places(self.scene.view)[thing].point)

    def hover(self, thing):
        """And waits for any odds, which fill in by the clock."""
        self.move(thing)
        while getattr(self.scene, "previewing", False) and not self.scene.modal:
            self.frame(seconds=0)
        return self

    def move(self, thing):
        return self.frame((pygame.MOUSEMOTION, {"pos": self.pixel(thing), "buttons": (0, 0, 0)}))

    def click(self, thing, button=pygame.BUTTON_LEFT):
        at = {"pos": self.pixel(thing), "button": button}
        return self.move(at["pos"]).frame((pygame.MOUSEBUTTONDOWN, at), (pygame.MOUSEBUTTONUP, at))

    def drag(self, start, end):
        self.hover(start).frame((pygame.MOUSEBUTTONDOWN, {"pos": start, "button": 1})).hover(end)
        return self.frame((pygame.MOUSEBUTTONUP, {"pos": end, "button": 1}))

    def wheel(self, steps):
        return self.frame((pygame.MOUSEWHEEL, {"x": 0, "y": steps}))

    def key(self, key, mod=0):
        return self.frame((pygame.KEYDOWN, {"key": key, "mod": mod}), (pygame.KEYUP, {"key": key}))

    def type(self, text):
        return self.frame((pygame.TEXTINPUT, {"text": text}))

    def resize(self, size):
        self.window.native.size = size
        return self.frame()

    def plain_activation(self):
        """Closes on the nearest enemy, fires everything at it, and ends."""
        if "Start as placed" in self.spots():
            self.click("Start as placed").wait()
        options = self.scene.picker.options
        foes = [foe for foe in options.exposure.enemies if foe.defender.stamina > 1]
        if foes and options.routes:
            goal = min(options.routes, key=lambda h: abs(h.distance(foes[0].position.hex) - 2))
            self.click(goal).wait()
        if foes and self.scene.picker.options and foes[0].id in places(self.scene.view):
            self.click(foes[0].id).wait()
        if self.scene.picker.options and self.scene.picker.options.ship == options.ship:
            self.end_activation()
        return self.wait()

    def end_activation(self):
        if "Go back" in (spots := self.click("End activation").spots()):
            self.click("Pass" if "Pass" in spots else "End activation")
        return self.wait()


def text_faults(scene):
    """Text that leaves its sheet or runs into other text."""
    faults = []
    for sheet in {id(s): s for s in (*scene.panels(), *scene.live_sheets())}.values():
        # A line's box includes the space above and below its letters.
        inked = [
            (words, rect.inflate(-2, -0.4 * rect.height)) for words, rect in sheet.texts if words
        ]
        if not scene.screen.contains(sheet.rect):
            faults.append(f"a sheet at {sheet.rect} leaves the window")
        for n, (words, rect) in enumerate(inked):
            if not sheet.surface.get_rect().contains(rect):
                faults.append(f"{words!r} is clipped")
            faults += [
                f"{words!r} overlaps {other!r}" for other, box in inked[:n] if box.colliderect(rect)
            ]
    return faults
