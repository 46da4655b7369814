"""A ship on the slipway. It may be illegal while it is worked on."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import getitem
from typing import Any

from game.catalog.designs import Design
from game.catalog.fields import Content
from game.catalog.files import CatalogError
from game.catalog.library import ship_from
from game.yard import flotilla_form, modules_form, solar_form, void_form
from game.yard.forms import Address, Budget, Form, Number, Select, Stock, Tab, Words

FORMS = {
    "modules": modules_form.FORM,
    "flotilla": flotilla_form.FORM,
    "void": void_form.FORM,
    "solar": solar_form.FORM,
}


@dataclass(frozen=True, eq=False)
class Draft:
    content: Content
    design: Design  # the latest that could be built
    fault: str | None = None  # why this content cannot be

    @staticmethod
    def of(design: Design, costed: bool = True) -> "Draft":
        """Unless it is `costed`, its cost follows what is done to it."""
        content = design.content() | FORMS[design.rulebook].spell_out(design)
        if not costed:
            del content["cost"]
        return Draft(content, design)

    @staticmethod
    def blank(rulebook: str) -> "Draft":
        file = {"rulebook": rulebook, "name": "New ship"} | FORMS[rulebook].blank
        return Draft.of(ship_from(file), costed=False)

    @property
    def form(self) -> Form:
        return FORMS[self.design.rulebook]

    def value(self, address: Address) -> Any:
        return self._holder(self.content, address).get(address[-1])

    @staticmethod
    def _holder(content: Content, address: Address) -> Any:
        return reduce(getitem, address[:-1], content)  # type: ignore[arg-type]

    def rewritten(self, content: Content) -> "Draft":
        self.form.tidy(content)
        try:
            return Draft(content, ship_from(content, draft=True))
        except CatalogError as error:
            return Draft(content, self.design, str(error))

    def _edited(self, edit: Callable[[Content], object]) -> "Draft":
        content = deepcopy(self.content)
        edit(content)
        return self.rewritten(content)

    def setting(self, address: Address, value: object) -> "Draft":
        """None takes the value out, and so takes an entry out of a list."""

        def edit(content: Content) -> None:
            holder = self._holder(content, address)
            holder[address[-1]] = value
            if value is None:
                del holder[address[-1]]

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
            Number("Cost", ("cost",), range(1, 1001), about, blank="Estimated"),
        )
        return hull._replace(controls=controls), *rest

    def file(self) -> Content:
        """A cost that is only an estimate is left out, to be made afresh."""
        content = self.design.content()
        return {
            key: value for key, value in content.items() if key != "cost" or key in self.content
        }
