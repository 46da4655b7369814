"""Plays a voyage with the window open, and draws every tab after every choice."""

import random

from game.voyage.captain_bot import choose, fight_it_out
from game.voyage.voyage import Voyage
from tests.support.window import Player, text_faults


def draw_every_tab(player):
    player.scene.refresh()
    for name in [it for it in player.frame().spots() if it.startswith("tab ")]:
        player.click(name)
        for owner in [it for it in player.spots() if it.startswith("for ")]:
            player.click(owner)
        assert not (faults := text_faults(player.scene)), faults


def play_drawn(rulebook, seed, most_choices=400, whims=0.15):
    """The bot chooses, but for a share of whims. Returns the number of choices made."""
    voyage, chaos, player = Voyage.begin(rulebook, seed), random.Random(seed), Player((1280, 720))
    player.navigation.voyages.begin(voyage)
    made = 0
    draw_every_tab(player)
    while not voyage.ending and made < most_choices:
        if voyage.encounter:
            fight_it_out(voyage)
        elif chaos.random() < whims:
            voyage.take(chaos.choice([it for it in voyage.options if not voyage.refusal(it)]))
        else:
            voyage.take(choose(voyage))
        draw_every_tab(player)
        made += 1
    player.window.on_close()
    return made
