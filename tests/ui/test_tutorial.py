import pytest

from components.hexes import Hex
from game.catalog.lessons import lessons
from game.ui import preferences
from tests.support.window import Player, text_faults

LESSONS = pytest.mark.parametrize("lesson", lessons(), ids=lambda it: it.id)


def attend(lesson):
    return Player().click("Tutorial").click(lesson.title).instantly().wait()


@LESSONS
def test_a_lesson_is_played_through_by_clicking_what_it_points_at(lesson, home):
    player = attend(lesson)
    for _ in range(4 * len(lesson.steps)):
        scene = player.wait().scene
        if not (step := scene.progress.step):
            break
        assert not text_faults(scene)
        if scene.modal:
            player.click(next(it for it in player.spots() if player.enabled(it)))
            continue
        assert not scene.progress.must_wait(scene.picker.options), step.say
        place = scene.pointed_at()
        assert place, step.say
        if not step.until:
            player.click("Next")
        elif step.until == ("hover",):
            player.hover(place.center)
        else:
            player.click(place.center)
    assert player.scene.progress.place == len(lesson.steps)
    assert preferences.current.lessons_done == (lesson.id,)
    assert not (home / "autosaves").exists()


@LESSONS
def test_every_step_can_be_skipped_whatever_has_been_done(lesson):
    player = attend(lesson).plain_activation().plain_activation()
    for _ in lesson.steps:
        if player.scene.progress.step:
            player.click("Next" if "Next" in player.spots() else "Skip this step").wait()
    assert "Done" in player.click("All lessons").text()


def test_a_step_that_cannot_be_done_now_points_the_way_on():
    player = attend(lessons()[0]).click(Hex(-3, 0)).wait().click("Next").wait()
    assert "Not just now" in player.text()
    assert player.scene.pointed_at() == player.spots()["End activation"][1]


@pytest.mark.parametrize("answer", ["Start the tutorial", "Not now"])
def test_only_the_first_launch_offers_it(answer):
    assert hasattr(Player().click(answer).scene, "progress") == (answer != "Not now")
    assert answer not in Player().spots()
