"""Watching a recorded battle."""

from collections.abc import Callable
from functools import partial

import pygame

from components.identity import Id
from components.map import Position
from game.battle.record import Record
from game.lab.review import Mistake, Review
from game.storage.settings import SPEEDS
from game.ui import preferences, theme
from game.ui.battle.order_picker import OrderPicker
from game.ui.battle.playback import Playback
from game.ui.battle.replay_cursor import ReplayCursor
from game.ui.battle.reviewer import Reviewer
from game.ui.map import annotations
from game.ui.map.map_view import MapView
from game.ui.panels.chance_chart import chance_lines, numbered_mark, swing_words
from game.ui.panels.notes import mistake_card
from game.ui.scenes.battle_view import BattleViewScene
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, Menu, button, popup
from game.ui.widgets.shapes import badge
from systems.core.view import View

_EVERYTHING = "Everything"
_POLL_SECONDS = 0.03
_HINT_ROOM = 60


class ReplayScene(BattleViewScene):
    def __init__(
        self,
        record: Record,
        leave: Action,
        lab: Callable[[View, Id], None],
        place: int = 1,
        only: int | None = None,
        reviewer: Reviewer | None = None,
    ) -> None:
        """`only` is the one team whose view may be shown, of a battle that is not over."""
        self._record, self._leave, self._reviewer = record, leave, reviewer
        self._review = reviewer.result if reviewer else None
        self.cursor, self.all_seeing = ReplayCursor(record, only), only is None
        self._viewers = (None, *record.opening.setting.teams) if only is None else (only,)
        self.cursor.seek(place)
        super().__init__(self.playback.view, lab)
        self.picker = OrderPicker(self, None)
        self._track = pygame.Rect(0, 0, 1, 1)
        self._scrubbing = False
        if self._mistake is None:
            self.cursor.play_or_pause()

    @property
    def _mistake(self) -> Mistake | None:
        """The one that is about to be made, while the replay is paused."""
        mistakes = self._review.mistakes if self._review and not self.cursor.playing else ()
        return next((it for it in mistakes if it.swing.place == self.cursor.place), None)

    @property
    def pulse(self) -> float | None:
        return _POLL_SECONDS if self._reviewer and self._review is None else super().pulse

    def paint_over_pieces(self, surface: pygame.Surface) -> None:
        if mistake := self._mistake:
            annotations.mark_advice(surface, self.map.camera, self.view, mistake.better, "Better")
        super().paint_over_pieces(surface)

    def sign(self, corner: tuple[float, float]) -> Canvas | None:
        if not (self._reviewer and (mistake := self._mistake)):
            return None
        play_from = self._reviewer.play_from
        again = play_from and partial(play_from, mistake)

        def card(name: str, at: tuple[float, float]) -> Canvas:
            return self.sheets.get(
                name, mistake, partial(mistake_card, mistake, again, at, self.scale)
            )

        high = card("mistake", corner)
        low = card("mistake, lower", (corner[0], self._open_map.bottom - high.height - _HINT_ROOM))
        return min(high, low, key=partial(self._hides, mistake))

    def _hides(self, mistake: Mistake, card: Canvas) -> int:
        """How many hexes of the better activation the card is over."""
        camera, plan = self.map.camera, mistake.better
        ships = (self.view.find(it, Position) for it in (plan.ship, plan.target) if it)
        hexes = *plan.path, *(it.hex for it in ships if it)
        covered = card.rect.inflate(4 * camera.radius, 2 * camera.radius)  # for name plates
        return sum(covered.collidepoint(camera.to_screen(it.centre)) for it in hexes)

    @property
    def shown_ship(self) -> Id:
        mistake = None if self.picker.inspected else self._mistake
        known = mistake and self._is_own(mistake.better.ship)
        return mistake.better.ship if mistake and known else super().shown_ship

    @property
    def playback(self) -> Playback:
        return self.cursor.playback

    @property
    def surveying(self) -> bool:
        return True

    @property
    def restless(self) -> bool:
        return super().restless or self.map.restless or not (self.playback.still or self.modal)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._reviewer:
            self._reviewer.update()
            self._review = self._reviewer.result
        if self._scrubbing:
            self._seek_to_mouse()
        if self.modal:
            self.map.let_go()
        else:
            self.playback.update(seconds, SPEEDS[preferences.current.speed])
        self.watch(seconds)

    def handle(self, event: pygame.event.Event) -> None:
        super().handle(event)
        if event.type == pygame.MOUSEBUTTONUP and self._scrubbing:
            self._seek_to_mouse()
            self._scrubbing = False

    def show_menu(self) -> None:
        self._leave()

    def _scrub(self) -> None:
        self._scrubbing = True

    def _seek_to_mouse(self) -> None:
        share = (self.mouse[0] - self._track.x) / self._track.width
        self.cursor.seek(1 + round(share * (self.cursor.length - 1)))

    def _viewer(self, team: int | None) -> str:
        return _EVERYTHING if team is None else self._record.opening.setting.team_name(team)

    def _choose_viewer(self, anchor: tuple[int, int]) -> None:
        items = [Item(self._viewer(team), partial(self._watch_as, team)) for team in self._viewers]
        self.show(partial(popup, Menu("Whose view", items, anchor)))

    def _watch_as(self, team: int | None) -> None:
        place, playing = self.cursor.place, self.cursor.playing
        self.cursor, self.all_seeing = ReplayCursor(self._record, team), team is None
        self.cursor.seek(place)
        if playing:
            self.cursor.play_or_pause()
        self.picker.clear()
        camera, self.map = self.map.camera, MapView(self.view)
        self.map.camera = camera

    def bottom_bar(self, box: Box) -> Canvas:
        cursor = self.cursor
        return self.sheets.get(
            "transport",
            (cursor, cursor.place, cursor.playing, bool(self._review)),
            lambda: self._transport(self.blank(box)),
        )

    def _transport(self, bar: Canvas) -> Canvas:
        cursor = self.cursor
        bar.rule(0)
        controls = (
            ("step-back", "Step back", "", cursor.step_back, pygame.K_COMMA),
            (
                "pause" if cursor.playing else "play",
                "Pause" if cursor.playing else "Play",
                "",
                cursor.play_or_pause,
                pygame.K_SPACE,
            ),
            ("step", "Step", "", cursor.step, pygame.K_PERIOD),
        )
        for box, (icon, name, about, action, key) in zip(
            Box(theme.SMALL_PAD, 12, 171, 53).columns(3, theme.SMALL_GAP), controls, strict=True
        ):
            button(
                bar,
                box,
                "",
                action,
                icon=icon,
                tip=Tip(name, about),
                key=key,
                primary=key == pygame.K_SPACE,
                style=theme.FIGURE,
            )
        back = Box(bar.width - 132, 12, 120, 53)
        viewer = Box(back.x - 226, 12, 220, 53)
        anchor = bar.rect.x + bar.px(viewer.x), bar.rect.y
        choose, tip = (
            partial(self._choose_viewer, anchor),
            Tip("Whose view", "See only what one team could."),
        )
        button(
            bar,
            viewer,
            f"View: {self._viewer(cursor.team)}",
            choose,
            icon="sensors",
            tip=tip,
            key=pygame.K_v,
        )
        button(bar, back, "Back", self._leave, icon="back")
        self._timeline(bar, Box(212, 44 if self._review else 30, viewer.x - 242, 6))
        return bar

    def _timeline(self, bar: Canvas, track: Box) -> None:
        cursor = self.cursor

        def x_of(place: int) -> float:
            return track.x + track.w * (place - 1) / max(1, cursor.length - 1)

        bar.plate(track, theme.BORDER, radius=3)
        bar.plate(track._replace(w=max(6, x_of(cursor.place) - track.x)), theme.ACCENT, radius=3)
        labelled = -99.0
        for number, place in enumerate(cursor.rounds, 1):
            bar.block(Box(x_of(place), track.bottom + 3, 1, 6), theme.DISABLED)
            if x_of(place) - labelled > 34:
                labelled = x_of(place)
                bar.text(
                    f"R{number}", labelled, track.bottom + 17, theme.TINY, theme.SECONDARY, "centre"
                )
        bar.image(
            badge(0, bar.px(20), 0, theme.TEXT, theme.ACCENT), x_of(cursor.place), track.centre_y
        )
        self._track = track.pixels(self.scale).move(bar.rect.topleft)
        bar.spot("Timeline", Box(track.x - 12, 12, track.w + 24, 53), self._scrub)
        if review := self._review:
            self._chances(bar, review, x_of, track.row_at(5, track.y - 9))

    def _chances(
        self, bar: Canvas, review: Review, x_of: Callable[[int], float], area: Box
    ) -> None:
        ends = [*(it.place for it in review.swings), self.cursor.length]
        bar.block(area.row_at(area.centre_y, 1), theme.BORDER)
        chance_lines(bar, review, lambda done, it: (x_of(ends[done]), area.bottom - area.h * it))
        for number, mistake in enumerate(review.mistakes, 1):
            x, go = x_of(mistake.swing.place), partial(self.cursor.seek, mistake.swing.place)
            numbered_mark(bar, number, x, area.y + 12, theme.DAMAGE)
            tip = Tip(
                f"Mistake: {mistake.swing.ship}",
                swing_words(mistake.swing, self._record.opening.setting),
            )
            bar.spot(f"Mistake {number}", Box(x - 12, area.y, 24, 24), go, tip)
