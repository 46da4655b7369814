"""The battle in hand: seating it, and its referee, its guests, its debrief and its replay."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from components.identity import Id
from game.ai.by_name import HUMAN, REMOTE, bot_names
from game.battle.record import Record
from game.catalog.library import fresh_seed, secret_seed
from game.lab.review import Mistake
from game.match.match import Match
from game.match.seating import Seating
from game.storage.disk import is_same
from game.ui.battle.pause_card import Detour, Exits
from game.ui.battle.reviewer import Reviewer
from game.ui.panels.notes import Note
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.debrief import DebriefScene
from game.ui.scenes.match_screens import MatchScreens
from game.ui.scenes.referee import RefereeScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.voyage_navigation import VoyageNavigation
from game.ui.widgets.canvas import Action
from game.ui.window import Window
from systems.core.state import Change
from systems.core.view import View

if TYPE_CHECKING:
    from game.ui.scenes.network_navigation import NetworkNavigation


class MatchNavigation(ABC):
    """The screens that a battle leads out to are left to `Navigation`."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.match: Seating | None = None
        self._network: NetworkNavigation | None = None
        self._reviewed: tuple[Seating, Reviewer] | None = None
        self.voyages = VoyageNavigation(window, self.seat, self.watch, self.put_away, self.menu)

    @abstractmethod
    def menu(self) -> None: ...

    @abstractmethod
    def settings(self, back: Action | None = None) -> None: ...

    @abstractmethod
    def hot_seat(self, others: str = HUMAN) -> None: ...

    @abstractmethod
    def _lab_on_position(self, view: View, ship: Id) -> None: ...

    @abstractmethod
    def _next_battle(self, match: Match) -> tuple[str, Action] | None: ...

    def put_away(self) -> None:
        """Finishes saving the battle in hand, and lets other windows open it."""
        self._hang_up()
        if self.match:
            self.match.close()
            self.match = None

    def _hang_up(self) -> None:
        if self._network:
            self._network.close()

    def _hold(self, match: Seating) -> None:
        if match is not self.match:
            self.put_away()
            self.match = match

    @property
    def network(self) -> "NetworkNavigation":
        """Its libraries are slow to load, so it waits until it is wanted."""
        from game.ui.scenes.network_navigation import NetworkExits, NetworkNavigation

        if self._network is None:
            choose = partial(self.hot_seat, REMOTE)
            exits = NetworkExits(self._hold, self._play_with_others, choose, self.menu)
            self._network = NetworkNavigation(self._window, exits)
        return self._network

    def _play_with_others(self, match: Seating, briefing: Note | None) -> None:
        conversation = self.network.conversation
        exits = self._exits(())._replace(conversation=conversation)
        if isinstance(match, Match):
            lobby = "Lobby", self.network.lobby
            exits = exits._replace(referee=self._take_the_referees_seat, invite=lobby)
        self._show_match(match, exits, briefing)

    @property
    def _scene(self) -> Scene:
        assert self._window.scene
        return self._window.scene

    def _take_the_referees_seat(self, briefing: Note | None = None) -> None:
        match = self.match
        assert isinstance(match, Match)
        referee, hosting = match.referee(), self._network and self._network.conversation

        def play_on() -> None:
            referee.hand_in()
            if hosting:
                hosting.paused = False
            (self._play_with_others if hosting else self._play)(match, briefing)

        if hosting:
            hosting.paused = True
        self._window.show(RefereeScene(referee, play_on))

    def _begin(
        self,
        contents: Sequence[Change],
        players: Sequence[str],
        briefing: Note,
        seed: int | None = None,
    ) -> None:
        self.put_away()
        usual = secret_seed() if REMOTE in players else fresh_seed()
        self._play(Match.begin(contents, players, usual if seed is None else seed), briefing)

    def resume(self, path: Path) -> None:
        """The battle in hand is put away only once the other has opened."""
        if isinstance(self.match, Match) and is_same(path, self.match.autosave.path):
            return
        match = Match.resume(path)
        self.put_away()
        self._play(match, None)

    def _play(self, match: Match, briefing: Note | None) -> None:
        if match.guests:
            self.match = match
            self.network.prepare(match, briefing, self.menu)
            return

        def rematch(players: Sequence[str]) -> None:
            again = briefing or Note(match.info.title, ((None, "A rematch, with new dice."),))
            self.put_away()
            self._play(match.rematch(players, fresh_seed()), again)

        swapped = *match.players[-1:], *match.players[:-1]
        onward = (
            ("Rematch", partial(rematch, match.players)),
            ("Swap sides", partial(rematch, swapped)),
        )
        self.seat(match, briefing, onward)

    def seat(
        self,
        match: Match,
        briefing: Note | None,
        onward: tuple[tuple[str, Action], ...],
        detour: Detour | None = None,
    ) -> None:
        def invite() -> None:
            self.network.prepare(match, None, partial(self._window.show, self._scene))

        self.match, exits = match, self._exits(onward)._replace(detour=detour)
        if detour is None:
            exits = exits._replace(
                next_battle=partial(self._next_battle, match),
                referee=self._take_the_referees_seat,
                invite=("Invite", invite),
            )
        self._show_match(match, exits, briefing)

    def _exits(self, onward: tuple[tuple[str, Action], ...]) -> Exits:
        return Exits(onward, self.menu, self._lab_on_position, self.settings)

    def _show_match(self, match: Seating, exits: Exits, briefing: Note | None) -> None:
        debrief = partial(self._debrief, match, exits)
        MatchScreens(self._window, match, exits._replace(debrief=debrief)).begin(briefing)

    def _debrief(self, match: Seating, exits: Exits) -> None:
        if self._reviewed is None or self._reviewed[0] is not match:
            self._reviewed = match, self._reviewer(match.record(), match.players)
        reviewer = self._reviewed[1]

        def watch(place: int) -> None:
            self._show_replay(reviewer, partial(self._window.show, self._scene), place)

        answers = [*filter(None, [exits.next_battle()]), *exits.onward, ("Main menu", self.menu)]
        back = partial(self._window.show, self._scene)
        self._window.show(DebriefScene(reviewer, match.people_team, answers, watch, back))

    def _reviewer(self, record: Record, players: Sequence[str]) -> Reviewer:
        def play_from(mistake: Mistake) -> None:
            seated = [it if it in (HUMAN, *bot_names()) else "officer" for it in players]
            advice = f"The admiral's choice: {mistake.gist}."
            note = Note(
                "Try again",
                ((None, "The position is as it was. The dice are new."), (None, advice)),
            )
            self._begin(record.position_at(mistake.swing.place), seated, note)
            if isinstance(self._scene, BattleScene):  # and not a hot-seat curtain
                self._scene.controller.choose(mistake.better.ship)

        in_a_voyage = self.voyages.voyage_save is not None
        return Reviewer(record, players, None if in_a_voyage else play_from)

    def watch(self, record: Record, back: Action) -> None:
        """A voyage's battle, in which the first side is the player's."""
        self._show_replay(self._reviewer(record, [HUMAN]), back)

    def _show_replay(self, reviewer: Reviewer, back: Action, place: int = 1) -> None:
        self.put_away()
        scene = ReplayScene(reviewer.record, back, self._lab_on_position, place, reviewer=reviewer)
        self._window.show(scene)
