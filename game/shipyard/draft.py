"""A ship that is being built. It may be illegal while it is worked on."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from game.catalog.cost_estimate import MOST_COST
from game.catalog.designs import Design
from game.catalog.fields import Content
from game.catalog.files import CatalogError
from game.catalog.library import ship_from
from game.catalog.writing import free_key
from game.registry import PerBook
from game.shipyard.forms import (
    Address,
    Budget,
    Form,
    Number,
    Select,
    Stock,
    Tab,
    Words,
    holder_of,
    put_at,
)

FORMS = PerBook[Form]("shipyard")


@dataclass(frozen=True, eq=False)
class Draft:
    content: Content
    design: Design  # the latest that could be built
    fault: str | None = None  # why this content cannot be
    markup: float = 1  # a shipped ship's cost over its estimate, which a ship made from it keeps

    @staticmethod
    def of(design: Design, costed: bool = True) -> "Draft":
        """Unless it is `costed`, its cost follows what is done to it."""
        content = design.content() | FORMS[design.rulebook].spell_out(design)
        if not costed:
            del content["cost"]
        return Draft(content, design)

    @staticmethod
    def based_on(shipped: Design) -> "Draft":
        """Its cost was fitted to battles. A change moves that as much as it moves the estimate."""
        content = Draft.of(shipped, costed=False).content
        return Draft(content, shipped, markup=shipped.cost / ship_from(content).cost)

    @staticmethod
    def blank(rulebook: str) -> "Draft":
        file = {"rulebook": rulebook, "name": "New ship"} | FORMS[rulebook].blank
        return Draft.of(ship_from(file), costed=False)

    @property
    def form(self) -> Form:
        return FORMS[self.design.rulebook]

    def value(self, address: Address) -> Any:
        return holder_of(self.content, address).get(address[-1])

    def rewritten(self, content: Content) -> "Draft":
        self.form.tidy(content)
        try:
            design = ship_from(content, draft=True)
        except CatalogError as error:
            return Draft(content, self.design, str(error), self.markup)
        if "cost" not in content and self.markup != 1:
            cost = min(MOST_COST, max(1, round(design.cost * self.markup)))
            design = design.model_copy(update={"cost": cost})
        return Draft(content, design, markup=self.markup)

    def _edited(self, edit: Callable[[Content], object]) -> "Draft":
        content = deepcopy(self.content)
        edit(content)
        return self.rewritten(content)

    def setting(self, address: Address, value: object) -> "Draft":
        return self._edited(lambda it: put_at(it, address, value))

    def own_weapons(self) -> list[Address]:
        """Those that its file defines."""
        form = self.form.own_weapon
        if form is None or form.key not in self.content:
            return []
        return [(form.key,)] if form.single else [(form.key, it) for it in self.content[form.key]]

    def with_own_weapon(self) -> "Draft":
        form = self.form.own_weapon
        assert form
        table = self.content.get(form.key, {})
        blank = {"name": "New weapon"} | form.blank
        return self.setting(
            (form.key,), blank if form.single else table | {free_key("own weapon", table): blank}
        )

    def without_own_weapon(self, address: Address) -> "Draft":
        """Wherever it is fitted, it comes off."""

        def edit(content: Content) -> None:
            put_at(content, address, None)
            for key in ("weapons", "cargo") if address[1:] else ():
                if key in content:
                    content[key] = [it for it in content[key] if it != address[1]]

        return self._edited(edit)

    def adding(self, stock: Stock) -> "Draft":
        return self._edited(
            lambda it: it.setdefault(stock.key, []).append(deepcopy(stock.option.value))
        )

    @cached_property
    def problems(self) -> list[str]:
        found = self.fault.splitlines() if self.fault else self.design.excesses()
        return [problem[:1].upper() + problem[1:] for problem in found]

    @cached_property
    def budgets(self) -> Sequence[Budget]:
        return self.form.budgets(self.design)

    @cached_property
    def tabs(self) -> Sequence[Tab]:
        hull, *rest = self.form.tabs(self.content, self.design)
        chosen = any(isinstance(it, Select) and it.address == ("class",) for it in hull.controls)
        about = "Left alone, it is estimated from how the ship trades fire with a shipped one."
        controls = (
            Words("Name", ("name",)),
            *[Words("Class", ("class",))] * (not chosen),
            Words("About", ("about",), "A line about it"),
            *hull.controls,
            Number("Cost", ("cost",), range(1, MOST_COST + 1), about, blank="Estimated"),
        )
        return hull._replace(controls=controls), *rest

    def file(self) -> Content:
        """A cost that is only an estimate is left out, to be made afresh."""
        content = self.design.content()
        if "cost" not in self.content and self.markup == 1:
            content.pop("cost", None)
        return content
