import pytest

from components.crew import Crew, Duty
from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from components.modules.parts import Condition
from components.posts import Posts
from game.ai.bot import decide
from game.ai.by_name import RANKS, bot_names, make_bot
from game.arena.bot_battle import fight, play_out
from game.catalog.books import BOOKS
from systems.attacks.firing import Fire
from systems.core.common_events import BotReason
from systems.core.turn_order import ActivationBegan
from systems.crew.posts import TakePost
from systems.power.modules.presets import UsePreset
from tests.ai.test_officer import activation, of_kind
from tests.support.battles import ScriptedBattle, design, duel, label
from tests.support.random_play import begin, opening

FAST = {"kind": "speedy", "space": 12}


def place_after(drill, bot):
    activation(drill, bot=bot)
    return drill.get("a", Position).hex


@pytest.mark.parametrize(
    ("bot", "target"), [("cadet", "near"), ("officer", "weak"), ("admiral", "weak")]
)
def test_only_a_cadet_shoots_the_nearest_when_another_is_nearly_out(bot, target):
    drill = ScriptedBattle(
        [("a", design(), (0, 2))], [("near", design(), (0, 0)), ("weak", design(), (1, -1))]
    )
    drill.set("weak", Hull, points=0).set("weak/engine", Condition, damage=9)
    drill.set("weak/cockpit", Condition, damage=9).move("a", (0, 1))
    assert of_kind(activation(drill, bot=bot), Fire)[0].target == target


def test_a_sniper_stays_further_off_than_a_brawler():
    sniper, brawler = (
        place_after(duel(design(engine=FAST), distance=4), f"officer:{manner}").distance(Hex(0, 0))
        for manner in ("sniper", "brawler")
    )
    assert sniper > brawler


@pytest.mark.parametrize("rank", RANKS)
def test_an_escorted_ship_makes_for_its_goal_and_not_for_the_enemy(rank):
    escort = {"kind": "escort", "ships": ["a"], "to": label((0, 8)), "within": 0}
    assert place_after(duel(distance=5, objectives=[escort]), rank).r > 5


@pytest.mark.parametrize("rank", ["officer", "admiral"])
def test_it_fires_on_the_marked_ship(rank):
    drill = ScriptedBattle(
        [("a", design(), (0, 2))],
        [("b", design(), (0, 0)), ("c", design(), (1, 0))],
        objectives=[{"kind": "destroy", "ships": ["c"]}],
    )
    assert of_kind(activation(drill, bot=rank), Fire)[0].target == "c"


@pytest.mark.parametrize("rank", RANKS)
def test_where_a_hidden_enemy_is_changes_no_order(rank):
    def orders(where):
        drill = ScriptedBattle([("a", design(), (0, 7))], [("b", design(), where)], fog=True)
        return activation(drill, bot=rank)

    assert orders((-6, -1)) == orders((6, -7))


@pytest.mark.parametrize("rulebook", BOOKS)
@pytest.mark.parametrize("rank", ["cadet", "admiral"])
def test_a_battle_is_the_same_every_time(rank, rulebook):
    first, second = (fight(opening(f"{rulebook}/duel"), [rank] * 2, 3) for _ in range(2))
    assert first.digest == second.digest


@pytest.mark.parametrize("rulebook", BOOKS)
def test_each_activation_gives_one_reason(rulebook):
    battle = begin(f"{rulebook}/duel", 2)
    play_out(battle, [make_bot(name, 2, side) for side, name in enumerate(("admiral", "cadet"))])
    marks = "".join(
        {ActivationBegan: "|", BotReason: "r"}.get(type(it.event), "") for it in battle.history
    )
    # The battle may end on a shot that comes before the move.
    assert {*marks.split("|")[1:-1]} == {"r"}


@pytest.mark.parametrize("name", bot_names())
def test_every_named_bot_gives_a_legal_order(name):
    drill = duel()
    assert drill.refusal(decide(make_bot(name, 0, 0), drill.view("a"), 0)) is None


def test_a_lone_survivor_cannot_run_back_and_forth_between_posts():
    drill = duel("void/standard", "void/standard")
    drill.edit(
        lambda table: [
            table.update(one, Duty, station=None) for one in table.get("a", Crew).members[1:]
        ]
    )
    helm, guns = drill.get("a", Posts).all[:2]
    drill.view("a")
    drill.edit(
        lambda table: [
            table.update(one, Duty, station=None, reposted=False)
            for one in table.get("a", Crew).members
        ]
    )
    drill.give(TakePost("a", "a/crew-1", guns))
    assert "already changed posts" in drill.refusal(TakePost("a", "a/crew-1", helm))


def test_a_bot_that_has_given_thirty_orders_stops_adjusting_its_ship():
    drill = duel()
    for preset in ["Attack", "Defend"] * 15:
        drill.give(UsePreset("a", preset))
    assert not of_kind(activation(drill, bot="turret"), UsePreset)


def test_an_officer_opens_alike_from_either_end_of_a_map():
    def opening_move(way):
        ours, theirs = (
            ("a", "modules/frigate", (4 * way, -2 * way)),
            ("b", design(), (-4 * way, 2 * way)),
        )
        q, r = place_after(ScriptedBattle([ours], [theirs], beacon=(0, 0)), "officer")
        return q * way, r * way

    assert opening_move(1) == opening_move(-1)
