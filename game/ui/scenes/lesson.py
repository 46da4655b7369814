"""A lesson: a small battle, with one sentence at a time pointing at the thing meant."""

from collections.abc import Iterator
from functools import partial

import pygame

from components.map import Position
from game.ai.by_name import HUMAN
from game.catalog.deployment import deploy
from game.catalog.lessons import Lesson
from game.match.match import Match
from game.ui import preferences, sound, theme
from game.ui.battle.lesson_progress import LessonProgress
from game.ui.battle.pause_card import Exits
from game.ui.battle.player_controller import Options
from game.ui.map.lines import arrow
from game.ui.map.piece_positions import places
from game.ui.scenes.battle import BattleScene
from game.ui.widgets import shapes
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Dialog, button, dialog
from game.ui.widgets.shapes import Point
from systems.core.beacon_places import near_a_beacon
from systems.core.fleets import enemy_ships
from systems.movement.moves import routes
from systems.ordnance.flight import incoming
from systems.rounds.beacon_runs import runs

_CARD = 660


class LessonScene(BattleScene):
    def __init__(self, lesson: Lesson, exits: Exits, onward: Action | None) -> None:
        """The first of `exits.onward` starts it again, and `onward` starts the next lesson."""
        match = Match.begin(deploy(lesson.scenario()), (HUMAN, "turret"), lesson.seed, saved=False)
        super().__init__(match, 0, exits)
        self.progress, self._onward = LessonProgress(lesson, match.port(0)), onward

    def update(self, seconds: float) -> None:
        super().update(seconds)
        place = self.progress.place
        if self.playback.caught_up:
            hovering = self.preview.aim and self.pointer.piece
            self.progress.notice(
                *["hover"] * bool(hovering), *["overlay"] * bool(self.tools.overlay_kind)
            )
        if self.progress.place != place:
            sound.play("signal")
        done = preferences.current.lessons_done
        practised = not any(it.until for it in self.progress.lesson.steps[self.progress.place :])
        if practised and self.progress.lesson.id not in done:
            preferences.change(lessons_done=(*done, self.progress.lesson.id))

    def _show_result(self) -> None:
        self._result_shown = True

    def show_menu(self) -> None:
        answers = (
            ("Resume", self.dismiss, pygame.K_ESCAPE),
            ("Start again", self._exits.onward[0][1], None),
            ("All lessons", self._exits.menu, None),
        )
        self.show(
            partial(dialog, Dialog(self.progress.lesson.title, "A lesson is not saved.", answers))
        )

    def pointed_at(self) -> pygame.Rect | None:
        step, options = self.progress.step, self.picker.options
        if not (step and step.point and options) or self.modal:
            return None
        name = (
            "End activation"
            if self.progress.must_wait(options)
            else step.point[-1 if self.picker.armed else 0]
        )
        if point := self._on_map(name, options):
            side = round(1.5 * self.map.camera.radius)
            return pygame.Rect(0, 0, side, side).move_to(center=self.map.camera.to_screen(point))
        spots = (
            it.rect.move(sheet.rect.topleft)
            for sheet in self.panels()
            for it in sheet.spots
            if it.name == name
        )
        return next(spots, None)

    def _on_map(self, name: str, options: Options) -> Point | None:
        view, foes = options.view, enemy_ships(options.view, options.ship)
        pieces = {"ship": [options.ship], "enemy": foes, "torpedo": incoming(view, options.ship)}
        if name in pieces:
            return next((places(view)[piece].point for piece in pieces[name]), None)
        if name == "beacon":
            near = [at for at in routes(view, options.ship) if near_a_beacon(view, at)]
            return min(near, key=lambda at: options.routes[at].boost).centre if near else None
        if name == "run hex":  # the highest, which the lesson's card does not cover
            return min(
                (at.centre for at in runs(view, options.ship)), key=lambda it: it[1], default=None
            )
        if name not in ("near hex", "far hex") or not foes:
            return None
        goal = view.get(foes[0], Position).hex
        hexes = [
            at
            for at, route in routes(view, options.ship).items()
            if at != goal and bool(route.boost) == (name == "far hex")
        ]
        return min(hexes, key=goal.distance).centre if hexes else None

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        if rect := self.pointed_at():
            ring = rect.inflate(round(10 * self.scale), round(10 * self.scale))
            shapes.plate(
                surface,
                ring,
                None,
                theme.OBJECTIVE,
                round(10 * self.scale),
                max(2, round(3 * self.scale)),
            )
            if ring.right < self.map.camera.viewport.left + 10:
                tip, towards = pygame.Vector2(ring.midright), pygame.Vector2(1, 0)
            else:
                tip, towards = pygame.Vector2(ring.midtop), pygame.Vector2(0, -1)
                if ring.top < 120 * self.scale:
                    tip, towards = pygame.Vector2(ring.midleft), pygame.Vector2(-1, 0)
            ends = [tip + towards * reach * self.scale for reach in (52, 6)]
            arrow(
                surface, theme.OBJECTIVE, [(round(x), round(y)) for x, y in ends], 2 * self.scale, 0
            )

    def panels(self) -> Iterator[Canvas]:
        yield from super().panels()
        options = self.picker.options
        yield self.sheets.get(
            "coach",
            (self.progress.place, self.progress.step, options),
            partial(self._card, options),
        )

    def _card(self, options: Options | None) -> Canvas:
        progress, step, area = self.progress, self.progress.step, self._map_box
        left = area.right - theme.LOG_WIDTH - _CARD - 24  # clear of an overlay's legend
        card = Canvas(Box(left, area.bottom - 200, _CARD, 140), self.scale, theme.PANEL)
        count = f": {progress.place + 1} of {len(progress.lesson.steps)}" if step else ""
        card.text(f"{progress.lesson.title}{count}".upper(), 20, 22, theme.CAPTION, theme.OBJECTIVE)
        words = step.say if step else "That is the lesson. Play on here, or move on."
        card.paragraph(words, 20, 38, _CARD - 40, theme.LARGE, theme.TEXT, most_lines=2)
        if options and progress.must_wait(options):
            card.text(
                "Not just now: end the activation, or skip this.",
                20,
                112,
                theme.SMALL,
                theme.OBJECTIVE,
            )
        leave, onward = Box(_CARD - 330, 94, 310, 36).columns(2, theme.GAP)
        button(card, leave, "All lessons", self._exits.menu, style=theme.SMALL_STRONG)
        if step and step.until:
            button(card, onward, "Skip this step", progress.go_on, style=theme.SMALL_STRONG)
        else:
            label, action = (
                ("Next", progress.go_on)
                if step
                else ("Next lesson", self._onward)
                if self._onward
                else ("Finish", self._exits.menu)
            )
            button(
                card,
                onward,
                label,
                action,
                key=pygame.K_RETURN,
                show_key=True,
                primary=True,
                style=theme.SMALL_STRONG,
            )
        card.frame(140, theme.OBJECTIVE)
        return card
