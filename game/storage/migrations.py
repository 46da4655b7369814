"""From each version of a file to the next. Each step is a pure function of the file's JSON.

They import nothing of the game, so that no later change can alter what they do.
"""

import json
from collections.abc import Iterator
from typing import Any

_RENAMED_IN_2 = {
    "Asked": "AwaitingAnswer",
    "Battery": "PoolWeapon",
    "Beacon": "Beacons",
    "Berth": "InRoom",
    "BlackOut": "HackSystem",
    "Blasted": "CaughtInExplosion",
    "Boards": "JobBoards",
    "Booty": "CargoPoints",
    "Buried": "Undiscovered",
    "Calamity": "ShipEndangered",
    "Career": "JobRecord",
    "Chart": "HexMap",
    "Conspicuous": "CannotHide",
    "Cut": "PowerCut",
    "Deed": "ShipActed",
    "Doomed": "GoingNova",
    "Earmark": "ChooseSabotage",
    "Edge": "SupportBonuses",
    "Endurance": "FuelAndFood",
    "Exchanged": "CrewsFought",
    "Ferry": "ShuttleFlight",
    "Fetch": "TeleportBack",
    "Flier": "DroneFlight",
    "Frame": "SolarScores",
    "GoDark": "SwitchVoidCloak",
    "Grip": "TractorHold",
    "Guard": "AntiMissileDrone",
    "Handling": "VoidStance",
    "Hold": "CargoHold",
    "Hunter": "LaserDrone",
    "Inbound": "Reinforcement",
    "Incident": "ShipAffected",
    "Jink": "PilotEvade",
    "Landfall": "VoyageEnding",
    "Landing": "AwayParty",
    "Lingering": "Evacuating",
    "Locker": "AwayGear",
    "Mend": "RepairHarm",
    "Mind": "ShipMind",
    "Ordnance": "WeaponDamage",
    "Outages": "DisabledSystems",
    "Outboard": "InExoPod",
    "Pedigree": "BuiltFrom",
    "Plot": "JumpPlot",
    "Posting": "DepartmentMember",
    "Ratings": "VoidScores",
    "Reasoned": "BotReason",
    "Recover": "RecoverCraft",
    "Repairer": "RepairDrone",
    "Retire": "RecallBoarders",
    "Reward": "UpgradeEarned",
    "Schooled": "Trained",
    "Scramble": "LaunchFromBay",
    "Setting": "BattleInfo",
    "Shroud": "CarriesCloak",
    "Size": "ShipSpace",
    "Skulked": "LastCloaked",
    "Soundings": "ScoutedHexes",
    "Spoils": "Loot",
    "Squadron": "Fleet",
    "Storm": "BoardByAirlock",
    "Sweep": "ScanTask",
    "Tender": "CarriedCraft",
    "Through": "GotThrough",
    "Underway": "OrdersGiven",
    "Unshipped": "ShuttleLost",
    "Unsighted": "SensorsOut",
    "Weave": "EvadeManoeuvre",
    "Whereabouts": "FleetLocation",
}


def _figures(table: dict[str, Any], within: str = "") -> Iterator[list[Any]]:
    for key, value in sorted(table.items()):
        if isinstance(value, dict):
            yield from _figures(value, f"{within}{key} ")
        else:
            yield [within + key, value]


def _ship_file(text: str) -> dict[str, Any]:
    """Version 1 kept it as JSON within a string."""
    content = json.loads(text)
    lists = {key: content.pop(key) for key, it in [*content.items()] if isinstance(it, list)}
    crew = lists.pop("crew", None)

    def entry(member: dict[str, Any]) -> dict[str, Any]:
        seat: dict[str, Any] = {
            key: member.pop(key) for key in ("station", "post", "room") if key in member
        }
        name = member.pop("name", None)
        return {"name": name, "seat": [*_figures(seat)], "figures": [*_figures(member)]}

    return {
        "rulebook": content.pop("rulebook"),
        "name": content.pop("name"),
        "figures": [*_figures(content)],
        "slots": [*lists],
        "fittings": [
            {"slot": slot} | ({"kind": it} if isinstance(it, str) else it)
            for slot, entries in lists.items()
            for it in entries
        ],
        "crew": None if crew is None else [*map(entry, crew)],
    }


def _with_kind(job: dict[str, Any]) -> dict[str, Any]:
    return {"kind" if key == "errand" else key: value for key, value in job.items()}


def _change_to_2(change: list[Any]) -> list[Any]:
    entity, name, value = change
    match name if value else None:
        case "Beacon":
            value = {"all": [{"hex": value["hex"]}], "points": value["points"]}
        case "Pedigree":
            value = {"file": _ship_file(value["file"])}
        case "Spoils":
            prizes = [it | {"file": _ship_file(it["file"])} for it in value["prizes"]]
            value = value | {"prizes": prizes}
        case "Boards":
            value = {"jobs": [*map(_with_kind, value["jobs"])]}
        case "Contract":
            value = value | {"job": _with_kind(value["job"])}
        case "Encounter":
            value = _with_kind(value)
    return [entity, _RENAMED_IN_2.get(name, name), value]


def _tagged_to_2(tagged: list[Any] | None) -> list[Any] | None:
    return tagged and [_RENAMED_IN_2.get(tagged[0], tagged[0]), tagged[1]]


def _report_to_2(report: Any) -> Any:
    if isinstance(report, int):
        return report
    changes = [*map(_change_to_2, report["changes"])]
    return report | {"event": _tagged_to_2(report["event"]), "changes": changes}


def battle_to_2(battle: dict[str, Any]) -> dict[str, Any]:
    journal = [
        entry
        | {
            "order": _tagged_to_2(entry["order"]),
            "reports": [*map(_report_to_2, entry["reports"])],
            "told": [[*map(_report_to_2, team)] for team in entry["told"]],
        }
        for entry in battle["journal"]
    ]
    snapshots = {key: [*map(_change_to_2, battle[key])] for key in ("opening", "latest")}
    return battle | snapshots | {"journal": journal}


def voyage_to_2(voyage: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no rival. One now comes from the sector's edge, with a whole season to run."""
    contents = [*map(_change_to_2, voyage["contents"])]
    hour = next(value["hour"] for _, name, value in contents if name == "FleetLocation")
    edge = [3, 1]
    rival = {"name": "Ines Corvane", "lair": edge, "hex": edge, "next": edge, "due": hour + 24}
    added = {
        "Rival": rival | {"ships": [{"kind": "flagship"}], "resting": 6},
        "VoyageTerms": {"began": hour},
    }
    return voyage | {"contents": contents + [["battle", *it] for it in added.items()]}
