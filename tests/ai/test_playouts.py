"""The rough rules that the admiral searches by agree with the real ones."""

import numpy as np
import pytest

from components.hexes import Hex
from components.hull import Hull
from components.map import Arc, Position
from components.modules.shields import Deflector
from components.posts import Posts, Stalled
from components.shields import ShieldPool
from components.solar.ship import Stance
from components.turns import Turn
from components.victory import Beacons
from components.void.ship import DisabledSystems, System
from game.ai.lookahead.heats import in_proportion, with_usual_luck
from game.ai.lookahead.playout_activations import Activations, activate
from game.ai.lookahead.playout_moves import URGENCIES, NextActivation, officers_tactics, play_on
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, POINT
from game.ai.lookahead.win_model import log_odds, strengths
from systems.objectives.beacons import winning_total
from systems.sensors.modules.cloaks import SwitchCloak
from tests.support import void
from tests.support.battles import BASICS, ScriptedBattle, design, duel, label
from tests.support.flotilla import crew, skirmish, vessel
from tests.support.modules import fitted
from tests.support.solar import clash, hands, starship

ROWS = 200


def act(state, ship, to, target=None, armed=True):
    ships, each = state.forces.ships, np.zeros(len(state.winner), np.int32)
    place, aim = state.forces.board.index[Hex(*to)], ships.index(target or ship)
    rows = np.arange(len(each))
    activate(
        state,
        Activations(
            rows, each + ships.index(ship), each + place, each + aim, each > 0, (each == 0) & armed
        ),
    )


def stamina(state, ship):
    return state.stamina[:, state.forces.ships.index(ship)] / POINT


@pytest.mark.parametrize("points", [(0, 0), (2, 0), (1, 3), (5, 4), (6, 6)])
def test_the_playouts_agree_with_the_rules_on_the_points_that_would_win(points):
    drill = duel(beacon=(0, 0), rules={"beacon_goal": 4, "beacon_lead": 2})
    view = drill.set("battle", Beacons, points=points).view("a")
    short = [winning_total(view, team) - points[team] for team in (0, 1)]
    assert Playouts.of(view).points_short[0].tolist() == short


def test_a_ship_that_comes_out_of_a_nebula_counts_at_a_beacon():
    drill = skirmish(distance=8, beacon=(0, 2), nebulae=[(0, 0)]).set("battle", Turn, round=2)
    state = Playouts.of(drill.view("a"))
    assert state.hidden.any()
    act(state, "b", (0, 1))
    state.end_round()
    assert state.points.tolist() == [[0, 1]]


@pytest.mark.parametrize(("damage", "score", "winner"), [(9, 0, -1), (10, 5, 0)])
def test_half_a_hull_settles_it_at_the_round_limit(damage, score, winner):
    state = Playouts.of(duel(round_limit=1).view("a"))
    state.stamina[0, state.forces.ships.index("b")] -= POINT * damage
    state.end_round()
    assert (state.score.tolist(), state.winner.tolist()) == ([[score, 0]], [winner])


@pytest.mark.parametrize(
    ("bay", "shields", "to", "may"),
    [(0, 0, 0, True), (0, 0, 1, False), (1, 0, 1, True), (1, 0, 2, False), (1, 1, 0, False)],
)
def test_void_boarders_need_the_same_hex_or_a_shuttle_and_no_shields(bay, shields, to, may):
    raider = void.starship(*["shuttle-bay"] * bay, crew=void.hands(*["hold"] * 5))
    drill = void.meeting(a=raider, distance=3).set("b", ShieldPool, points=shields)
    state = Playouts.of(drill.view("a"), ROWS)
    act(state, "a", (0, to))
    assert (stamina(state, "b") == 0).any() == may


@pytest.mark.parametrize(("shields", "to", "may"), [(0, 1, True), (1, 1, False), (0, 2, False)])
def test_boarders_need_to_be_alongside_a_ship_with_no_shields(shields, to, may):
    drill = skirmish(vessel(crew=crew(*["security"] * 6)), distance=3)
    state = Playouts.of(drill.set("b", ShieldPool, points=shields).view("a"), ROWS)
    act(state, "a", (0, to))
    assert (stamina(state, "b") == 0).any() == may


@pytest.mark.parametrize(("to", "chance"), [((0, 0), 192 / 256), ((0, -3), 80 / 256)])
def test_a_torpedo_in_flight_strikes_once_and_less_often_if_it_is_outrun(to, chance):
    drill = duel(design(weapons=["torpedo"]), distance=5).fire("a", "torpedo", "b", 20)
    state = Playouts.of(drill.view("b"), ROWS)
    for _ in range(2):
        act(state, "b", to)
    assert {*stamina(state, "b")} == {40, 40 - 9}  # hull and modules, less 2d8
    assert stamina(state, "b").mean() == pytest.approx(40 - 9 * chance, abs=0.5)


