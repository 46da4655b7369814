import itertools
import lzma
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.identity import BATTLE
from components.victory import Fate, Lost
from components.voyage import Difficulty, JobKind, JobRecord, Loot, Prize, Purse, SiteKind
from game.catalog.books import BOOKS
from game.catalog.ship_files import ship_file
from game.storage.disk import StorageError
from game.storage.folders import Folder, InUseError, newest_first
from game.storage.voyage_file import read_voyage, write_voyage
from game.voyage.captain_bot import choose, fight_it_out, play_voyage, sail_on
from game.voyage.catalog import voyage_catalog
from game.voyage.saving import VoyageSave
from game.voyage.voyage import RefusedError, Voyage
from systems.voyage.options import PortTab, Purpose
from tests.support.random_play import random_orders
from tests.support.voyages import NEXT_DOOR, ScriptedVoyage


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_bot_plays_a_voyage_to_its_end_and_the_same_way_twice(rulebook):
    assert play_voyage(rulebook, 5) == play_voyage(rulebook, 5)


@pytest.mark.parametrize("rulebook", BOOKS)
@given(seed=st.integers(0, 999_999))
def test_random_choices_leave_a_legal_one_and_survive_saving(rulebook, seed):
    voyage, chaos = Voyage.begin(rulebook, seed), random.Random(seed)
    voyage.table.earn(90)
    for _ in range(30):
        if voyage.ending:
            break
        if voyage.encounter:
            fight_it_out(voyage)
            continue
        legal = [it for it in voyage.options if not voyage.refusal(it)]
        tab = chaos.choice(sorted({it.tab for it in legal}))
        voyage.take(chaos.choice([it for it in legal if it.tab is tab]))
        assert voyage.table.money >= 0
    (voyage_save := VoyageSave(voyage)).save()
    voyage_save.close()
    assert read_voyage(voyage_save.path) == voyage.saved()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_nothing_that_a_port_sells_can_be_sold_back_at_a_profit(rulebook):
    start = Voyage.begin(rulebook, 2)
    start.table.put(BATTLE, Purse(5000))
    for n, option in enumerate(start.options):
        if option.price > 0 and option.ship == "ship-1" and not start.refusal(option):
            (voyage := Voyage(start.saved())).take(voyage.options[n])
            before = {it.label for it in start.options if it.price < 0}
            sales = [it for it in voyage.options if it.price < 0 and it.label not in before]
            assert all(-it.price < option.price for it in sales), option.label


@pytest.mark.parametrize("rulebook", BOOKS)
def test_no_journey_between_ports_is_free_of_risk(rulebook):
    """Even with a job's enemy keeping one hex of it clear of ambushes."""
    trip = ScriptedVoyage(rulebook).post(foes=("freighter",)).do("The job")
    ports = [it.hex for it in trip.table.sites.values() if it.place is SiteKind.PORT]
    for port in ports:
        journeys = [it for it in trip.go(port).voyage.options if it.purpose is Purpose.TRAVEL]
        assert max(it.chance for it in journeys if it.where in ports) < 1


def test_a_belt_that_a_job_keeps_clear_of_ambushes_cannot_be_mined():
    trip = (
        ScriptedVoyage("flotilla")
        .post(foes=("brawler",))
        .do("The job")
        .go(NEXT_DOOR, place=SiteKind.BELT)
    )
    assert trip.refusal("Mine ore") == "Not with the enemy here"


@pytest.mark.parametrize("rulebook", BOOKS)
def test_any_enemy_can_be_sold_and_most_can_join_the_fleet_and_fight(rulebook):
    joined = 0
    for design in voyage_catalog(rulebook).foes.values():
        prize = Prize("Prize", ship_file(design.content()), 10)
        trip = ScriptedVoyage(rulebook, money=999).put(BATTLE, Loot(prizes=(prize,)))
        assert trip.option("Sell Prize").price < 0
        if not trip.refusal("Commission Prize"):
            assert trip.do("Commission Prize").voyage.options
            assert "Prize" in map(trip.fight().table.name, trip.table.ships)
            joined += 1
    assert joined >= 2


