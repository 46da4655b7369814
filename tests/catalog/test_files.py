import pytest

from components.crew import Health, Skills
from components.equipment import Equipment
from components.identity import Name, Ship
from components.map import Position
from game.catalog.deployment import deploy
from game.catalog.files import DATA, CatalogError
from game.catalog.library import load_scenario, load_ship, ship_ids
from systems.core.mechanic import readout_of
from systems.criticals.modules import modules
from systems.power.modules.supply import supply
from tests.support.battles import design, duel, scenario

FRIGATE = (DATA / "modules/ships/frigate.toml").read_text()
FLEET = (DATA / "modules/scenarios/fleet.toml").read_text()


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.toml"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return str(tmp_path / name)

    return save


def test_every_modules_hull_has_its_own_silhouette():
    hulls = [load_ship(each) for each in ship_ids() if each.startswith("modules/")]
    assert len({hull.silhouette for hull in hulls}) == len(hulls) >= 5


def test_the_raider_is_the_sources_stat_block():
    world = duel(target="modules/raider").world
    kinds = sorted(world.get(part, Equipment).kind for part in modules(world, "b"))
    assert " ".join(kinds) == (
        "atmosphere blaster blaster cockpit engine gravity sensors shields torpedo weapons-control"
    )
    assert supply(world, "b") == 10
    assert [(line.label, line.value) for line in readout_of(world, "b")] == [
        ("Maneuver", "7"),
        ("Shield", "1"),
        ("Move", "2 AU"),
        ("Morale", "8"),
    ]
    crew = [
        (world.get(f"b/crew-{n}", Health).points, world.get(f"b/crew-{n}", Skills))
        for n in range(1, 6)
    ]
    assert crew == [(4, Skills())] * 5


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r").replace(" = ", "\N{NBSP}=\N{NBSP}"),
        lambda text: text.replace("= 16", '= "16"').replace(
            "halberd", "\N{FULLWIDTH LATIN SMALL LETTER H}alberd"
        ),
        lambda text: text.replace('"weapons-control"', '" Weapons Control "'),
        lambda text: text.replace("hit_dice", "Hit-Dice").replace('"modules"', '"MODULES"'),
    ],
)
def test_a_ship_as_people_save_it(saved, retype):
    assert load_ship(saved(retype(FRIGATE))) == load_ship("modules/frigate")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("maneuver", "manoeuvre", "unknown key 'manoeuvre'. Did you mean 'maneuver'"),
        ('"halberd"', '"halbert"', "weapons 2: unknown weapon 'halbert'. Did you mean 'halberd'"),
        ("space = 34", "space = 20", "the fittings take 33, but the ship has 20"),
        ("hull = 16", "hull = -1", "hull: must be at least 1, not -1"),
        ("hull = 16", "hull = ", r"not valid TOML.*line 9"),
        ("pilot = 2", "pilot = 7", "crew 1, pilot: must be at most 6, not 7"),
        ('station = "engine"', 'station = "cockpit"', "cockpit has room for 1, not 2"),
        ('"modules"', '"module"', "unknown rulebook 'module'"),
    ],
)
def test_a_broken_ship_names_the_file_the_place_and_the_cause(saved, old, new, message):
    with pytest.raises(CatalogError, match=f"mine.toml: .*{message}"):
        load_ship(saved(FRIGATE.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("radius = 6", "radius = 31", "map, radius: .* 30"),
        ('at = "G5"', 'at = "Z9"', "'Z9' is not a hex of this map"),
        ("modules/frigate", "modules/frigat", "unknown ship 'modules/frigat'"),
        ("modules/frigate", "flotilla/mule", "not a ship of the modules rulebook"),
        ("[[sides]]", "[[sides]]\nteam = 1", "at least two teams"),
    ],
)
def test_a_broken_scenario(saved, old, new, message):
    with pytest.raises(CatalogError, match=message):
        load_scenario(saved(FLEET.replace(old, new)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('name = "Zoë"'.encode("cp1252"), "not UTF-8"),
        (b"#" * 1_000_001, "limit of 1 MB"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (FLEET, "a scenario, not a ship"),
    ],
    ids=["code page", "huge", "nested", "scenario"],
)
def test_what_is_not_a_ship_file(saved, content, message):
    with pytest.raises(CatalogError, match=message):
        load_ship(saved(content))


def test_a_scenario_finds_a_ship_file_beside_it(saved):
    saved(FRIGATE.replace('class = "Frigate"', 'class = "Sloop"'), "sloop.toml")
    loaded = load_scenario(saved(FLEET.replace("modules/frigate", "sloop.toml")))
    assert loaded.designs["sloop.toml"].hull_class == "Sloop"


def test_ships_with_clashing_names_stay_distinct():
    names = ["battle", "X", "x", "x 1", "/", "?"]
    contents = deploy(scenario([(n, design(), (0, 0)) for n in names], [("y", design(), (0, 3))]))
    ships = {change.entity for change in contents if change.kind is Ship}
    assert "battle" not in ships
    assert {c.value.text for c in contents if c.kind is Name and c.entity in ships} == {*names, "y"}


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-8-sig"])
def test_a_file_as_powershell_or_notepad_saves_it_is_the_same_ship(saved, encoding):
    text = FRIGATE.replace("\n", "\r\n")
    assert load_ship(saved(text.encode(encoding))) == load_ship("modules/frigate")


@pytest.mark.parametrize("secret", [{}, {"fog": True}, {"nebulae": [(0, -3), (3, 0)]}])
def test_a_default_facing_does_not_point_at_a_hidden_enemy(secret):
    def faces(enemy):
        fleets = [("a", design(), (0, 2))], [("b", design(), enemy)]
        placed = (it for it in deploy(scenario(*fleets, **secret)) if it.kind is Position)
        return next(it.value.facing for it in placed if it.entity == "a")

    assert (faces((0, -3)) == faces((3, 0))) == bool(secret)