@pytest.mark.parametrize(("guns", "spares"), [(1, False), (3, True)])
def test_guns_that_a_target_does_not_need_fire_on_another(guns, spares):
    own = design(weapons=["blaster"] * guns)
    drill = ScriptedBattle([("a", own, (0, 1))], [("b", design(), (0, 0)), ("c", design(), (1, 0))])
    state = Playouts.of(drill.view("a"), ROWS)
    state.stamina[:, state.forces.ships.index("b")] = POINT
    act(state, "a", (0, 1), "b")
    assert (stamina(state, "c") < 40).any() == spares


@pytest.mark.parametrize("way", [1, -1])
def test_a_ship_that_has_slipped_away_is_thought_to_be_making_for_the_beacon(way):
    drill = duel(design(), fitted("cloak"), distance=5, beacon=(4 * way, 0)).end("a")
    state = Playouts.of(drill.give(SwitchCloak("b")).end("b").view("a"), ROWS)
    guesses = [state.forces.board.hexes[it] for it in state.place[:, state.forces.ships.index("b")]]
    assert np.mean([it.distance(Hex(4 * way, 0)) for it in guesses]) < 3.8


@pytest.mark.parametrize("launched", [False, True])
def test_drones_fire_from_the_bay_or_in_flight_though_their_ship_has_no_shot(launched):
    drill = duel(design(weapons=[], drones=["laser"] * 2), distance=6)
    if launched:
        drill.end("a", 1, 1)
    state = Playouts.of(drill.view("a"), ROWS)
    act(state, "a", (0, 7), armed=False)
    each = 11 / 20 * (4.5 - 1)  # a d20 against Maneuver 10, and a d8 less the shield
    assert stamina(state, "b").mean() == pytest.approx(40 - 2 * each, abs=0.1)
    assert stamina(state, "b").max() == 40  # as both may miss


@pytest.mark.parametrize(("radio", "rolls"), [([], 1), (["communications"], 2)])
def test_a_ship_that_may_yield_is_expected_to_take_less_beyond_its_hull(radio, rolls):
    drill = duel(design(modules=[*BASICS, *radio]), "modules/raider")
    holds = (26 / 36) ** rolls  # Morale 8 on 2d6
    assert stamina(Playouts.of(drill.view("a")), "b") == pytest.approx(12 + 20 * holds, abs=0.1)


@pytest.mark.parametrize(("left", "share"), [(21, 1), (20, 1), (10, 1 - 10 * 9 / 256)])
def test_a_modules_ship_fires_less_as_its_modules_are_hit(left, share):
    state = Playouts.of(duel().view("a"), ROWS)
    whole_ship = Playouts.of(duel().view("a"), ROWS)
    state.stamina[:, 0] = POINT * left
    for each in (state, whole_ship):
        act(each, "a", each.forces.board.hexes[each.place[0, 0]], "b")
    dealt, usual = (40 - stamina(it, "b").mean() for it in (state, whole_ship))
    assert dealt / usual == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize(("technicians", "gain"), [([], 0), (["technician"], 13 / 20 * 2.5)])
def test_a_solar_technician_adds_a_d4_to_each_hit_as_often_as_a_boost_passes(technicians, gain):
    drill = clash(starship(crew=hands("pilot", "gunner", *technicians)))
    boost = Playouts.of(drill.view("a")).forces.weapons.boost[0] / ONE
    assert boost == pytest.approx(1 + 200 / 256 * gain / 5.5, abs=0.01)


def test_a_gunner_who_has_fumbled_loses_one_activation_and_no_more():
    drill = clash(starship(crew=hands("pilot", "gunner")))
    sound = Playouts.of(drill.view("a"), ROWS)
    drill.edit(lambda table: table.put("a/laser", Stalled()))
    state = Playouts.of(drill.view("a"), ROWS)
    unhurt = stamina(state, "b").mean()
    act(state, "a", (0, 1), "b")
    assert stamina(state, "b").mean() == unhurt
    for each in (state, sound):
        act(each, "a", (0, 1), "b")
    assert stamina(state, "b").mean() == stamina(sound, "b").mean() < unhurt


