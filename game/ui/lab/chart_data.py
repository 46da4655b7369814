"""All that the charts show of one set-up, each part worked out when it is first needed."""

from collections.abc import Generator
from enum import Enum
from functools import cached_property

from components.identity import Id
from game.lab.chase import Chase, chase, pursuers
from game.lab.range_curves import Curve, curves
from game.lab.setup import LabSetup, aimed_weapons
from game.lab.trials import TRIALS, Attrition, endurance
from game.ui.battle.background_job import BackgroundJob
from systems.attacks.firing import Attack
from systems.attacks.forecast import Forecast
from systems.core.fleets import distance
from systems.core.sliced_work import Work, quietly

_REPAINT_EVERY = 50  # trials


class Tab(Enum):
    RANGE = "By range"
    SPREAD = "Spread"
    ROUNDS = "Rounds"
    SPEED = "Speed"
    CHASE = "Chase"

    @property
    def of_movement(self) -> bool:
        return self in (Tab.SPEED, Tab.CHASE)


class ChartData:
    def __init__(self, setup: LabSetup) -> None:
        self.setup = setup
        self.curves: tuple[Curve, ...] = ()
        self.one: Forecast | None = None
        self.frames_waited = 0  # for those two
        self._odds: BackgroundJob[None] = BackgroundJob()
        self._odds.start(True, self._working_out())
        self.tallies: dict[str, Attrition] = {}
        self._sampling: BackgroundJob[None] = BackgroundJob()
        self._volley: BackgroundJob[Forecast] = BackgroundJob()
        self._chase: BackgroundJob[Chase] = BackgroundJob()

    def work_on_chase(self, pursuer: int, runs: bool, seconds: float) -> None:
        if self.setup.target:
            self._chase.start((pursuer, runs), chase(self.setup, self.pursuer(pursuer), runs))
            self._chase.work(seconds)

    def pursuer(self, place: int) -> Id:
        return self.pursuers[place if place < len(self.pursuers) else 0]

    @cached_property
    def pursuers(self) -> list[Id]:
        return pursuers(self.setup)

    @property
    def chase(self) -> Chase | None:
        return self._chase.result

    @cached_property
    def refusal(self) -> str | None:
        return self.setup.refusal(self.setup.attack)

    @property
    def ready(self) -> bool:
        return not self._odds.running

    def work_on_odds(self, seconds: float) -> None:
        self.frames_waited += not self.ready
        self._odds.work(seconds)

    def _working_out(self) -> Work[None]:
        if (attack := self.setup.attack) and not self.refusal:
            self.one = yield from quietly(attack.forecasting(self.setup.view))
        self.curves = yield from curves(self.setup)

    @cached_property
    def recoil(self) -> Forecast | None:
        attack = self.setup.attack
        return attack.recoil(self.setup.view) if attack and not self.refusal else None

    @cached_property
    def broadside(self) -> Attack | None:
        """The volley, if it is legal and more than the one attack."""
        setup, volley = self.setup, self.setup.volley
        if volley is None or setup.refusal(volley):
            return None
        return volley if [gun.id for gun in volley.guns(setup.view)] != [setup.weapon] else None

    @property
    def volley(self) -> Forecast | None:
        """As far as it has been worked out."""
        return self._volley.result

    def work_on_volley(self, seconds: float) -> None:
        if self.broadside and self._volley.key is None:
            self._volley.start(True, self.broadside.forecasting(self.setup.view))
        self._volley.work(seconds)

    @property
    def weapon_name(self) -> str:
        return self.setup.view.name(self.setup.weapon) if self.setup.weapon else "No weapon"

    @property
    def verb(self) -> str:
        """What the weapon's chance is a chance to do."""
        view, ship, weapon = self.setup.view, self.setup.attacker, self.setup.weapon
        return next((gun.verb for gun in aimed_weapons(view, ship) if gun.id == weapon), "hit")

    @property
    def distance(self) -> int | None:
        setup = self.setup
        return distance(setup.view, setup.attacker, setup.target) if setup.target else None

    @property
    def sampling(self) -> bool:
        return self._sampling.running or self._volley.running or self._chase.running

    def sample(self, seconds: float) -> None:
        self._sampling.start(True, self._trials())
        self._sampling.work(seconds)

    def _trials(self) -> Generator[None, None, None]:
        attacks = {
            self.weapon_name: None if self.refusal else self.setup.attack,
            "Volley": self.broadside,
        }
        runs = {name: endurance(self.setup, it) for name, it in attacks.items() if it}
        for trial in range(1, TRIALS + 1):
            for name, run in runs.items():
                tally = next(run)
                if trial % _REPAINT_EVERY == 0:
                    self.tallies[name] = tally
                yield
