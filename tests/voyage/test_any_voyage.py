import itertools
import json
import lzma
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.identity import BATTLE
from components.victory import Fate, Lost
from components.voyages import Career, Errand, Place, Prize, Purse, Spoils
from game.catalog.books import BOOKS
from game.storage.disk import StorageError
from game.storage.shelves import InUseError, Shelf, newest_first
from game.storage.voyage_file import read_voyage, write_voyage
from game.voyage.charter import charter
from game.voyage.keeping import Keeping
from game.voyage.purser import choose, fight_it_out, sail
from game.voyage.voyage import RefusedError, Voyage
from systems.voyage.cruise import Counter, Purpose
from tests.playing import random_orders
from tests.voyaging import NEXT_DOOR, Trip


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_bot_plays_a_voyage_to_its_end_and_the_same_way_twice(rulebook):
    assert sail(rulebook, 5) == sail(rulebook, 5)


@pytest.mark.parametrize("rulebook", BOOKS)
@given(seed=st.integers(0, 999_999))
def test_random_choices_leave_a_legal_one_and_survive_saving(rulebook, seed):
    voyage, chaos = Voyage.begin(rulebook, seed), random.Random(seed)
    voyage.cruise.earn(90)
    for _ in range(30):
        if voyage.ending:
            break
        if voyage.encounter:
            fight_it_out(voyage)
            continue
        legal = [it for it in voyage.deals if not voyage.refusal(it)]
        counter = chaos.choice(sorted({it.counter for it in legal}))
        voyage.strike(chaos.choice([it for it in legal if it.counter is counter]))
        assert voyage.cruise.money >= 0
    (keeping := Keeping(voyage)).save()
    keeping.close()
    assert read_voyage(keeping.path) == voyage.saved()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_nothing_that_a_port_sells_can_be_sold_back_at_a_profit(rulebook):
    start = Voyage.begin(rulebook, 2)
    start.cruise.put(BATTLE, Purse(5000))
    for n, deal in enumerate(start.deals):
        if deal.price > 0 and deal.ship == "ship-1" and not start.refusal(deal):
            (voyage := Voyage(start.saved())).strike(voyage.deals[n])
            before = {it.label for it in start.deals if it.price < 0}
            sales = [it for it in voyage.deals if it.price < 0 and it.label not in before]
            assert all(-it.price < deal.price for it in sales), deal.label


@pytest.mark.parametrize("rulebook", BOOKS)
def test_no_journey_between_ports_is_free_of_risk(rulebook):
    """Even with a job's enemy keeping one hex of it clear of ambushes."""
    trip = Trip(rulebook).post(foes=("freighter",)).do("The job")
    ports = [it.hex for it in trip.cruise.sites.values() if it.place is Place.PORT]
    for port in ports:
        journeys = [it for it in trip.go(port).voyage.deals if it.purpose is Purpose.TRAVEL]
        assert max(it.chance for it in journeys if it.where in ports) < 1


def test_a_belt_that_a_job_keeps_clear_of_ambushes_cannot_be_mined():
    trip = Trip("flotilla").post(foes=("brawler",)).do("The job").go(NEXT_DOOR, place=Place.BELT)
    assert trip.refusal("Mine ore") == "Not with the enemy here"


@pytest.mark.parametrize("rulebook", BOOKS)
def test_any_enemy_can_be_sold_and_most_can_join_the_fleet_and_fight(rulebook):
    joined = 0
    for design in charter(rulebook).foes.values():
        prize = Prize("Prize", json.dumps(design.content()), 10)
        trip = Trip(rulebook, money=999).put(BATTLE, Spoils(prizes=(prize,)))
        assert trip.deal("Sell Prize").price < 0
        if not trip.refusal("Commission Prize"):
            assert trip.do("Commission Prize").voyage.deals
            assert "Prize" in map(trip.fight().cruise.name, trip.cruise.ships)
            joined += 1
    assert joined >= 2


def test_a_refused_deal_says_why_and_changes_nothing():
    trip = Trip("solar", money=0)
    before, deal = (
        trip.voyage.saved(),
        next(it for it in trip.voyage.deals if it.price > 0 and not it.obstacle),
    )
    with pytest.raises(RefusedError, match="short"):
        trip.voyage.strike(deal)
    assert trip.voyage.saved() == before


def engaged(**job):
    return (
        Trip("solar", money=0)
        .post(foes=("fighter",), **job)
        .do("The job")
        .go(NEXT_DOOR)
        .do("Engage")
    )


def test_a_retreat_keeps_the_ship_and_loses_the_pay():
    trip = engaged().fight(lambda table, it: table.put(it, Lost(Fate.WITHDRAWN, "")), won=False)
    assert (len(trip.cruise.ships), trip.money, trip.get(Career, BATTLE).failed) == (2, 0, 1)


def test_a_ship_that_is_out_is_gone_and_the_last_contract_wins():
    trip = engaged(last=True).fight(lambda table, it: table.put(it, Lost(Fate.OUT, "it explodes")))
    assert (trip.cruise.ships, trip.money, trip.voyage.ending.won) == (("ship-2",), 20, True)