def test_a_pilot_who_has_fumbled_stays_put_for_one_round_and_no_more():
    drill = clash(distance=10, beacon=(0, 0))
    drill.edit(lambda table: table.put(table.get("a", Posts).pilot, Stalled()))
    state = Playouts.of(drill.view("a"), ROWS)
    start = state.place[0, 0]
    play_on(state, 0)
    assert (state.place[:, 0] == start).all()
    play_on(state, 0)
    assert (state.place[:, 0] != start).mean() > 0.5


def test_a_hack_silences_void_guns_for_one_activation():
    drill = void.meeting().set("a", DisabledSystems, hacked=(System.REACTOR,))
    forces = Playouts.of(drill.view("a")).forces
    assert forces.next_fire.tolist() == [0, ONE]
    assert forces.weapons.firepower[0] == forces.weapons.firepower[1] > 0


@pytest.mark.parametrize(("away", "strikes"), [(0, 2), (1, 1), (2, 0)])
def test_a_storm_is_expected_to_spread_before_it_strikes_again(away, strikes):
    storm = {"kind": "storm", "at": [label((3, 0))], "begins": 1, "spreads": 3}
    state = Playouts.of(duel(marks={"hazards": [storm]}).view("a"), ROWS)
    state.place[:, 0] = state.forces.board.index[Hex(3, away)]
    state.end_round()
    state.end_round()
    assert stamina(state, "a").mean() == pytest.approx(40 - strikes * 3.5, abs=0.1)  # a d6
    assert (stamina(state, "a").std() > 1) == bool(strikes)


def test_a_ram_counts_only_where_it_would_finish_its_target():
    def wear(hull):
        drill = duel(*["solar/corsair"] * 2).set("b", Hull, points=hull)
        return Playouts.of(drill.view("a")).forces.weapons.wear[0, 1, 0] / POINT

    assert wear(10) == pytest.approx(12 / 20 * 10, abs=0.1)  # Maneuverability, and half its Hull
    assert wear(20) == pytest.approx((13 - 2) / 20 * 5.5, abs=0.1)  # the laser


@pytest.mark.parametrize(
    ("distance", "evading", "faces"),  # of a d20: 13, less 2 for Maneuverability 12, and so on
    [(2, False, 11), (5, False, 9), (8, False, 7), (9, False, 0), (2, True, 7), (8, True, 3)],
)
def test_a_ship_on_its_last_point_is_lost_as_often_as_a_shot_would_hit(distance, evading, faces):
    drill = clash(distance=distance).set("b", Hull, points=1).set("b", Stance, evading=evading)
    state = Playouts.of(drill.view("a"), ROWS)
    act(state, "a", drill.get("a", Position).hex, "b")
    assert (stamina(state, "b") == 0).mean() == pytest.approx(faces / 20, abs=0.015)


def laser(faces, criticals=1):
    """Twenty shots of a d8+1, to an admiral who counts a critical as 7 more."""
    return faces * 5.5 + criticals * 7


@pytest.mark.parametrize(("agility", "dashes"), [(12, False), (5, False), (12, True)])
def test_a_solar_ship_that_has_moved_evades_as_well_as_its_pilot_can_unless_it_dashed(
    agility, dashes
):
    drill = clash(starship(crew=hands("pilot", agility=agility))).set("a", Hull, points=1)
    state = Playouts.of(drill.view("a"), ROWS)
    act(state, "a", drill.get("a", Position).hex, armed=not dashes)
    act(state, "b", drill.get("b", Position).hex, "a")
    saved = agility / 20 * (1 - (laser(7) + laser(5)) / (laser(11) + laser(9)))  # at 2 and 3 AU
    tries = 2.25 * saved * (not dashes)
    share = 1 - tries * saved
    assert (stamina(state, "a") == 0).mean() == pytest.approx(share * 11 / 20, abs=0.01)


def test_a_shot_from_astern_is_worth_its_wider_criticals():
    forces = Playouts.of(clash().view("a")).forces
    ahead, astern = (forces.board.index[Hex(0, it)] for it in (1, -3))
    assert forces.weapons.present[0, 1, ahead] == ONE
    assert forces.weapons.present[0, 1, astern] / ONE == pytest.approx(
        laser(11, 2) / laser(11), abs=0.01
    )


@pytest.mark.parametrize("hull", [20, 3])
def test_a_hit_is_good_fortune_and_a_miss_is_bad_and_they_cancel_out(hull):
    drill = clash().set("b", Hull, points=hull)
    state = Playouts.of(drill.view("a"), 1024)
    act(state, "a", drill.get("a", Position).hex, "b")
    assert (state.fortune[stamina(state, "b") == hull] < 0).all()
    assert state.fortune[stamina(state, "b").argmin()] > 0
    assert abs(state.fortune.mean()) < state.fortune.std() / 50


