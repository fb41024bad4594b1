"""Simulated data: made from a seed by a known rule, so that the truth is there to compare with."""

import numpy as np

from nncourse.activations import sigmoid
from nncourse.guards.inputs import Array, whole_number


def _generator(n: int, seed: int) -> np.random.Generator:
    whole_number("n", n)
    return np.random.default_rng(whole_number("seed", seed, least=0))


def xor() -> tuple[Array, Array]:
    """The four corners of a square, with target 1 where exactly one input is 1."""
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0.0], [1], [1], [0]])


def sine(n: int = 80, seed: int = 0) -> tuple[Array, Array]:
    """Points drawn uniformly from 0 to 6.4, and their sines."""
    x = _generator(n, seed).uniform(0, 6.4, (n, 1))
    return x, np.sin(x)


def spirals(n: int = 300, seed: int = 0) -> tuple[Array, Array]:
    """Points on three interleaved arms, and the number of each point's arm."""
    rng = _generator(n, seed)
    arm, radius = np.arange(n) % 3, rng.uniform(0.15, 1, n)
    angle = 2 * np.pi * arm / 3 + 4.5 * radius + rng.normal(0, 0.22, n)
    return 2 * radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), arm


def students(n: int = 2000, seed: int = 0) -> tuple[Array, Array, Array]:
    """Weekly study hours and attendance in percent; who passed; each one's true chance of it."""
    rng = _generator(n, seed)
    hours, attendance = rng.uniform(0, 20, (n, 1)), rng.uniform(40, 100, (n, 1))
    chance = sigmoid(6 * (1 - np.exp(-hours / 5)) + 0.05 * (attendance - 70) - 4.2)
    passed = (rng.random((n, 1)) < chance).astype(float)
    return np.hstack([hours, attendance]), passed, chance


def incomes(n: int = 600, seed: int = 0) -> tuple[Array, Array, Array, Array]:
    """Age, sex, education, and yearly income in thousands with noise of standard deviation 4."""
    rng = _generator(n, seed)
    premium = {"school": 0, "apprenticeship": 9, "bachelor": 20, "master": 34}
    age = rng.uniform(22, 65, n).round()
    sex, education = rng.choice(["female", "male"], n), rng.choice(list(premium), n)
    career = 1 - ((age - 50) / 28) ** 2
    income = 24 + 14 * career + np.array([premium[e] for e in education]) * (0.5 + 0.6 * career)
    income += np.where(sex == "male", 1.5, -1.5) + rng.normal(0, 4, n)
    return age[:, None], sex, education, income[:, None]


def rentals(n: int = 400, seed: int = 0) -> tuple[Array, Array, Array]:
    """Temperature in °C, the number of boats hired that day, and that number's true mean."""
    rng = _generator(n, seed)
    temperature = rng.uniform(-5, 35, (n, 1))
    mean = 12 * np.exp(-(((temperature - 24) / 11) ** 2))
    return temperature, rng.poisson(mean).astype(float), mean
