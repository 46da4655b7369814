"""Makes every sound in `assets/sounds`: `python -m assets.synthesise`."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
Samples = NDArray[np.float64]


def _clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def tone(start: float, end: float, seconds: float, grit: float = 0) -> Samples:
    """A glide between two pitches. Grit squares the wave off."""
    pitch = np.geomspace(start, end, len(_clock(seconds)))
    wave_form: Samples = np.tanh((1 + 8 * grit) * np.sin(2 * np.pi * np.cumsum(pitch) / RATE))
    return wave_form


def noise(low: float, high: float, seconds: float) -> Samples:
    """It is shaped as a spectrum, so it loops with no seam."""
    length = len(_clock(seconds))
    pitch = np.fft.rfftfreq(length, 1 / RATE) + 1
    spectrum = np.fft.rfft(np.random.RandomState(round(low + high)).standard_normal(length))
    samples = np.fft.irfft(
        spectrum / np.hypot(1, (low / pitch) ** 2) / np.hypot(1, (pitch / high) ** 2), length
    )
    shaped: Samples = samples / np.abs(samples).max()
    return shaped


def struck(samples: Samples, decay: float = 5, attack: float = 0.004) -> Samples:
    """It rises over `attack` seconds, and dies away to nothing."""
    along = np.linspace(0, 1, len(samples))
    return (
        samples
        * np.minimum(1, along * len(samples) / RATE / attack)
        * np.exp(-decay * along)
        * (1 - along)
    )


def mixed(*parts: tuple[float, Samples]) -> Samples:
    """Each part with the second at which it starts."""
    whole = np.zeros(max(round(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        whole[round(start * RATE) :][: len(part)] += part
    return whole


def repeated(samples: Samples, times: int, gap: float) -> Samples:
    return mixed(*((n * gap, samples) for n in range(times)))


def notes(*pitches: float, gap: float = 0.14) -> Samples:
    return mixed(
        *(
            (n * gap, struck(tone(it, it, 0.9) + tone(2 * it, 2 * it, 0.9) / 5, 3))
            for n, it in enumerate(pitches)
        )
    )


def boom(seconds: float, high: float) -> Samples:
    return struck(noise(30, high, seconds) + tone(110, 32, seconds) / 2, 3)


def _ambience(seconds: int = 12) -> Samples:
    """Each pitch makes a whole number of cycles, so that it loops."""
    turn = 2 * np.pi * _clock(seconds)
    drones = sum(
        np.sin(pitch * turn) * (1 + np.sin((n + 1) * turn / seconds + n)) / (n + 2)
        for n, pitch in enumerate((55, 82.5, 110.25, 165))
    )
    hum: Samples = drones + noise(40, 260, seconds)
    return hum


def sounds() -> dict[str, Samples]:
    """Each is scaled to its own loudness."""
    recipes = {
        "blaster": (0.5, repeated(struck(tone(1500, 220, 0.16, 0.3), 3), 3, 0.075)),
        "laser": (0.4, struck(tone(2400, 1500, 0.35) * tone(45, 45, 0.35), 1)),
        "halberd": (0.5, struck(tone(170, 260, 0.5, 1) + tone(174, 520, 0.5, 0.5), 1, 0.05)),
        "flak": (0.5, repeated(struck(noise(500, 3500, 0.09)), 7, 0.06)),
        "guns": (0.7, repeated(boom(0.25, 1400), 2, 0.13)),
        "launch": (0.5, struck(noise(300, 1800, 0.8) + tone(90, 420, 0.8) / 3, 1.5, 0.12)),
        "ram": (
            0.85,
            mixed((0, boom(0.7, 500)), (0, struck(tone(317, 290, 0.7, 1) * tone(453, 440, 0.7)))),
        ),
        "lock": (0.3, repeated(struck(tone(1320, 1320, 0.07), 0.5), 2, 0.1)),
        "shield": (0.4, struck(tone(620, 880, 0.45) + tone(631, 1330, 0.45), 3)),
        "hit": (0.7, boom(0.4, 1100)),
        "miss": (0.2, struck(noise(1500, 4000, 0.3), 2, 0.08)),
        "explosion": (0.9, mixed((0, boom(1.6, 600)), (0.14, boom(1.0, 1500) / 2))),
        "nova": (0.95, mixed((0, struck(tone(200, 2600, 0.3), 0, 0.2) / 2), (0.2, boom(2.8, 380)))),
        "alarm": (0.35, repeated(struck(tone(520, 780, 0.26, 0.4), 0.3, 0.02), 2, 0.3)),
        "countdown": (0.5, mixed((0, struck(tone(880, 880, 0.3, 0.2), 2)), (0, boom(0.5, 120)))),
        "dice": (0.3, mixed(*((n**1.4 / 22, struck(noise(900, 3000, 0.04))) for n in range(13)))),
        "engine": (0.16, struck(noise(70, 420, 0.35), 1, 0.08)),
        "jump": (0.5, struck(tone(80, 2800, 0.9, 0.2), 0.4, 0.5)),
        "signal": (0.25, notes(988, 1319, gap=0.08)),
        "round": (0.25, notes(392, 587)),
        "victory": (0.5, notes(392, 494, 587, 784)),
        "defeat": (0.5, notes(392, 349, 311, 196, gap=0.24)),
        "turn": (0.4, notes(659, 880)),
        "click": (0.2, struck(tone(1900, 1100, 0.035))),
        "ambience": (0.35, _ambience()),
    }
    return {
        name: peak * samples / np.abs(samples).max() for name, (peak, samples) in recipes.items()
    }


if __name__ == "__main__":
    for title, made in sounds().items():
        with wave.open(str(Path(__file__).parent / "sounds" / f"{title}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.round(made * 32767).astype("<i2").tobytes())