def test_a_plan_gets_no_credit_for_its_luck():
    """The first is worth 100 and the second 110, and each point of fortune adds 2."""
    fortune = np.array([[30, 10, 20, -20], [-30, 10, -20, 0]])
    figures = [[100], [110]] + 2 * fortune
    assert figures.mean(axis=1).tolist() == [120, 90]
    assert with_usual_luck(figures, fortune).tolist() == [100, 110]


def test_a_draw_at_the_round_limit_is_even_whoever_was_stronger():
    state = Playouts.of(duel(round_limit=1).view("a"))
    state.stamina[0, state.forces.ships.index("b")] -= POINT * 9
    assert log_odds(state, strengths(state), 0) > 0
    state.end_round()
    assert log_odds(state, strengths(state), 0) == 0


def test_only_the_admirals_own_ships_go_by_its_tactics():
    state = Playouts.of(duel(distance=6).view("a"), ROWS)
    starts = state.place.copy()
    play_on(state, 0, officers_tactics("modules") | {"staying": 100_000})
    stayed = (state.place == starts).mean(axis=0)
    assert stayed[0] == 1
    assert stayed[1] < 0.5


@pytest.mark.parametrize(
    ("urgency", "first"), [("first_in_danger", "frail"), ("first_at_a_beacon", "holder")]
)
def test_a_playout_activates_the_ship_that_its_tactics_find_most_urgent(urgency, first):
    ours = [("a", design(), (2, 0)), ("frail", design(), (-2, 2)), ("holder", design(), (0, 4))]
    drill = ScriptedBattle(ours, [("b", design(), (0, 0))], beacon=(0, 4))
    state = Playouts.of(drill.set("frail", Hull, points=1).view("a"))
    weights = {it: np.array([ONE * (it == urgency)]) for it in URGENCIES}
    ready = (state.forces.team == 0)[:, None]
    (ship,) = NextActivation(state, np.arange(1)).next_ship(ready, weights)
    assert state.forces.ships[ship] == first


@pytest.mark.parametrize(("a_side", "playouts"), [(1, 150), (3, 100), (6, 30)])
def test_a_larger_battle_gets_fewer_playouts(a_side, playouts):
    """Two rounds of 6 ships are 12 × (6 + 3) work, of 12 ships 24 × (12 + 3), and at least 72."""
    rows = {"a": 2, "b": -2}
    teams = [[(f"{it}{n}", design(), (n - 3, rows[it])) for n in range(a_side)] for it in rows]
    forces = Playouts.of(ScriptedBattle(*teams).view("a0")).forces
    assert in_proportion(forces, ((8, 100),)) == ((8, playouts),)


def test_directed_shields_stop_fire_from_their_own_side_alone():
    drill = duel(design(weapons=["halberd"]), distance=1).set("b", Deflector, arc=Arc.FORE)
    forces = Playouts.of(drill.view("a")).forces
    ahead, astern = (forces.board.index[Hex(0, it)] for it in (1, -1))
    assert forces.weapons.present[0, 1, astern] == ONE
    assert forces.weapons.present[0, 1, ahead] == pytest.approx(ONE * (5 - 2) / 5, abs=1)  # 2d4


@pytest.mark.parametrize(("to", "seen"), [(3, False), (2, True)])
def test_in_fog_a_ship_is_found_and_fired_on_from_within_sight(to, seen):
    state = Playouts.of(clash(distance=7, fog=True).view("a"), ROWS)
    state.place[:, 1] = state.forces.board.index[Hex(0, -3)]
    act(state, "a", (0, to))  # it sees 5 AU
    assert (stamina(state, "b") < 20).all() == seen
    assert state.hidden.tolist() == [[not seen] * 2] * ROWS


def test_the_dice_of_a_search_cover_their_range_evenly():
    rolls = Playouts.of(duel().view("a"), 60).roll(2, 6)
    assert [np.bincount(it).tolist() for it in rolls.T] == [[10] * 6] * 2
    assert (rolls[:, 0] != rolls[:, 1]).any()


@pytest.mark.parametrize("first", [True, False])
def test_only_a_shot_from_a_hiding_place_gives_a_ship_away(first):
    drill = duel(distance=4, nebulae=[(0, 5)])
    state, each = Playouts.of(drill.view("a"), 1), np.zeros(1, np.int32)
    to = each + state.forces.board.index[Hex(0, 5)]
    activate(state, Activations(each, each, to, each + 1, (each == 0) & first, each == 0))
    assert state.hidden[0, 0] == first
