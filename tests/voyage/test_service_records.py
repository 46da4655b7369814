import pytest

from components.crew import Crew, Health, Skills
from components.flotilla.departments import DepartmentMember, Skill
from components.hexes import ORIGIN
from components.identity import BATTLE, Aboard, Name
from components.solar.ship import Attributes
from components.voyage import Difficulty, VoyageTerms
from components.voyage_history import PastEvents, Talent
from systems.attacks.gunnery import Attacked
from systems.core.fleets import team_of
from systems.voyage.events import open_event, worded
from systems.voyage.score import voyage_score
from systems.voyage.service_records import at_post_or_any, record_of, the_dead
from tests.support.voyages import NEXT_DOOR, SHIP, ScriptedVoyage


def hits(number):
    return lambda ours, theirs: [Attacked(ours, "", "", theirs, True, 1, 0)] * number


def gunner(trip):
    return at_post_or_any(trip.table, Talent.GUNNER)


def test_hits_are_the_gunners_experience_and_misses_the_pilots_up_to_three_a_battle():
    def shots(ours, theirs):
        return [*hits(5)(ours, theirs), *[Attacked(theirs, "", "", ours, False, 0, 0)] * 2]

    trip = ScriptedVoyage("solar").fight(events=shots)
    records = [record_of(trip.table, trip.table.name(it)) for it in trip.table.people(SHIP)]
    assert [(it.experience, it.battles) for it in records] == [(2, 1), (3, 1), (0, 1)]


@pytest.mark.parametrize(
    ("rulebook", "kind", "field", "value"),
    [
        ("modules", Skills, "attack", 3),
        ("flotilla", DepartmentMember, "speciality", Skill.WEAPONS),
        ("void", Health, "maximum", 12),
        ("solar", Attributes, "agility", 14),
    ],
)
def test_eight_experience_brings_the_sources_advance_which_goes_into_battle(
    rulebook, kind, field, value
):
    trip = ScriptedVoyage(rulebook)
    for _ in range(2):
        trip.fight(events=hits(20))
    assert "advances" not in trip.log
    name = trip.table.name(gunner(trip.fight(events=hits(20))))
    assert f"{name}, after" in trip.log
    table, _ = trip.field()
    (one,) = (
        it
        for it, called in table.each(Name)
        if called.text == name and team_of(table, table.get(it, Aboard).ship) == 0
    )
    assert getattr(table.get(one, kind), field) == value


def test_the_dead_are_named_mourned_and_never_replaced_by_a_namesake():
    trip = ScriptedVoyage("solar", money=99).put(BATTLE, PastEvents()).fight()
    trip.fight(
        lambda table, there: table.update(table.get(there, Crew).members[0], Health, points=0)
    )
    assert "Dead: Kaylia (2 battles)" in trip.log
    event = open_event(trip.do("Replace Kaylia").do("Fly", where=NEXT_DOOR).table)
    assert worded(trip.table, event.title) == "A wake for Kaylia"
    assert [(it.name, it.grave) for it in the_dead(trip.table)] == [("Kaylia", ORIGIN)]


def test_the_score_of_a_win():
    """A ship of 23 points and one of 16, and half of the season gone."""
    trip = ScriptedVoyage("solar").wait(30 * 24).post(foes=("fighter",), last=True).do("The job")
    trip.go(NEXT_DOOR).do("Engage").fight()
    assert voyage_score(trip.table) == 1000 + 10 * 50 + 100 + 50 + 5 * 39
    assert voyage_score(trip.put(BATTLE, VoyageTerms(Difficulty.HARD)).table) == 1845 * 3 // 2
