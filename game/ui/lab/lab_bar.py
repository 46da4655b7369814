"""The top of the Lab: what can be done with the set-up."""

import pygame

from game.ui import theme
from game.ui.lab.actions import LabActions
from game.ui.panels.top_bar import brand
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import button


def lab_bar(bar: Canvas, lab: LabActions) -> Canvas:
    brand(bar)
    x = theme.SHIP_PANEL + 20.0
    x += bar.text("Rules Lab", x, bar.height / 2, theme.BRAND._replace(tracking=1)) + 18
    bar.text("Drag the ships about", x, bar.height / 2, theme.BODY, theme.SECONDARY)
    changed = lab.house_rules.differences
    actions = (
        (
            "Roll it",
            "dice",
            lab.roll,
            lab.chart_data.refusal,
            "Takes this attack through, die by die.",
            pygame.K_r,
        ),
        (
            "Unpin" if lab.pinned else "Pin",
            "flag",
            lab.pin,
            None,
            "Keeps this set-up on the charts, to compare it with the next.",
            pygame.K_p,
        ),
        (
            "Play from here",
            "play",
            lab.play,
            lab.setup.play_refusal,
            "Starts a battle from this position. You play the attacker's team.",
            None,
        ),
        (
            "Save",
            "save",
            lab.save_position,
            lab.setup.play_refusal,
            "Keeps this position as a scenario.",
            None,
        ),
        (
            f"House rules: {len(changed)}" if changed else "House rules",
            "weapons-control",
            lab.edit_house_rules,
            lab.house_refusal,
            " ".join(changed) or "Changes any number. Pin first, to see the difference.",
            None,
        ),
        ("Rules", "help", lab.consult, None, "Opens the rules reference.", pygame.K_F1),
    )
    right = bar.width - 132.0
    button(
        bar,
        Box(right, 9, 120, theme.SMALL_BUTTON),
        "Back",
        lab.back,
        key=pygame.K_ESCAPE,
        show_key=True,
    )
    for label, icon, action, refusal, about, key in reversed(actions):
        width = bar.measure(label, theme.STRONG) + 52
        right -= width + 6
        button(
            bar,
            Box(right, 9, width, theme.SMALL_BUTTON),
            label,
            None if refusal else action,
            icon=icon,
            tip=Tip(label, about, refusal),
            key=key,
        )
    return bar
