"""Plays a side's reports one by one, so that a hull bar falls when the shot lands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pygame

from components.dice import Roll
from components.identity import Allegiance, Id, Name
from game.storage.settings import SPEEDS
from game.ui import preferences, sound
from game.ui.battle.event_animations import Animation, AnimationContext, animation_for
from game.ui.battle.event_sounds import EventSounds, sounds_for
from game.ui.map.camera import Camera
from game.ui.map.effects import Effect
from game.ui.map.piece_positions import Place, places
from game.ui.widgets.shapes import Point
from systems.attacks.gunnery import Attacked
from systems.core.events import Report, apply, shared_start
from systems.core.fleets import team_of
from systems.core.turn_order import ActivationBegan
from systems.core.view import View
from systems.rounds.activations import ActivationEnded, RoundBegan

_BANNER_SECONDS = 1.6
_STILL_AGE = 0.45  # with reduced motion, each effect is this one picture


class LogEntry(NamedTuple):
    report: int  # its place among the side's reports
    text: str
    team: int | None
    rolls: tuple[Roll, ...]
    alarming: bool
    aside: str
    gist: str
    group: int  # the report that began its activation, or else its own
    actor: tuple[str, int] | None  # the name and team of the ship whose activation it is in
    ships: tuple[Id, ...]
    attack: tuple[str, int] | None  # the target's name, and the harm done


class Playback:
    def __init__(self, opening: View, reports: Sequence[Report], muted: bool = False) -> None:
        """`reports` is the battle's own list, which grows as it is played."""
        self.view = self._opening = opening
        self._known = [*reports]
        self.log: list[LogEntry] = []
        self.effects: list[tuple[Effect, float]] = []  # each with its age in seconds
        self.banner: LogEntry | None = None
        self.played = 0
        self._activation: tuple[int, tuple[str, int]] | None = None
        self._reports = reports
        self.stop_at: int | None = None  # a replay's pause
        self._beat: Animation | None = None
        self._after = opening
        self._muted, self._cue = muted, EventSounds()
        self.action: list[Point] = []  # where the event that is being shown happens
        self._landed = False
        self._clock = self._banner_age = 0.0

    @property
    def caught_up(self) -> bool:
        return self._beat is None and self.played >= self._end

    @property
    def _end(self) -> int:
        return len(self._reports) if self.stop_at is None else self.stop_at

    @property
    def still(self) -> bool:
        return self.caught_up and not self.effects and self.banner is None

    def places(self) -> Mapping[Id, Place]:
        """Whatever an event moves glides there during its lead-up."""
        now = places(self.view)
        if self._beat is None or self._landed or preferences.current.reduced_motion:
            return now
        goals, share = places(self._after), self._clock / self._beat.lead
        return {e: at.towards(goals[e], share) if e in goals else at for e, at in now.items()}

    def update(self, seconds: float, speed: float) -> None:
        if speed == SPEEDS["instant"]:
            self.skip()
            return
        seconds *= speed
        self.effects = [(e, age + seconds) for e, age in self.effects if age + seconds < e.seconds]
        self._banner_age += seconds
        if self._banner_age > _BANNER_SECONDS:
            self.banner = None
        self._clock += seconds
        while not self.caught_up:
            beat = self._beat or self._begin()
            if not self._landed and self._clock >= beat.lead:
                self._land(self._after)
                self._show(beat.landing, self._cue.landing)
            if self._clock < beat.lead + beat.rest:
                return
            self._beat, self.action = None, []

    def _show(self, effects: Sequence[Effect], sounds: Sequence[str]) -> None:
        self.effects += [(effect, 0.0) for effect in effects]
        for name in () if self._muted else sounds:
            sound.play(name)

    def paint_effects(self, surface: pygame.Surface, camera: Camera) -> None:
        calm = preferences.current.reduced_motion
        for effect, age in self.effects:
            effect.paint(surface, camera, _STILL_AGE if calm else age / effect.seconds)

    def skip(self, up_to: int | None = None) -> None:
        """Shows the result at once."""
        self._beat, self.action = None, []
        while self.played < (self._end if up_to is None else up_to):
            self._land(apply(self.view, self._reports[self.played]))
        self.effects, self.banner = [], None

    def follow_undo(self) -> None:
        """An undo, by anyone, shortens the list of reports, and more may have come since."""
        known, reports = self._known, self._reports
        kept = shared_start(known, reports)
        if kept < min(len(known), self.played + bool(self._beat)):
            self.played, self._beat = min(self.played, kept), None
            self.view = self._opening.changed(
                c for it in reports[: self.played] for c in it.changes
            )
            self.log = [entry for entry in self.log if entry.report < self.played]
        known[kept:] = reports[kept:]

    def _begin(self) -> Animation:
        report = self._reports[self.played]
        self._after = apply(self.view, report)
        stage = AnimationContext(self.view, self._after)
        self._beat, self._cue = animation_for(report.event, stage), sounds_for(report.event)
        self.action = [at.point for it in report.event.involves() if (at := stage.place(it))]
        self._clock, self._landed = 0.0, False
        self._show(self._beat.opening, self._cue.opening)
        return self._beat

    def _land(self, after: View) -> None:
        before, report = self.view, self._reports[self.played]

        def name(entity: Id) -> str:
            return (after if after.has(entity, Name) else before).name(entity)

        event = report.event
        if isinstance(event, ActivationBegan):
            self._activation = self.played, (name(event.subject), team_of(after, event.subject))
        elif isinstance(event, ActivationEnded | RoundBegan):
            self._activation = None
        # With no dice to show what came of it, the fuller line is needed.
        if text := (not report.rolls and event.gist(name)) or event.tell(name):
            side = after.find(event.subject, Allegiance) or before.find(event.subject, Allegiance)
            group, actor = self._activation or (self.played, None)
            entry = LogEntry(
                self.played,
                text,
                side.team if side else None,
                report.rolls,
                event.alarming,
                event.aside(),
                event.gist(name),
                group,
                actor,
                event.involves(),
                (name(event.target), event.loss(before)) if isinstance(event, Attacked) else None,
            )
            self.log.append(entry)
            if event.alarming or isinstance(event, RoundBegan):
                self.banner, self._banner_age = entry, 0.0
        self.view, self._landed = after, True
        self.played += 1
