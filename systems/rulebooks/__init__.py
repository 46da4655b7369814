"""Each rulebook names the mechanics that it is made of."""

from systems.rulebooks.flotilla import FLOTILLA
from systems.rulebooks.modules import MODULES

RULEBOOKS = {rulebook.id: rulebook for rulebook in (MODULES, FLOTILLA)}
