"""Hosting and joining with no window."""

from collections.abc import Callable

from game.match.bot_seat import BotSeat
from game.network.guest import Guest
from game.network.host import Host
from game.network.invitations import NetworkError
from game.storage.battle_file import Seat
from systems.core.events import Report, shared_start

_IDLE_SECONDS = 1.0
_BUSY_SECONDS = 0.002


def serve(host: Host, report: Callable[[str], None]) -> None:
    """Until the battle is over and every guest has had the replay."""
    problem = None
    while not host.finished:
        before = host.roster
        host.attend(_BUSY_SECONDS if host.busy else _IDLE_SECONDS)
        for side, was, now in zip(
            host.match.info.sides, before.seats, host.roster.seats, strict=True
        ):
            if was.name != now.name:
                report(
                    f"{side.name}: {now.name} has come"
                    if now.name
                    else f"{side.name}: {was.name} has gone"
                )
        if host.match.autosave.problem not in (problem, None):
            report(f"Not saved: {host.match.autosave.problem}")
        problem = host.match.autosave.problem


def play_as_bot(guest: Guest, player: str, seed: int, report: Callable[[str], None]) -> None:
    """`seed` is for the bot's own choices. With a spectator's invitation it only waits."""
    bot, trouble, told = None, "", list[Report]()
    while not guest.outcome:
        guest.attend(
            0
            if guest.seated and guest.acting_side is not None and not guest.own_port.waiting
            else _IDLE_SECONDS
        )
        if guest.failure:
            raise NetworkError(guest.failure)
        if guest.trouble not in (trouble, ""):
            report(guest.trouble)
        trouble = guest.trouble
        if not guest.seated or guest.acting_side is None or (port := guest.own_port).waiting:
            continue
        # After another player's undo, what the bot was told no longer holds.
        if bot is None or shared_start(told, port.reports) < len(told):
            bot = BotSeat(port, bot.seat if bot else Seat(player), seed)
        told = [*port.reports]
        if decision := bot.think(seconds=None):
            bot.give(decision)