def test_four_failures_or_the_end_of_the_season_lose():
    trip = Trip("solar").set(Career, BATTLE, failed=3).post(Errand.CARGO).do("The job")
    assert not trip.do("Give up the job").voyage.ending.won
    assert not Trip("solar").wait(60 * 24).do("Fly", where=NEXT_DOOR).voyage.ending.won


def played_on(voyage, steps):
    for _ in itertools.takewhile(lambda _: not voyage.ending, range(steps)):
        fight_it_out(voyage) if voyage.encounter else voyage.strike(choose(voyage))
    return voyage


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_resumed_voyage_goes_on_as_it_would_have(rulebook):
    (keeping := Keeping(played_on(Voyage.begin(rulebook, 5), 3))).save()
    keeping.close()
    resumed = Keeping.reopen(keeping.path).voyage
    assert played_on(resumed, 6).saved() == played_on(keeping.voyage, 6).saved()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_released_voyage_still_opens_and_plays_on(rulebook, tmp_path):
    """The samples are never made again. If one fails, the change needs a migration."""
    sample = Path(__file__).parent.parent / f"storage/samples/voyages/v1-{rulebook}.json.xz"
    (path := tmp_path / "sample.json").write_bytes(lzma.decompress(sample.read_bytes()))
    voyage = Keeping.reopen(path).voyage
    assert (
        voyage.cruise.money == {"modules": 284, "flotilla": 105, "void": 37, "solar": 122}[rulebook]
    )
    assert played_on(voyage, 8).saved() != read_voyage(path)


def test_a_voyage_is_open_in_one_window_at_a_time():
    (keeping := Keeping(Voyage.begin("void", 1))).save()
    with pytest.raises(InUseError):
        Keeping.reopen(keeping.path)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda raw: raw[:-200], "damaged or cut short"),
        (lambda raw: raw.replace(b'"money":8', b'"money":9'), "checksum"),
        (lambda raw: raw.replace(b'"version":', b'"version":9', 1), "newer Voidhelm"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(spoil, words):
    (keeping := Keeping(Voyage.begin("void", 1))).save()
    keeping.close()
    keeping.path.write_bytes(spoilt := spoil(keeping.path.read_bytes()))
    with pytest.raises(StorageError, match=words):
        Keeping.reopen(keeping.path)
    assert keeping.path.read_bytes() == spoilt


def test_play_goes_on_when_the_folder_cannot_be_written(home):
    home.mkdir()
    Shelf.VOYAGES.folder.write_text("in the way")
    keeping = Keeping(Voyage.begin("void", 1))
    keeping.strike(next(it for it in keeping.voyage.deals if it.counter is Counter.JOBS))
    assert keeping.problem
    Shelf.VOYAGES.folder.unlink()
    keeping.close()
    assert Keeping.reopen(*newest_first(Shelf.VOYAGES)).voyage.cruise.contract


def test_the_command_reports_the_bots_voyages(voidhelm):
    result = voidhelm("voyage --auto --games 2 --rules Solar --json").json
    assert result["games"] == sum(result["endings"].values()) == 2
    assert "did you mean" in voidhelm("voyage --auto --rules viod").complaint.lower()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_stripping_a_prize_pays_no_more_than_commissioning_it_cost(rulebook):
    for design in charter(rulebook).foes.values():
        prize = Prize("Prize", json.dumps(design.content()), design.cost)
        trip = Trip(rulebook, money=999).put(BATTLE, Spoils(prizes=(prize,)))
        if not trip.refusal("Commission Prize"):
            newest = trip.do("Commission Prize").cruise.ships[-1]
            sales = [it for it in trip.voyage.deals if it.ship == newest and it.price < 0]
            assert trip.money - sum(it.price for it in sales) <= 999, design.name


def test_a_choice_that_would_lose_the_voyage_says_so():
    def peril(failed):
        trip = Trip("solar").set(Career, BATTLE, failed=failed).post(Errand.CARGO).do("The job")
        return trip.voyage.peril(trip.deal("Give up the job"))

    assert peril(3).startswith("This loses the voyage")
    assert not peril(2)


def test_a_voyage_from_elsewhere_is_saved_as_soon_as_it_is_opened(tmp_path):
    write_voyage(file := tmp_path / "sent.json", Voyage.begin("void", 1).saved())
    Keeping.reopen(file).close()
    assert [read_voyage(it) for it in newest_first(Shelf.VOYAGES)] == [read_voyage(file)]


def test_a_renamed_voyage_keeps_its_battle():
    (keeping := Keeping(Voyage(engaged().voyage.saved()))).save()
    battle, seats = keeping.battle()
    battle.submit(*next(random_orders(battle, 1)))
    (autosave := keeping.autosave()).save(seats)
    autosave.close()
    keeping.close()
    renamed = keeping.path.rename(keeping.path.with_name("my best run.json"))
    assert Keeping.reopen(renamed).battle()[0].orders == battle.orders != []


def test_a_finished_voyage_leaves_a_logbook_of_the_same_name_alone():
    for money in (100, 200):
        (voyage := Voyage.begin("void", 1)).cruise.earn(money)
        keeping = Keeping(voyage, (Shelf.VOYAGES.folder / "mine.json", None))
        keeping.strike(next(it for it in voyage.deals if it.label == "Clear the debt"))
    assert len({Voyage(read_voyage(it)).cruise.money for it in newest_first(Shelf.LOGBOOKS)}) == 2