def test_a_refused_deal_says_why_and_changes_nothing():
    trip = ScriptedVoyage("solar", money=0)
    before, option = (
        trip.voyage.saved(),
        next(it for it in trip.voyage.options if it.price > 0 and not it.obstacle),
    )
    with pytest.raises(RefusedError, match="short"):
        trip.voyage.take(option)
    assert trip.voyage.saved() == before


def engaged(**job):
    return (
        ScriptedVoyage("solar", money=0)
        .post(foes=("fighter",), **job)
        .do("The job")
        .go(NEXT_DOOR)
        .do("Engage")
    )


def test_a_retreat_keeps_the_ship_and_loses_the_pay():
    trip = engaged().fight(lambda table, it: table.put(it, Lost(Fate.WITHDRAWN, "")), won=False)
    assert (len(trip.table.ships), trip.money, trip.get(JobRecord, BATTLE).failed) == (2, 0, 1)


def test_a_ship_that_is_out_is_gone_and_the_last_contract_wins():
    trip = engaged(last=True).fight(lambda table, it: table.put(it, Lost(Fate.OUT, "it explodes")))
    assert (trip.table.ships, trip.money, trip.voyage.ending.won) == (("ship-2",), 20, True)


def test_four_failures_or_the_end_of_the_season_lose():
    trip = (
        ScriptedVoyage("solar").set(JobRecord, BATTLE, failed=3).post(JobKind.CARGO).do("The job")
    )
    assert not trip.do("Give up the job").voyage.ending.won
    assert not ScriptedVoyage("solar").wait(60 * 24).do("Fly", where=NEXT_DOOR).voyage.ending.won


def played_on(voyage, steps):
    for _ in itertools.takewhile(lambda _: not voyage.ending, range(steps)):
        fight_it_out(voyage) if voyage.encounter else voyage.take(choose(voyage))
    return voyage


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_resumed_voyage_goes_on_as_it_would_have(rulebook):
    (voyage_save := VoyageSave(played_on(Voyage.begin(rulebook, 5), 3))).save()
    voyage_save.close()
    resumed = VoyageSave.reopen(voyage_save.path).voyage
    assert played_on(resumed, 6).saved() == played_on(voyage_save.voyage, 6).saved()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_released_voyage_still_opens_and_plays_to_its_end(rulebook, tmp_path):
    """The samples are never made again. If one fails, the change needs a migration."""
    sample = Path(__file__).parent.parent / f"storage/samples/voyages/v1-{rulebook}.json.xz"
    (path := tmp_path / "sample.json").write_bytes(lzma.decompress(sample.read_bytes()))
    voyage = VoyageSave.reopen(path).voyage
    assert (
        voyage.table.money == {"modules": 284, "flotilla": 105, "void": 37, "solar": 122}[rulebook]
    )
    fought = voyage.table.one(JobRecord).battles
    sail_on(voyage)
    assert voyage.ending
    assert voyage.table.one(JobRecord).battles > fought


