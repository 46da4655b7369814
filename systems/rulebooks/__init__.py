"""Each rulebook names the mechanics that it is made of."""

from systems.rulebooks.flotilla import FLOTILLA
from systems.rulebooks.modules import MODULES
from systems.rulebooks.solar import SOLAR
from systems.rulebooks.void import VOID

RULEBOOKS = {rulebook.id: rulebook for rulebook in (MODULES, FLOTILLA, VOID, SOLAR)}
