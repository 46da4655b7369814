import pytest

from components.hull import Hull
from components.jumps import JumpPlot
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Condition
from components.power import Power
from components.turns import Turn
from components.victory import Fate
from game.battle.battle import Battle
from systems.criticals.modules import modules
from systems.movement.jumps import CancelJump
from systems.movement.modules.ftl_jumps import PlotJump
from systems.objectives.score import score
from systems.power.modules.allocation import SetPower
from systems.rounds.activations import Activate
from systems.sensors.modules.cloaks import SwitchCloak
from tests.support.battles import ScriptedBattle, design, duel
from tests.support.modules import damage, fate, fitted, sees

DRIVE = "ftl-drive", "navigation-computer"
WELL = "gravity-well-generator"
BLIND, EMERGENCY, SAFE = range(3)


def staged(enemy=None, ship=None, round_limit=15, **options):
    ours = [("a", ship or fitted(*DRIVE), (0, 4)), ("c", design(cost=90), (3, 4))]
    return ScriptedBattle(
        ours, [("b", enemy or design(), (0, 0))], round_limit=round_limit, **options
    )


def plot(drill, kind):
    return PlotJump("a", drill.get("battle", GadgetNumbers).plots[kind])


def plotted(kind, *designs, **options):
    drill = staged(*designs, **options)
    return drill.give(plot(drill, kind)).finish_round()


def jump(drill, *faces):
    script = list(faces)
    drill.battle = Battle(drill.battle.snapshot(), lambda sides: script.pop(0))
    drill.battle.submit(0, Activate("a"))
    assert not script
    return drill


def harm(drill):
    return {damage(drill, part) for part in modules(drill.world, "a")}


def test_the_three_plots_take_one_ten_and_a_hundred_rounds():
    assert [each.rounds for each in staged().get("battle", GadgetNumbers).plots] == [1, 10, 100]


@pytest.mark.parametrize(
    ("kind", "face", "hazard"),
    [(BLIND, face, face < 6) for face in range(2, 7)]
    + [(EMERGENCY, face, face == 1) for face in range(1, 7)],
)
def test_a_hazard_halves_the_hull_and_deals_five_to_every_module(kind, face, hazard):
    drill = jump(plotted(kind).set("a", JumpPlot, rounds=1), face)
    assert fate(drill, "a") is Fate.JUMPED
    assert (drill.get("a", Hull).points, harm(drill)) == ((10, {5}) if hazard else (20, {0}))
    assert score(drill.world, 1) == 5


def test_a_blind_jump_fails_on_a_one():
    drill = jump(plotted(BLIND), 1)
    assert (damage(drill, "a/engine"), damage(drill, "a/ftl-drive")) == (15, 15)
    assert (fate(drill, "a"), damage(drill, "a/navigation-computer")) == (Fate.OUT, 0)


def test_an_emergency_plot_finishes_as_the_tenth_later_activation_begins():
    drill = plotted(EMERGENCY)
    while drill.get("battle", Turn).round < 11:
        drill.finish_round()
    assert fate(drill, "a") is None
    assert fate(jump(drill, 2), "a") is Fate.JUMPED


def test_a_safe_plot_rolls_nothing():
    drill = staged().edit(lambda table: table.put("a", JumpPlot("Safe jump", 1)))
    assert fate(jump(drill), "a") is Fate.JUMPED


@pytest.mark.parametrize(("limit", "reason"), [(10, "The battle ends first"), (11, None)])
def test_a_plot_must_finish_within_the_battle(limit, reason):
    drill = staged(round_limit=limit)
    assert drill.refusal(plot(drill, EMERGENCY)) == reason


@pytest.mark.parametrize("module", DRIVE)
def test_it_takes_both_modules_and_keeps_their_power(module):
    drill = staged(ship=fitted(module))
    assert drill.refusal(plot(drill, BLIND)) == "It needs an FTL drive and a navigation computer"
    assert plotted(EMERGENCY).refusal(SetPower("a", f"a/{module}", 0))


def test_a_plot_cannot_be_made_up():
    assert staged().refusal(PlotJump("a", JumpPlot("Safe jump", 1))) == "There is no such plot"


def test_an_operator_who_finds_the_power_cannot_also_plot():
    drill = staged(ship=fitted(*DRIVE, crew=[{"station": "engine"}]))
    assert drill.refusal(plot(drill, BLIND)) is None
    drill.set("a/ftl-drive", Power, wanted=0)
    assert drill.refusal(plot(drill, BLIND)) == "Nobody is free to plot it"


@pytest.mark.parametrize(("planet", "faces"), [((0, 6), []), ((0, 7), [6])])
def test_no_jump_within_two_au_of_a_planet(planet, faces):
    assert bool(fate(jump(plotted(BLIND, planets=[planet]), *faces), "a")) is bool(faces)


def test_a_plot_waits_while_a_gravity_well_is_powered():
    drill = plotted(BLIND, fitted(WELL)).give(SetPower("b", f"b/{WELL}", 0)).finish_round()
    assert fate(drill, "a") is None
    assert fate(jump(drill, 6), "a") is Fate.JUMPED


def test_a_plot_does_not_advance_with_a_damaged_computer():
    drill = plotted(EMERGENCY).set("a/navigation-computer", Condition, damage=9)
    assert drill.view("a").get("a", JumpPlot).rounds == 10


def test_a_plot_can_be_cancelled():
    assert not plotted(EMERGENCY).give(CancelJump("a")).find("a", JumpPlot)


def test_a_ship_with_a_gravity_well_cannot_hide():
    drill = duel(target=fitted(WELL, "cloak"), distance=5, nebulae=[(0, 0)], fog=True)
    assert sees(drill, "b")
    assert drill.refusal(SwitchCloak("b")) == "It cannot hide"
    assert not sees(drill.give(SetPower("b", f"b/{WELL}", 0)), "b")


@pytest.mark.parametrize(("face", "outcome"), [(6, Fate.JUMPED), (1, Fate.OUT)])
def test_docked_craft_share_their_ships_fate(face, outcome):
    ship = fitted(*DRIVE, "docking-bay", "escape-pod", craft=["tug"], drones=["anti-missile"])
    assert fate(jump(plotted(BLIND, None, ship), face), "a/tug") is outcome
