import itertools
import operator
import tomllib
from pathlib import Path

import pytest

from components.hexes import ORIGIN
from components.hull import Hull
from components.identity import BATTLE
from components.voyage import JobKind, Logbook
from components.voyage_history import OpenEvent, PastEvents, ServiceRecord, ServiceRecords, Talent
from game.catalog.books import BOOKS
from game.catalog.files import validate
from game.voyage.catalog import event_content, voyage_catalog
from game.voyage.voyage import Voyage
from systems.voyage.data import VoyageEvent
from systems.voyage.event_effects import EFFECTS
from systems.voyage.events import answers, open_event, worded
from systems.voyage.service_records import record_of
from tests.support.voyages import BEYOND, NEXT_DOOR, NEXT_PORT, SHIP, ScriptedVoyage, ship


def events_of(rulebook):
    return voyage_catalog(rulebook).data.events


@pytest.mark.parametrize("rulebook", BOOKS)
def test_forty_can_be_met_and_every_sequel_has_a_way_in(rulebook):
    events = events_of(rulebook)
    outcomes = (
        it for event in events.values() for c in event.choices for it in (c.cost, c.good, c.bad)
    )
    assert sum(it.cue == "arrival" for it in events.values()) >= 40
    assert {it.later for it in outcomes} - {""} == {
        key for key, it in events.items() if it.cue == "later"
    }


def test_every_need_can_be_met_under_some_rulebook_by_something_that_exists():
    aids = {*Talent, ""}
    for rulebook in BOOKS:
        table = ScriptedVoyage(rulebook).table
        aids |= {*table.data.aids}
        named = {
            kind
            for kinds in (*table.data.aids.values(), *table.data.groups.values())
            for kind in kinds
        }
        named |= {*itertools.chain(*table.data.singles), *table.data.essentials}
        assert named <= {it.kind for it in table.builder.wares(table.file(SHIP))}
    assert {
        c.needs for book in BOOKS for it in events_of(book).values() for c in it.choices
    } <= aids


@pytest.mark.parametrize("rulebook", BOOKS)
def test_each_has_two_to_four_choices_and_a_way_out_for_a_fleet_with_nothing(rulebook):
    trip = ScriptedVoyage(rulebook, money=0)
    for key in events_of(rulebook):
        options = trip.meet(key).voyage.options
        assert 2 <= len(options) <= 4, key
        assert not all(map(trip.voyage.refusal, options)), key


def test_no_choice_that_needs_nothing_is_always_right():
    """At its worst, it would have to be no worse in any way than each other at its best."""
    catalog = voyage_catalog("void")
    worth = catalog.worth | dict.fromkeys(("fight", "rival_battle", "tribute"), -1)

    def results(choice):
        outcomes = (choice.good, choice.bad) if choice.test or choice.odds else (choice.good,)
        for outcome in outcomes:
            sizes = (
                (key, choice.cost.effects.get(key, 0) + outcome.effects.get(key, 0))
                for key in worth
            )
            yield [size * worth[key] for key, size in sizes], choice.cost.later or outcome.later

    def beats(one, other):
        pairs = itertools.product(results(one), results(other))
        return all(a[1] == b[1] and all(map(operator.ge, a[0], b[0])) for a, b in pairs)

    for key, event in catalog.data.events.items():
        plain = [it for it in event.choices if not it.needs]
        assert not any(all(beats(one, it) for it in plain if it is not one) for one in plain), key


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_result_of_every_choice_can_be_played_and_saved(rulebook):
    start = ScriptedVoyage(rulebook, money=500).voyage.saved()
    for key, event in events_of(rulebook).items():
        for choice, high in itertools.product(event.choices, (False, True)):
            if high and not (choice.test or choice.odds):
                continue
            voyage = Voyage(start, lambda sides, high=high: sides if high else 1)
            voyage.table.put(BATTLE, OpenEvent(key))
            label = worded(voyage.table, choice.label)
            for option in (it for it in voyage.options if it.label == label):
                option.resolve()
                assert "{" not in voyage.table.one(Logbook).lines[-1].text
                assert not voyage.table.has(BATTLE, OpenEvent)


