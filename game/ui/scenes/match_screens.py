"""One match from its first scene to its last: who has the screen, and the hand-overs."""

from functools import partial

from game.match.seating import Seating
from game.ui.battle.pause_card import Exits
from game.ui.panels.notes import Note, recap
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.hand_over import HandOverScene
from game.ui.window import Window


class MatchScreens:
    def __init__(self, window: Window, match: Seating, exits: Exits) -> None:
        self._window, self.match = window, match
        self._exits = exits._replace(hand_over=self._hand_over)
        self._last: BattleScene | None = None
        self._briefing: Note | None = None
        self._briefed: set[int] = set()

    def begin(self, briefing: Note | None) -> None:
        """`briefing` is None for a battle that is being resumed."""
        self._briefing = briefing
        self._hand_over(self.match.next_person)

    def _hand_over(self, side: int) -> None:
        match, leaving = self.match, self._last.side if self._last else None
        if match.needs_curtain(side, leaving):
            team, sides = match.team_of(side), match.info.sides
            names = " and ".join(sides[person].name for person in match.people_of(team))
            self._window.show(
                HandOverScene(
                    names,
                    team,
                    lambda: match.autosave.problem,
                    partial(self._seat, side, False),
                    self._exits.menu,
                )
            )
        else:
            self._seat(side, True)

    def _seat(self, side: int, openly: bool) -> None:
        match, last, team = self.match, self._last, self.match.team_of(side)
        scene = self._last = BattleScene(match, side, self._exits)
        if last or not self._briefing or self._exits.conversation:
            scene.playback.skip()
            since = max(scene.controller.port.own_orders(), default=0)
            scene.note = recap([entry for entry in scene.playback.log if entry.report >= since])
        if self._briefing and team not in self._briefed:
            self._briefed.add(team)
            news = scene.note.lines if scene.note else ()
            first = not (last or self._exits.conversation)
            scene.held = first and bool(match.people) and match.acting_side not in match.people
            scene.note = self._briefing._replace(lines=self._briefing.lines + news)
        self._window.show(scene)
        scene.mouse = (-1, -1)  # or a preview under the resting pointer would cover the recap
        # Behind a curtain, even where the last player was looking is theirs alone.
        if last and openly and last.screen == scene.screen:
            scene.map.camera = last.map.camera
