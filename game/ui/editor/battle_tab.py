"""The editor's first tab: the usual kinds of battle, and the fleets."""

from functools import partial

from game.ai.by_name import player_name
from game.catalog.designs import Design
from game.catalog.library import OWN, every_ship, fresh_seed
from game.catalog.maps import MOST_ROUNDS
from game.catalog.scenarios import MOST_SHIPS, MOST_SIDES, PLAYERS
from game.shipyard.battle_setup import AIMS, Recruit, Setup
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.editor.actions import POINTS, EditorActions
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, Item, button


def battle_tab(editor: EditorActions, page: Canvas, area: Box) -> None:
    _battle(editor, page, area)
    _fleets(editor, page, area.row(150, area.h - 150))


def _battle(editor: EditorActions, page: Canvas, area: Box) -> None:
    setup, content = editor.setup, editor.setup.content
    points, aim, rounds = area.row(22, theme.FIELD).columns(3, 12)
    seed, fresh, fog = area.row(96, theme.FIELD).columns(3, 12)
    for box, words in (
        (points, "Points a side"),
        (aim, "Objective"),
        (rounds, "Rounds"),
        (seed, "Map seed"),
    ):
        editor.caption(page, words, box.x, box.y - 13)
    editor.stepper(
        page, points, "Points", editor.points, POINTS, partial(setattr, editor, "points")
    )
    items = [
        Item(
            key.capitalize(),
            partial(editor.change, Setup.aiming, key),
            tip=Tip("Mission", about),
        )
        for key, about in AIMS.items()
    ]
    editor.chooser(page, aim, "Objective", (setup.aim or "as briefed").capitalize(), items)
    limit = partial(editor.change, Setup.setting, "round_limit")
    editor.stepper(page, rounds, "Rounds", content["round_limit"], range(1, MOST_ROUNDS + 1), limit)
    reading = "As briefed" * (editor.seed is None)
    editor.stepper(
        page, seed, "Map seed", editor.seed or 0, range(1_000_000), editor.remap, reading=reading
    )
    button(page, fresh, "New map", lambda: editor.remap(fresh_seed()), icon="dice")
    foggy, tip = setup.chart.fog, Tip("Fog", "Hides whatever lies beyond a team's sensors.")
    toggle = partial(editor.change, Setup.fogged, not foggy)
    button(
        page,
        fog,
        f"Fog: {'on' if foggy else 'off'}",
        toggle,
        icon="hidden",
        tip=tip,
        selected=foggy,
    )


def side_tabs(editor: EditorActions, page: Canvas, area: Box) -> None:
    sides, number = editor.sides, editor.side
    *tabs, more = area.top(theme.FIELD).columns(len(sides) + 1, 4)
    for n, (box, side) in enumerate(zip(tabs, sides, strict=True)):
        button(
            page,
            box,
            side["name"],
            partial(setattr, editor, "side", n),
            selected=n == number,
            name=f"side {n + 1}",
        )
    add = partial(editor.change, Setup.with_side) if len(sides) < MOST_SIDES else None
    button(page, more, "Add a side", add, style=theme.SMALL_STRONG)


def _fleets(editor: EditorActions, page: Canvas, area: Box) -> None:
    side_tabs(editor, page, area)
    sides, number = editor.sides, editor.side
    side, put = sides[number], partial(editor.change, Setup.setting, side=number)
    name, team, player, remove = area.row(50, theme.FIELD).columns(4, theme.SMALL_GAP)
    editor.entry(
        page,
        name,
        "Side name",
        side["name"],
        lambda text: put("name", text or side["name"]),
        most_letters=24,
    )
    teams = [
        Item(f"Team {t}", partial(editor.change, Setup.with_team, number, t))
        for t in range(1, MOST_SIDES + 1)
    ]
    editor.chooser(page, team, "Team", f"Team {side['team']}", teams)
    players = [Item(player_name(it), partial(put, "player", it)) for it in PLAYERS]
    editor.chooser(page, player, "Player", player_name(side["player"]), players)
    drop = partial(editor.change, Setup.without_side, number) if sides[2:] else None
    button(
        page,
        remove,
        "Remove side",
        drop,
        tip=Tip("Remove side", refusal=None if drop else "A battle needs two"),
    )
    room = area.row(100, area.h - 150)
    for box, place in editor.paged(page, room, f"ships of {number}", range(len(side["ships"])), 43):
        _ship(editor, page, box, (number, place))
    _recruiting(editor, page, area.foot(42))


def _ship(editor: EditorActions, page: Canvas, box: Box, recruit: Recruit) -> None:
    ship, held, number = editor.setup.ship(recruit), recruit == editor.chosen, recruit[1] + 1
    design, body = editor.setup.designs[ship["ship"]], box._replace(w=box.w - 84)
    page.plate(body, SELECTED if held else theme.RAISED, theme.ACCENT if held else None)
    page.image(
        ship_sprite(design.listing().silhouette, theme.ACCENT, page.px(36), 40),
        box.x + 24,
        box.centre_y,
    )
    facts = f"{design.total_cost} points · {ship['at']}"
    width = page.text(facts, body.right - 10, box.centre_y, theme.SMALL, theme.SECONDARY, "right")
    label = f"{ship['name']} ({design.name})" if "name" in ship else design.name
    page.text(label, box.x + 50, box.centre_y, theme.BODY, room=body.w - 70 - width)
    page.spot(f"ship {number}", body, partial(editor.hold, recruit))
    turn, remove = Box(body.right + 4, box.y, 80, box.h).columns(2, 4)
    tip = Tip("Turn", "Until it is turned, it faces the nearest enemy.")
    button(
        page,
        turn,
        "",
        partial(editor.turn, recruit),
        icon="turn",
        tip=tip,
        name=f"Turn {number}",
    )
    button(
        page,
        remove,
        "",
        partial(editor.change, Setup.without_ship, recruit),
        icon="close",
        name=f"Remove {number}",
    )


def _recruiting(editor: EditorActions, page: Canvas, row: Box) -> None:
    add, fill, total = row.columns(3, theme.GAP)
    full = len([*editor.setup.recruits()]) >= MOST_SHIPS
    items = [
        Item(
            it.name,
            None if full else partial(_enlist, editor, key, it),
            f"{'yours · ' * key.startswith(OWN)}{it.total_cost} points",
        )
        for key, it in every_ship(editor.rulebook, editor.own).items()
    ]
    editor.chooser(page, add, "Add a ship", "Add a ship", items)
    tip = Tip("Random fleet", "Replaces this side's ships with shipped ones, up to the points.")
    button(
        page,
        fill,
        "Random fleet",
        lambda: editor.change(Setup.filled, editor.side, editor.points, fresh_seed()),
        icon="dice",
        tip=tip,
    )
    used = editor.setup.points(editor.side)
    ink = theme.DAMAGE if used > editor.points else theme.TEXT
    page.text(
        f"{used} of {editor.points} points",
        total.right,
        total.centre_y,
        theme.STRONG,
        ink,
        "right",
    )


def _enlist(editor: EditorActions, reference: str, design: Design) -> None:
    editor.change(Setup.with_ship, editor.side, reference, design)
    editor.turn_to_end(f"ships of {editor.side}")
