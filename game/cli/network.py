"""`voidhelm host` and `join`. Their libraries are slow to load, so they are imported late."""

from pathlib import Path
from typing import Annotated

import typer

from components.turns import Turn
from game.ai.by_name import HUMAN, REMOTE, bot_names
from game.catalog.deployment import deploy
from game.catalog.library import fresh_seed, load_scenario, secret_seed
from game.cli.options import (
    AsJson,
    House,
    UsageError,
    complain,
    console,
    house_rules,
    parse_player,
    parse_players,
    print_json,
)
from game.cli.play import open_window
from game.lab.debrief import why_it_ended
from game.match.match import Match
from game.match.seating import Seating
from game.network.invitations import Invitation, checked_address, with_port

_PLAYERS = (HUMAN, REMOTE, *bot_names())


def _print_result(match: Seating, as_json: bool) -> None:
    if not (outcome := match.outcome):
        return
    final = [*match.record().steps()][-1][2]
    winner = None if outcome.winner is None else match.info.team_name(outcome.winner)
    if as_json:
        print_json({"winner": winner, "rounds": final.one(Turn).round})
    else:
        console().print(why_it_ended(final))


def _check(players: tuple[str, ...], window: bool) -> None:
    if REMOTE not in players:
        raise UsageError("--players: name at least one remote")
    if HUMAN in players and not window:
        raise UsageError("--players: with --no-window nobody can play here. Make each human remote")


def _from_save(file: Path, players: str | None, seed: int | None, window: bool) -> Match:
    """A battle that has had guests goes on as it was. Any other gets new dice."""
    saved = Match.resume(file)
    try:
        seated = parse_players(players, len(saved.players), _PLAYERS) if players else saved.players
        _check(seated, window)
        if saved.outcome and not saved.guests:
            raise UsageError(f"{file}: the battle is over")
    except UsageError:
        saved.close()
        raise
    if saved.guests:
        saved.reseat(seated)
        return saved
    saved.close()
    return saved.with_secret_dice(seated, seed)


def host(
    battle: Annotated[str, typer.Argument(help="A scenario's id or file, or a saved battle.")],
    players: Annotated[str | None, typer.Option(help="One a side: human, remote or a bot.")] = None,
    listen: Annotated[
        str | None, typer.Option(help="Default: this computer's home address.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="0 picks a free one.")] = None,
    address: Annotated[
        str | None, typer.Option(help="By which guests reach it, if that differs.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Default: a secret one.")] = None,
    house: House = None,
    no_window: Annotated[bool, typer.Option("--no-window", help="Only serve.")] = False,
    as_json: AsJson = False,
) -> None:
    """Host a battle, and print an invitation for each remote seat."""
    from game.network.host import Host
    from game.network.hosting_file import hosting_for
    from game.network.unattended import serve

    places = [it and checked_address(it) for it in (listen, address)]
    window = None if no_window else open_window()
    briefing = ""
    if battle.lower().endswith(".json"):
        if house:
            raise UsageError("--house: a saved battle keeps the rules that it began with")
        match = _from_save(Path(battle), players, seed, not no_window)
    else:
        scenario = load_scenario(battle, fresh_seed() if seed is None else seed)
        sides, briefing = len(scenario.plan.sides), scenario.plan.briefing
        usual = ",".join([REMOTE if no_window else HUMAN] + [REMOTE] * (sides - 1))
        _check(seated := parse_players(players or usual, sides, _PLAYERS), not no_window)
        ruled = scenario.under(house_rules(house, scenario.plan.rulebook))
        match = Match.begin(deploy(ruled), seated, secret_seed() if seed is None else seed)
    hosting = hosting_for(match.autosave.path, places[0], port, places[1])
    hosting.briefing = briefing or hosting.briefing
    if window:
        from game.ui.scenes.navigation import Navigation

        hosted = Navigation(window).network.host(match, hosting)
    else:
        hosted = Host(match, hosting)
    for side in match.guests:
        typer.echo(hosted.invitation(side).word, err=as_json)
    place = with_port(hosting.listen, hosting.port)
    complain(f"listening on {place}. To resume, host {match.autosave.path}")
    if window:
        window.run()
    else:
        try:
            serve(hosted, complain)
        finally:
            hosted.close(keep=not hosted.finished)
    _print_result(match, as_json)


def join(
    invitation: Annotated[str, typer.Argument(help="As the host sent it.")],
    bot: Annotated[str | None, typer.Option(help="Have this bot play, with no window.")] = None,
    as_json: AsJson = False,
) -> None:
    """Take a seat at a battle that another computer hosts."""
    from game.network.guest import Guest
    from game.network.unattended import play_as_bot

    invited = Invitation.read(invitation)
    if bot is None:
        from game.ui.scenes.navigation import Navigation

        window = open_window()
        guest = Navigation(window).network.join(invited)
        window.run()
    else:
        player, guest = parse_player(bot, bot_names(), "--bot"), Guest(invited, "Bot")
        try:
            play_as_bot(guest, player, fresh_seed(), complain)
        finally:
            guest.close()
    _print_result(guest, as_json)
