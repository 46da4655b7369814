"""What every screen does: stack its sheets, and route the mouse and keys to their spots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial

import pygame

from game.catalog.books import BOOKS
from game.catalog.house_rules import HouseRules
from game.catalog.reference_search import topic_for
from game.ui import preferences, sound, theme
from game.ui.panels.reference import Reader
from game.ui.widgets import controls, shapes
from game.ui.widgets.canvas import Action, Canvas, Sheets, Spot, Tip
from game.ui.widgets.controls import Dialog, Item, Menu, dialog, popup
from game.ui.widgets.shapes import Pixel
from game.ui.widgets.text_field import NOT_TYPING, TextField

TIP_DELAY = 0.35  # seconds

Modal = Callable[[float, pygame.Rect], Canvas]


def _sheet_at(sheets: Iterable[Canvas], point: Pixel) -> Canvas | None:
    under = (sheet for sheet in sheets if sheet.rect.collidepoint(point))
    return next((sheet for sheet in under if sheet.solid or sheet.spot_at(point)), None)


class Scene(ABC):
    magnifies = False  # its layout can do with less room than the design gives

    def __init__(self) -> None:
        self.screen = pygame.Rect((0, 0), theme.DESIGN_SIZE)
        self.scale = self.card_scale = 1.0  # the second is for what may need the whole height
        self.sized_for: tuple[tuple[int, int], int] | None = None
        self.mouse = (-1, -1)
        self.sheets = Sheets()
        self.modal: Modal | None = None  # covers the scene, and takes all input
        self.modal_closes = True  # on Escape or a click outside it
        self.typing: TextField | None = None  # the field that takes the keyboard
        self._resting = 0.0
        self._used: Pixel | None = (
            None  # where a click has acted; no tip shows until the mouse moves
        )

    @property
    def width(self) -> float:
        return self.screen.width / self.scale

    @property
    def height(self) -> float:
        return self.screen.height / self.scale

    @property
    def rulebook(self) -> str:
        """The one whose rules its tooltips lead to."""
        return next(iter(BOOKS))

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.rulebook)

    @property
    def restless(self) -> bool:
        """Whether it has anything to draw without further input."""
        return self._resting <= TIP_DELAY

    @property
    def pulse(self) -> float | None:
        """The seconds between frames while it is not restless, if it still changes slowly."""
        return None

    def resize(self, size: tuple[int, int]) -> None:
        self.screen = pygame.Rect((0, 0), size)
        fit, percent = (
            min(size[0] / theme.DESIGN_SIZE[0], size[1] / theme.DESIGN_SIZE[1]),
            preferences.current.scale,
        )
        self.card_scale = fit * min(1, percent / 100)
        self.scale = fit * percent / 100 if self.magnifies else self.card_scale
        self.sized_for = size, percent
        self.sheets.clear()

    def show(self, modal: Modal | None, closes: bool = True) -> None:
        self.modal, self.modal_closes = modal, closes

    def dismiss(self) -> None:
        self.modal = self.typing = None

    def tell(self, title: str, body: str) -> None:
        self.show(partial(dialog, Dialog(title, body, [("OK", self.dismiss, pygame.K_RETURN)])))

    def consult(self, tip: Tip | None = None) -> None:
        """Opens the rules reference, and afterwards puts back whatever card was showing."""
        earlier = self.modal, self.modal_closes, self.typing

        def close() -> None:
            self.modal, self.modal_closes, self.typing = earlier

        def redraw() -> None:
            self.show(partial(reader.paint), closes=False)

        topic = tip and topic_for(self.rulebook, tip.title, tip.body, self.house_rules)
        reader = Reader(self.house_rules, topic, redraw, close)
        self.typing = reader.field
        redraw()

    def paint_backdrop(self, surface: pygame.Surface) -> None:  # noqa: B027
        """Whatever its panels leave uncovered."""

    @abstractmethod
    def panels(self) -> Iterable[Canvas]:
        """From the bottom up."""

    def handle_rest(self, event: pygame.event.Event) -> None:  # noqa: B027
        """Input that no spot has taken."""

    def leave(self) -> None:  # noqa: B027
        """Another scene is taking the window, or it is closing."""

    def ask_text(
        self,
        title: str,
        body: str,
        field: TextField,
        use: Callable[[str], None],
        verb: str = "Save",
    ) -> None:
        def accept() -> None:
            self.dismiss()
            use(field.value)

        answers = (verb, accept, pygame.K_RETURN), ("Cancel", self.dismiss, pygame.K_ESCAPE)
        self.show(partial(dialog, Dialog(title, body, answers, field)))
        self.typing = field

    def pick(self, title: str, items: Sequence[Item], anchor: tuple[int, int]) -> None:
        """Shows a list that closes when something is chosen from it."""

        def take(action: Action) -> None:
            self.dismiss()
            action()

        closing = [it._replace(action=it.action and partial(take, it.action)) for it in items]
        if closing:
            self.show(partial(popup, Menu(title, closing, anchor)))

    def update(self, seconds: float) -> None:
        self._resting += seconds

    def _modal_sheet(self) -> Canvas | None:
        modal = self.modal
        return modal and self.sheets.get(
            "modal",
            (modal, self.typing and (self.typing.text, self.typing.composing)),
            lambda: modal(self.card_scale, self.screen),
        )

    def live_sheets(self) -> list[Canvas]:
        """Those that input can reach, from the top down."""
        modal = self._modal_sheet()
        return [modal] if modal else list(self.panels())[::-1]

    def sheet_under_mouse(self, sheets: list[Canvas] | None = None) -> Canvas | None:
        return _sheet_at(sheets or self.live_sheets(), self.mouse)

    def _spot_on(self, sheet: Canvas | None) -> Spot | None:
        return sheet.spot_at(self.mouse) if sheet else None

    def spot_at(self, point: Pixel) -> Spot | None:
        sheet = _sheet_at(self.live_sheets(), point)
        return sheet.spot_at(point) if sheet else None

    def target_at(self, point: Pixel) -> Hashable:
        """What a click there would be for."""
        spot = self.spot_at(point)
        return id(self), self.modal is None, spot and spot.name

    def keeps(self, key: int) -> bool:
        """Whether the key is for typing or for a button, and so does not steer the pointer."""
        if self.typing and (self.modal is None or key not in NOT_TYPING):
            return True
        spots = (spot for sheet in self.live_sheets() for spot in sheet.spots)
        return key != pygame.K_RETURN and any(spot.key == key and spot.action for spot in spots)

    def map_stops(self) -> Iterable[Pixel]:
        """Places for the keyboard's pointer on the backdrop, the most natural first."""
        return ()

    def enemy_stops(self) -> list[Pixel]:
        return []

    def _stops_by_sheet(self) -> list[list[Pixel]]:
        """The map's first, and on each sheet those that can be clicked before those that cannot."""
        sheets = self.live_sheets()
        found = [[] if self.modal else [at for at in self.map_stops() if not _sheet_at(sheets, at)]]
        for sheet in reversed(sheets):
            spots = sorted((it for it in sheet.spots if it.rect), key=lambda it: it.action is None)
            points = (spot.rect.move(sheet.rect.topleft).center for spot in spots)
            found.append([at for at in points if _sheet_at(sheets, at) is sheet])
        return [stops for stops in found if stops]

    def stops(self) -> list[Pixel]:
        return [stop for stops in self._stops_by_sheet() for stop in stops]

    def panel_stops(self) -> list[Pixel]:
        return [stops[0] for stops in self._stops_by_sheet()]

    def first_stop(self) -> Pixel:
        return next(iter(self.stops()), self.screen.center)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse, self._resting = event.pos, 0.0
            self._used = self._used if self._used == event.pos else None
        if not self._route(event) and self.modal is None:
            self.handle_rest(event)

    def _route(self, event: pygame.event.Event) -> bool:
        if self.typing and self.typing.handle(event):
            return True
        if event.type == pygame.KEYDOWN:
            return self._press(event.key)
        if event.type == pygame.MOUSEWHEEL and (sheet := self.sheet_under_mouse()):
            if sheet.on_scroll:
                sheet.on_scroll(-event.y)
            return True
        if event.type != pygame.MOUSEBUTTONDOWN or event.button > pygame.BUTTON_RIGHT:
            return False
        sheet = self.sheet_under_mouse()
        spot = self._spot_on(sheet)
        if spot and spot.action and event.button == pygame.BUTTON_LEFT:
            sound.play("click")
            self._used = self.mouse
            spot.action()
        elif spot and spot.tip and event.button == pygame.BUTTON_RIGHT:
            self.consult(spot.tip)
        elif spot:
            self._resting, self._used = TIP_DELAY, None
        elif sheet is None and self.modal and self.modal_closes:
            self.dismiss()
            return True
        return sheet is not None

    def _press(self, key: int) -> bool:
        hovered = self._spot_on(self.sheet_under_mouse()) if key == pygame.K_F1 else None
        if hovered and hovered.tip and hovered.key != key:
            self.consult(hovered.tip)
            return True
        for sheet in self.live_sheets():
            for spot in sheet.spots:
                if spot.key == key and spot.action:
                    sound.play("click")
                    spot.action()
                    return True
        if key == pygame.K_ESCAPE and self.modal and self.modal_closes:
            self.dismiss()
            return True
        return False

    def draw(self, surface: pygame.Surface) -> None:
        self.paint_backdrop(surface)
        panels, modal = list(self.panels()), self._modal_sheet()
        for sheet in panels:
            surface.blit(sheet.surface, sheet.rect)
        if modal:
            if modal.rect.center == self.screen.center:
                surface.fill((110, 110, 125), special_flags=pygame.BLEND_RGB_MULT)
            surface.blit(modal.surface, modal.rect)
        hovered = self.sheet_under_mouse([modal] if modal else panels[::-1])
        if hovered and (spot := self._spot_on(hovered)):
            self._draw_hover(surface, spot, spot.rect.move(hovered.rect.topleft))

    def _draw_hover(self, surface: pygame.Surface, spot: Spot, rect: pygame.Rect) -> None:
        edge = theme.TEXT if spot.action else theme.BORDER
        if corners := [(rect.centerx + x, rect.centery + y) for x, y in spot.outline]:
            pygame.draw.aalines(surface, edge, True, corners)
        else:
            shapes.plate(surface, rect, None, edge, round(5 * self.scale))
        if (tip := spot.tip) and self._resting >= TIP_DELAY and not self._used:
            topic = topic_for(self.rulebook, tip.title, tip.body, self.house_rules).title
            paint = partial(controls.tooltip, tip, topic, spot.key, self.scale)
            card = self.sheets.get("tip", (tip, spot.key), paint)
            gap = round(8 * self.scale)
            if rect.right <= (theme.SHIP_PANEL + 1) * self.scale:
                card.rect.topleft = round(theme.SHIP_PANEL * self.scale) + gap, rect.top
            elif rect.left > self.screen.width * 2 / 3 and rect.width > card.rect.width:
                card.rect.topright = rect.left - gap, rect.top  # clear of the rest of its list
            elif rect.centery > self.screen.centery:
                card.rect.bottomleft = rect.left, rect.top - gap
            else:
                card.rect.topleft = rect.left, rect.bottom + gap
            surface.blit(card.surface, card.rect.clamp(self.screen))
