"""Real data sets, simulated ones, and a way to hold rows out."""

from nncourse.datasets.real import bank, bikes, cars, diamonds, digits, names, path, penguins, wines
from nncourse.datasets.simulated import incomes, rentals, sine, spirals, students, xor
from nncourse.datasets.splitting import split

__all__ = [
    "bank",
    "bikes",
    "cars",
    "diamonds",
    "digits",
    "incomes",
    "names",
    "path",
    "penguins",
    "rentals",
    "sine",
    "spirals",
    "split",
    "students",
    "wines",
    "xor",
]
