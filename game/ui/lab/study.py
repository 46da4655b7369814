"""All that the charts show of one set-up, each part worked out when it is first needed."""

from collections.abc import Generator
from functools import cached_property

from game.lab.bench import Bench, armoury
from game.lab.curves import Curve, curves
from game.lab.trials import TRIALS, Attrition, endurance
from game.ui.battle.chores import Chore
from systems.attacks.firing import Attack
from systems.attacks.forecast import Forecast
from systems.core.fleets import distance

_REPAINT_EVERY = 50  # trials


class Study:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.tallies: dict[str, Attrition] = {}
        self._sampling: Chore[None] = Chore()
        self._volley: Chore[Forecast] = Chore()

    @cached_property
    def refusal(self) -> str | None:
        return self.bench.refusal(self.bench.attack)

    @cached_property
    def curves(self) -> tuple[Curve, ...]:
        return curves(self.bench)

    @cached_property
    def one(self) -> Forecast | None:
        attack = self.bench.attack
        return attack.forecast(self.bench.view) if attack and not self.refusal else None

    @cached_property
    def recoil(self) -> Forecast | None:
        attack = self.bench.attack
        return attack.recoil(self.bench.view) if attack and not self.refusal else None

    @cached_property
    def broadside(self) -> Attack | None:
        """The volley, if it is legal and more than the one attack."""
        bench, volley = self.bench, self.bench.volley
        if volley is None or bench.refusal(volley):
            return None
        return volley if [gun.id for gun in volley.guns(bench.view)] != [bench.weapon] else None

    @property
    def volley(self) -> Forecast | None:
        """As far as it has been worked out."""
        return self._volley.result

    def work_on_volley(self, seconds: float) -> None:
        if self.broadside and self._volley.key is None:
            self._volley.start(True, self.broadside.forecasting(self.bench.view))
        self._volley.work(seconds)

    @property
    def weapon_name(self) -> str:
        return self.bench.view.name(self.bench.weapon) if self.bench.weapon else "No weapon"

    @property
    def verb(self) -> str:
        """What the weapon's chance is a chance to do."""
        view, ship, weapon = self.bench.view, self.bench.attacker, self.bench.weapon
        return next((gun.verb for gun in armoury(view, ship) if gun.id == weapon), "hit")

    @property
    def distance(self) -> int | None:
        bench = self.bench
        return distance(bench.view, bench.attacker, bench.target) if bench.target else None

    @property
    def sampling(self) -> bool:
        return self._sampling.running or self._volley.running

    def sample(self, seconds: float) -> None:
        self._sampling.start(True, self._trials())
        self._sampling.work(seconds)

    def _trials(self) -> Generator[None, None, None]:
        attacks = {
            self.weapon_name: None if self.refusal else self.bench.attack,
            "Volley": self.broadside,
        }
        runs = {name: endurance(self.bench, it) for name, it in attacks.items() if it}
        for trial in range(1, TRIALS + 1):
            for name, run in runs.items():
                tally = next(run)
                if trial % _REPAINT_EVERY == 0:
                    self.tallies[name] = tally
                yield
