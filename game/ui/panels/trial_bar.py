"""The progress of trial battles, and how the first side has done."""

from game.arena.series import wilson_interval
from game.shipyard.trial_battles import TrialBattles
from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas


def paint_trial(page: Canvas, box: Box, trial: TrialBattles, what: str) -> None:
    played, won = len(trial.battles), trial.won_by(0)
    lost = played - won - trial.drawn
    bar = box.top(10)
    page.plate(bar, theme.BORDER, radius=3)
    for colour, count in (
        (theme.DISABLED, played),
        (theme.TEAMS[1].colour, won + lost),
        (theme.ACCENT, won),
    ):
        if count:
            page.block(bar._replace(w=bar.w * count / trial.games), colour)
    if played:
        low, high = wilson_interval(won, played)
        width = page.text(f"Wins {won / played:.0%}", box.x, box.y + 30, theme.FIGURE)
        words = f"{low:.0%} to {high:.0%}, with 95% confidence"
        page.text(words, box.x + width + 10, box.y + 32, theme.SMALL, theme.SECONDARY)
    tally = f"{played} of {trial.games} {what}: {won} won, {lost} lost, {trial.drawn} drawn"
    page.text(tally, box.x, box.y + 54, theme.SMALL, theme.SECONDARY)