def test_a_voyage_is_open_in_one_window_at_a_time():
    (voyage_save := VoyageSave(Voyage.begin("void", 1))).save()
    with pytest.raises(InUseError):
        VoyageSave.reopen(voyage_save.path)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda raw: raw[:-200], "damaged or cut short"),
        (lambda raw: raw.replace(b'"money":', b'"money":9'), "checksum"),
        (lambda raw: raw.replace(b'"version":', b'"version":9', 1), "newer Voidhelm"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(spoil, words):
    (voyage_save := VoyageSave(Voyage.begin("void", 1))).save()
    voyage_save.close()
    voyage_save.path.write_bytes(spoilt := spoil(voyage_save.path.read_bytes()))
    with pytest.raises(StorageError, match=words):
        VoyageSave.reopen(voyage_save.path)
    assert voyage_save.path.read_bytes() == spoilt


def test_play_goes_on_when_the_folder_cannot_be_written(home):
    home.mkdir()
    Folder.VOYAGES.path.write_text("in the way")
    voyage_save = VoyageSave(Voyage.begin("void", 1))
    voyage_save.take(next(it for it in voyage_save.voyage.options if it.tab is PortTab.JOBS))
    assert voyage_save.problem
    Folder.VOYAGES.path.unlink()
    voyage_save.close()
    assert VoyageSave.reopen(*newest_first(Folder.VOYAGES)).voyage.table.contract


def test_the_command_reports_the_bots_voyages(voidhelm):
    result = voidhelm("voyage --auto --games 2 --rules Solar --json").json
    assert result["games"] == sum(result["endings"].values()) == 2
    assert (
        voidhelm("voyage --auto --rules solar --captain Miser --difficulty hard --json").json[
            "games"
        ]
        == 1
    )
    assert "--auto" in voidhelm("voyage --captain miser").complaint
    assert "did you mean" in voidhelm("voyage --auto --rules viod").complaint.lower()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_stripping_a_prize_pays_no_more_than_commissioning_it_cost(rulebook):
    for design in voyage_catalog(rulebook).foes.values():
        prize = Prize("Prize", ship_file(design.content()), design.cost)
        trip = ScriptedVoyage(rulebook, money=999).put(BATTLE, Loot(prizes=(prize,)))
        if not trip.refusal("Commission Prize"):
            newest = trip.do("Commission Prize").table.ships[-1]
            sales = [it for it in trip.voyage.options if it.ship == newest and it.price < 0]
            assert trip.money - sum(it.price for it in sales) <= 999, design.name


def test_a_choice_that_would_lose_the_voyage_says_so():
    def peril(failed):
        trip = (
            ScriptedVoyage("solar")
            .set(JobRecord, BATTLE, failed=failed)
            .post(JobKind.CARGO)
            .do("The job")
        )
        return trip.voyage.peril(trip.option("Give up the job"))

    assert peril(3).startswith("This loses the voyage")
    assert not peril(2)


def test_a_voyage_from_elsewhere_is_saved_as_soon_as_it_is_opened(tmp_path):
    write_voyage(file := tmp_path / "sent.json", Voyage.begin("void", 1).saved())
    VoyageSave.reopen(file).close()
    assert [read_voyage(it) for it in newest_first(Folder.VOYAGES)] == [read_voyage(file)]


def test_a_renamed_voyage_keeps_its_battle():
    (voyage_save := VoyageSave(Voyage(engaged().voyage.saved()))).save()
    battle, seats = voyage_save.battle()
    battle.submit(*next(random_orders(battle, 1)))
    (autosave := voyage_save.autosave()).save(seats)
    autosave.close()
    voyage_save.close()
    renamed = voyage_save.path.rename(voyage_save.path.with_name("my best run.json"))
    assert VoyageSave.reopen(renamed).battle()[0].orders == battle.orders != []


def test_a_finished_voyage_leaves_a_logbook_of_the_same_name_alone():
    for money in (100, 200):
        (voyage := Voyage.begin("void", 1)).table.earn(money)
        voyage.table.update(BATTLE, JobRecord, failed=4)
        voyage_save = VoyageSave(voyage, (Folder.VOYAGES.path / "mine.json", None))
        voyage_save.take(voyage.options[0])
    assert len({Voyage(read_voyage(it)).table.money for it in newest_first(Folder.LOGBOOKS)}) == 2


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_voyage_finds_its_battle_again_whatever_dice_are_in_its_log(rulebook):
    voyage = Voyage.begin(rulebook, 6, difficulty=Difficulty.EASY)
    while not (voyage.encounter and voyage.table.one(JobRecord).battles == 2):
        fight_it_out(voyage) if voyage.encounter else voyage.take(choose(voyage))
    (saved := VoyageSave(voyage)).save()
    saved.match().close()
    saved.close()
    (file,) = Folder.VOYAGES.path.glob("battles/*.json")
    assert VoyageSave.reopen(saved.path).mid_battle
    assert file.exists()