def test_a_choice_shows_its_cost_and_both_results_and_does_just_that():
    """A lot is 7 Credits, the pilot has Agility 13, and a quarter of the hull is 5."""
    option = ScriptedVoyage("solar", money=50).meet("race").option("Enter")
    assert (option.price, option.odds) == (7, "Kaylia: Agility test 65%")
    assert option.about == (
        "If it works: Kaylia +3 experience, +35 Cr. If not: Crimson Nebula −5 hull."
    )
    won, lost = (ScriptedVoyage("solar", money=50).meet("race").do("Enter", it) for it in (13, 14))
    assert (won.money, won.get(Hull).points, record_of(won.table, "Kaylia").experience) == (
        78,
        20,
        3,
    )
    assert (lost.money, lost.get(Hull).points) == (43, 15)


def test_a_closed_choice_says_what_would_open_it():
    def option(**changes):
        trip = ScriptedVoyage("void", ship("void/standard", **changes))
        return trip.meet("caught").option("Go dark")

    assert option().obstacle == "It needs Cloaking Device or Cloak"
    assert (option(quirks=["cloaking-device"]).obstacle, option(subsystems=["cloak"]).odds) == (
        None,
        "Thanks to Cloak",
    )


def test_a_veteran_opens_a_choice():
    trip, label = ScriptedVoyage("solar", money=50), "Enter, and take the inside line"
    assert trip.meet("race").refusal(label) == "It needs a veteran pilot"
    trip.put(BATTLE, ServiceRecords((ServiceRecord("Kaylia", advances=(Talent.PILOT,)),)))
    assert trip.refusal(label) is None


def test_a_sequel_comes_at_the_first_arrival_after_three_steps_and_only_once():
    trip = ScriptedVoyage("solar")
    trip.put(BATTLE, PastEvents(tuple(it for it in trip.table.data.events if it != "auditor")))
    trip.meet("pay-chest").do("Keep it").do("Fly", where=NEXT_DOOR)
    assert not open_event(trip.table)
    assert open_event(trip.wait(3 * 40).do("Fly", where=ORIGIN).table).title == "The auditor"
    assert not open_event(trip.do("Pay it back").do("Fly", where=NEXT_DOOR).table)


def test_harm_from_an_event_never_takes_the_last_point_of_hull():
    trip = ScriptedVoyage("solar").set(Hull, points=3).meet("scrapyard").do("Sell him some plating")
    assert trip.get(Hull).points == 1


def test_charts_outlast_the_job_in_hand():
    trip = ScriptedVoyage("solar").post(JobKind.CARGO, NEXT_PORT).do("The job").go(NEXT_PORT)
    trip.meet("short-cut").do("Buy them")
    assert (trip.table.contract, trip.option("Fly", where=BEYOND).odds) == (None, "ambush 0%")


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_effect_is_one_that_the_rulebook_has(rulebook):
    table = ScriptedVoyage(rulebook).table
    known = {"experience", *EFFECTS, *(key for it in table.mechanics for key in it.effects)}
    choices = (it for event in table.data.events.values() for it in event.choices)
    assert {key for c in choices for it in (c.cost, c.good, c.bad) for key in it.effects} <= known


def test_the_example_in_the_docs_is_an_event():
    page = (Path(__file__).parents[2] / "docs/extending.md").read_text(encoding="utf-8")
    example = tomllib.loads("[toll-gate]" + page.partition("[toll-gate]")[2].partition("```")[0])
    event = validate(VoyageEvent, event_content(example["toll-gate"]), "the example")
    options = answers(ScriptedVoyage("void").table, event)
    assert [(it.label, it.price) for it in options] == [("Pay", 4), ("Run it", 0), ("Go dark", 0)]
