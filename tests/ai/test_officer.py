from components.hexes import Hex
from components.hull import Hull
from components.map import Arc, Position
from components.modules.parts import Condition
from components.modules.shields import Deflector
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.arena.bot_battle import fight, play_out
from systems.attacks.firing import Attack, Fire
from systems.attacks.modules.aimed_shots import FireAimed
from systems.crew.modules.repairs import Repair, Trouble
from systems.movement.moves import Face, Move, Withdraw
from systems.power.modules.allocation import SetPower
from systems.power.modules.presets import UsePreset
from systems.rounds.activations import EndActivation
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.random_play import begin, opening


def activation(drill, ship="a", bot="officer"):
    """The bot's orders, with every attack missing."""
    orders = []
    while True:
        order = decide(make_bot(bot, 0, 0), drill.view(ship), drill.side_of(ship))
        if isinstance(order, EndActivation):
            return orders
        orders.append(order)
        drill.give(order, *[1] * isinstance(order, Attack))


def of_kind(orders, kind):
    return [order for order in orders if isinstance(order, kind)]


def test_it_puts_spare_power_into_its_guns_before_firing():
    orders = activation(duel(), bot="turret")
    assert orders[:2] == [UsePreset("a", "Attack"), Fire("a", "b", "a/blaster")]


def test_it_closes_to_halberd_range():
    assert of_kind(activation(duel(design(weapons=["halberd"]), distance=5)), Fire)


def test_it_keeps_a_halberd_at_a_distance():
    drill = duel(design(engine={"kind": "speedy", "space": 12}), design(weapons=["halberd"] * 3))
    activation(drill)
    assert drill.get("a", Position).hex.distance(Hex(0, 0)) > 3


def test_it_fires_on_the_weaker_of_two():
    drill = ScriptedBattle(
        [("a", design(), (0, 3))], [("b", design(), (0, 0)), ("c", design(), (1, 0))]
    )
    assert of_kind(activation(drill.set("c", Hull, points=3)), Fire)[0].target == "c"


def test_it_turns_its_flak_on_an_incoming_torpedo():
    drill = duel(design(weapons=["torpedo"]), design(weapons=["flak"])).fire(
        "a", "torpedo", "b", 20
    )
    assert Fire("b", "a/torpedo@1", "b/flak") in activation(drill, "b", "turret")


def test_it_aims_at_the_engine_of_an_open_ship():
    drill = duel(design(crew=[{"station": "blaster", "attack": 4}]), distance=1)
    assert of_kind(activation(drill.set("b", Hull, points=0)), FireAimed)[0].module == "b/engine"


def test_it_directs_its_shields_at_a_distant_enemy():
    drill = duel(distance=7)
    activation(drill, bot="turret")
    assert drill.get("a", Deflector).arc is Arc.FORE


def test_it_puts_out_a_fire():
    drill = duel().set("a/sensors", Condition, damage=6, burning=True)
    assert of_kind(activation(drill), Repair)[0].job.trouble is Trouble.FIRE


def test_it_goes_to_the_beacon():
    drill = duel(distance=8, beacon=(3, 4), planets=[(0, 1)]).finish_round()
    activation(drill)
    assert drill.get("a", Position).hex.distance(Hex(3, 4)) <= 1


def test_it_finds_a_ship_in_a_nebula():
    drill = duel(distance=7, nebulae=[(0, 0)])
    assert any(of_kind(activation(drill.finish_round()), Fire) for _ in range(6))


def test_it_beats_random_from_either_side():
    fleet = opening("modules/fleet")
    assert fight(fleet, ["officer", "random"], 1).winning_sides == (0,)
    assert fight(fleet, ["random", "officer"], 1).winning_sides == (1,)


def test_the_baselines_keep_to_their_limits():
    battle = begin("modules/fleet", 2)
    play_out(battle, [make_bot("turret", 2, 0), make_bot("random", 2, 1)])
    given = [{type(order) for side, order in battle.orders if side == n} for n in (0, 1)]
    assert Fire in given[0]
    assert not given[0] & {Move, Face}
    assert Move in given[1]
    assert not given[1] & {SetPower, UsePreset, Withdraw}
