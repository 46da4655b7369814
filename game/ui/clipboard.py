"""Copying text for the user."""

import pygame

from game.ui.scenes.scene import Scene


def copy_text(scene: Scene, text: str) -> bool:
    """If it cannot be copied, it is shown."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        scene.tell("Not copied", f"{text} ({error})")
        return False
    return True
