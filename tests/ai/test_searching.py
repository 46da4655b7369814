import pytest

from components.hexes import ORIGIN, Hex, disc
from game.ai.by_name import make_bot
from game.arena.bot_battle import fight, play_out
from game.catalog.deployment import deploy
from game.voyage.voyage import officers_orders
from tests.support.battles import design, scenario
from tests.support.random_play import begin

SILENT = design(weapons=[])
RING = [it for it in disc(ORIGIN, 2) if it.distance(ORIGIN) == 2]


def first_hit(bot, hunter, hider, **ground):
    fleets = [("a", "modules/corvette", hunter)], [("b", SILENT, hider)]
    contents = deploy(scenario(*fleets, round_limit=70, **ground))
    return fight(contents, [bot, "turret"], 1).first_hit_round


@pytest.mark.parametrize("bot", ["officer", "admiral"])
@pytest.mark.parametrize("corner", [(8, 0), (-8, 8), (0, -8)])
def test_a_ship_that_hides_in_a_far_nebula_is_found(bot, corner):
    assert first_hit(bot, (0, 0), corner, nebulae=[(0, 3), (0, -3), (8, 0), (-8, 8), (0, -8)])


@pytest.mark.parametrize("corner", [(8, 0), (-8, 8), (0, -8)])
def test_a_foggy_map_is_swept(corner):
    assert first_hit("officer", (0, 0), corner, fog=True)


@pytest.mark.parametrize("bot", ["officer", "admiral"])
def test_a_horseshoe_of_planets_is_left_by_its_mouth(bot):
    wall = [it for it in RING if it != Hex(0, 2)]
    assert first_hit(bot, (0, 0), (0, -5), planets=wall)


def test_officers_who_take_over_a_battle_share_no_memory_between_teams():
    left, own = begin("flotilla/ghost-hunt", 3), begin("flotilla/ghost-hunt", 3)
    officers_orders(left)
    play_out(own, [make_bot("officer", 3, side) for side in (0, 1)])
    assert left.orders == own.orders
