"""The exercises of lesson 09: deriving a head from a distribution."""

from collections.abc import Callable, Mapping
from math import lgamma
from numbers import Real
from typing import Any

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import column, drawn, table
from nncourse.exercises import common
from nncourse.guards.inputs import Array
from nncourse.heads import Poisson


def multi_hot(tag_lists: list[list], tags: list) -> np.ndarray:
    return np.array([[tag in row for tag in tags] for row in tag_lists], dtype=float)


def waiting_time_signal(z: np.ndarray, t: np.ndarray) -> np.ndarray:
    return 1 - t * np.exp(-z)  # the slope of E = z + t e^(-z)


def choose_heads() -> dict[str, tuple[str, int]]:
    return {
        "temperature": ("identity", 1),
        "spam": ("sigmoid", 1),
        "language": ("softmax", 12),
        "allergens": ("sigmoid", 5),
        "goals": ("exp", 1),
        "position": ("identity", 2),
    }


class _FullPoisson(Poisson):
    """log t! has no slope, so the loss is right with or without it."""

    def loss(self, z: Array, t: Array) -> Array:
        return super().loss(z, t) + np.vectorize(lgamma)(t + 1)


ACTIVATIONS = {
    "identity": "gives any number, with no floor or ceiling",
    "sigmoid": "gives each output a probability of its own, between 0 and 1",
    "softmax": "shares a total of 1 among unordered classes, with an output for each",
    "exp": "gives any positive number, however large",
}
TARGETS = {
    "temperature": "a temperature is one number on a scale, which may be 18 °C or a frost",
    "spam": "this is one yes or no, and the probability of no follows from that of yes",
    "language": "exactly one language is right, so their probabilities must add up to 1",
    "allergens": "every allergen is a separate yes or no, and a dish may have several or none",
    "goals": "this is the mean of one count, which is never negative and has no highest value",
    "position": "each coordinate is a number to predict, of any size and either sign",
}


def _choice_fault(problem: str, choice: Any) -> str | None:
    match choice:
        case (str(activation), Real() as outputs):
            activation = activation.strip().lower()
        case _:
            return 'give the name of an activation and a number of outputs, as in ("exp", 3).'
    right = choose_heads()[problem]
    if (activation, outputs) == right or (problem, activation, outputs) == ("spam", "softmax", 2):
        return None
    if activation not in ACTIVATIONS:
        return f"{activation!r} is not one of {', '.join(ACTIVATIONS)}."
    if activation == right[0]:
        return f"the activation is right, but not the number of outputs: {TARGETS[problem]}."
    return f"{activation} {ACTIVATIONS[activation]}. But {TARGETS[problem]}."


def _judge_choices(answer: Callable) -> Mistake | None:
    choices = answer()
    if not isinstance(choices, Mapping):
        return Mistake("not-a-dict", "Your function should return a dict.")
    faults = {
        problem: _choice_fault(problem, choices[problem]) if problem in choices else "no entry yet."
        for problem in TARGETS
    }
    wrong = {problem: fault for problem, fault in faults.items() if fault}
    if not wrong:
        return None
    lines = [f"You have {len(faults) - len(wrong)} of {len(faults)} right."]
    lines += [f"{problem}: {fault}" for problem, fault in wrong.items()]
    return Mistake(f"head-for-{next(iter(wrong))}", "\n".join(lines))


register(
    Exercise(
        solution=multi_hot,
        section="Several labels at once",
        hints=Hints(
            "Each column asks its own yes-or-no question: is this tag in this row's list?",
            r"$t_{ij} = 1$ if `tags[j]` is in `tag_lists[i]`, and 0 otherwise.",
        ),
        cases=[
            ([["nuts", "egg"], ["milk"]], ["nuts", "milk", "egg"]),
            ([["egg"], ["milk", "egg", "nuts"], ["milk", "nuts"]], ["nuts", "milk", "egg"]),
            ([["soy", "fish"]], ["soy", "egg", "fish", "milk"]),
        ],
        edges=[([["egg"], [], ["nuts", "egg"]], ["nuts", "egg"]), ([[]], ["nuts", "egg"])],
        mistakes=[
            Mistake(
                "rows-sum-to-one",
                "Each row is scaled to add up to 1, as for softmax. These are separate questions, "
                "and a second tag makes the first no less true.",
                lambda rows, tags: multi_hot(rows, tags) / [[len(row)] for row in rows],
            ),
        ],
    ),
    Exercise(
        solution=Poisson,
        name="poisson_head",
        lesson="09_choosing_a_head",
        section="A head for counts",
        hints=Hints(
            "A Poisson count with mean $y$ has probability $y^t e^{-y} / t!$. Take the negative "
            "log, put in $y = e^z$ and drop the term without $z$. Then differentiate. Do not sum "
            "or average.",
            r"$y = e^z$, $E = e^z - t z$ and $\dfrac{\partial E}{\partial z} = y - t$",
        ),
        also_right=[_FullPoisson],
        cases=[
            (column(-1, 0.5, 2), column(0, 3, 5)),
            (table([0.3, 1.2], [2, 0.7]), table([1, 4], [6, 0])),
            (drawn(2, 3, 1, seed=1), column(2, 0, 7)),  # a stack of two shares its targets
        ],
        mistakes=[
            common.negated(Poisson().loss, method="loss"),
            Mistake(
                "reduced-loss",
                "The values are added up or averaged. A head returns one value for each output, "
                "and the network combines them.",
                lambda z, t: np.mean(np.exp(z) - t * z),
                lambda z, t: np.sum(np.exp(z) - t * z),
                method="loss",
            ),
            common.negated(Poisson().signal, method="signal"),
            Mistake(
                "slope-for-output",
                common.SLOPE_FOR_OUTPUT,
                lambda z, t: 1 - t / np.exp(z),
                method="signal",
            ),
        ],
    ),
    Exercise(
        solution=waiting_time_signal,
        section="Where y − t comes from",
        hints=Hints(
            "Follow the recipe: take the negative log of the density, put in $y = e^z$, and "
            "differentiate with respect to $z$. Do not assume that the answer is $y - t$.",
            r"$E = \log y + t / y = z + t e^{-z}$, so $\dfrac{\partial E}{\partial z} = 1 - t / "
            "y$.",
        ),
        cases=[
            (column(0, 1, -0.5), column(2, 1, 3)),
            (column(2), column(0.5)),
            (drawn(2, 3, seed=1), table([1, 4, 0.2], [6, 0.5, 2])),
        ],
        mistakes=[
            Mistake(
                "assumed-y-minus-t",
                "This is y − t. That needs the logit to be the very number that multiplies t in "
                "the loss, and here it is not. Differentiate this loss itself.",
                lambda z, t: np.exp(z) - t,
            ),
            Mistake(
                "slope-for-output",
                common.SLOPE_FOR_OUTPUT,
                lambda z, t: waiting_time_signal(z, t) / np.exp(z),
            ),
        ],
    ),
    Exercise(
        solution=choose_heads,
        section="Choosing",
        hints=Hints(
            "For each problem, ask which values the target can take, and whether its parts "
            "exclude one another. Then count the numbers that the network must produce.",
            "Any number: identity. Each separate yes or no: a sigmoid. Exactly one of $K$ "
            "classes: softmax over $K$ outputs. A count: exp.",
        ),
        judge=_judge_choices,
    ),
)
