"""Which screen leads to which, for battles between computers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.ai.by_name import REMOTE
from game.catalog.house_rules import HouseRules
from game.match.match import Match
from game.match.seating import Seating
from game.network.conversation import Conversation
from game.network.guest import Guest
from game.network.host import Host
from game.network.hosting_file import Hosting, hosting_for
from game.network.invitations import Invitation, with_port
from game.ui import preferences
from game.ui.panels.briefing import briefing_note
from game.ui.panels.notes import Note
from game.ui.scenes.join import JoinScene
from game.ui.scenes.lobby import HostSetupScene, LobbyScene
from game.ui.widgets.canvas import Action
from game.ui.window import Window


class NetworkExits(NamedTuple):
    hold: Callable[[Seating], None]  # makes it the battle in hand, and puts any other away
    play: Callable[[Seating, Note | None], None]
    choose_a_battle: Action
    menu: Action


def _guest_briefing(guest: Guest) -> Note | None:
    """One who has given orders gets a recap instead."""
    port = guest.own_port
    words = " ".join("".join(filter(str.isprintable, port.welcome.briefing)).split())
    return (
        None
        if port.own_orders() or not words
        else briefing_note(guest.info.title, HouseRules.in_play(port.view), words)
    )


class NetworkNavigation:
    def __init__(self, window: Window, exits: NetworkExits) -> None:
        self._window, self._exits = window, exits
        self.conversation: Conversation | None = None
        self._last_invitation: Invitation | None = None
        window.attend = self._attend

    def close(self) -> None:
        conversation, self.conversation = self.conversation, None
        if conversation:
            conversation.close()

    def _attend(self) -> bool:
        if (conversation := self.conversation) is None:
            return False
        conversation.attend()
        if isinstance(scene := self._window.scene, JoinScene) and isinstance(conversation, Guest):
            if conversation.failure:
                scene.progress, scene.problem = "", conversation.failure
                self.close()
            elif conversation.seated:
                self._exits.play(conversation, _guest_briefing(conversation))
        return conversation.busy

    def host_or_join(self) -> JoinScene:
        self._window.show(
            scene := JoinScene(self.join, self._exits.choose_a_battle, self._exits.menu)
        )
        scene.invitation = self._last_invitation
        return scene

    def join(self, invitation: Invitation) -> Guest:
        self._last_invitation = invitation
        self.host_or_join().progress = f"Calling {with_port(invitation.address, invitation.port)}…"
        guest = Guest(invitation, preferences.current.name, self._window.wake)
        self._exits.hold(guest)
        self.conversation = guest
        return guest

    def prepare(self, match: Match, briefing: Note | None, back: Action) -> None:
        """A battle that has had no guests is hosted as a copy, with secret dice."""
        hosting = hosting_for(match.autosave.path, None, None, None)
        hosting.briefing, current = briefing.lines[0][1] if briefing else hosting.briefing, match

        def start(players: Sequence[str]) -> None:
            nonlocal current
            if not current.guests:
                self._exits.hold(current := current.with_secret_dice(players))
            current.reseat(players)
            self.host(current, hosting, briefing)

        others = (n for n in reversed(range(len(match.players))) if n not in match.people[:1])
        friend = None if match.guests else next(others)
        players = [REMOTE if n == friend else it for n, it in enumerate(match.players)]
        scene = HostSetupScene(
            match.info,
            players,
            hosting,
            start,
            lambda: back() if current is match else self._exits.menu(),
        )
        self._window.show(scene)

    def host(self, match: Match, hosting: Hosting, briefing: Note | None = None) -> Host:
        self._exits.hold(match)
        if briefing is None and hosting.briefing and match.last_person is None:
            briefing = briefing_note(
                match.info.title, HouseRules.in_play(match.port(0).view), hosting.briefing
            )
        self.conversation = host = Host(match, hosting, self._window.wake)
        self.lobby(briefing)
        return host

    def lobby(self, briefing: Note | None = None) -> None:
        host = self.conversation
        assert isinstance(host, Host)
        self._window.show(LobbyScene(host, partial(self._exits.play, host.match, briefing)))
