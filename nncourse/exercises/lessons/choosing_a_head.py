"""The exercises of lesson 09: deriving a head from a distribution."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import lgamma
from numbers import Real
from typing import Any

import numpy as np

from nncourse.activations import sigmoid
from nncourse.exercises.comparing import kind_of
from nncourse.exercises.diagnosis import find_fault, stopped
from nncourse.exercises.exceptions import error_text
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.feedback import Hints, Result, incorrect
from nncourse.exercises.lessons import common
from nncourse.exercises.running import is_stub, run
from nncourse.exercises.samples import column, drawn, table
from nncourse.guards.inputs import Array

LESSON = "09_choosing_a_head"


def multi_hot(tag_lists: list[list], tags: list) -> np.ndarray:
    return np.array([[tag in row for tag in tags] for row in tag_lists], dtype=float)


class PoissonHead:
    def output(self, z: np.ndarray) -> np.ndarray:
        return np.exp(z)

    def loss(self, z: np.ndarray, t: np.ndarray) -> np.ndarray:
        return np.exp(z) - t * z

    def signal(self, z: np.ndarray, t: np.ndarray) -> np.ndarray:
        return np.exp(z) - t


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


def _log_factorial(t: Array) -> Array:
    return np.vectorize(lgamma)(t + 1)


COUNTS = [
    (column(-1, 0.5, 2), column(0, 3, 5)),
    (table([0.3, 1.2], [2, 0.7]), table([1, 4], [6, 0])),
    (drawn(2, 3, 1, seed=1), column(2, 0, 7)),  # a stack of two networks shares its targets
]
ONE_PER_OUTPUT = (
    "The values are added up or averaged. A head returns one value for each output, and the "
    "network combines them."
)
POISSON_MISTAKES = {
    "output": [
        Mistake(
            "The logit is returned as it is, so the predicted count can be negative.", lambda z: z
        ),
        Mistake("A sigmoid cannot exceed 1, and a count can.", sigmoid),
        Mistake(
            "The exponent has the wrong sign, so a larger logit predicts a smaller count.",
            lambda z: np.exp(-z),
        ),
    ],
    "loss": [
        Mistake(
            common.LOG_LIKELIHOOD,
            lambda z, t: t * z - np.exp(z),
            lambda z, t: t * z - np.exp(z) - _log_factorial(t),
        ),
        Mistake(
            ONE_PER_OUTPUT,
            lambda z, t: np.mean(np.exp(z) - t * z),
            lambda z, t: np.sum(np.exp(z) - t * z),
        ),
        Mistake(
            "The logit is treated as the mean count. The mean is the output, and the logit is its "
            "log.",
            lambda z, t: z - t * np.log(z),
        ),
        Mistake(
            "The target multiplies the output. In the negative log of the probability it "
            "multiplies the log of the output.",
            lambda z, t: np.exp(z) - t * np.exp(z),
        ),
        Mistake(
            "This is squared error, which comes from a Gaussian. Start from the Poisson "
            "probability.",
            lambda z, t: 0.5 * (np.exp(z) - t) ** 2,
        ),
        Mistake(
            "The target's term has the wrong sign, so a larger count would push the prediction "
            "down.",
            lambda z, t: np.exp(z) + t * z,
        ),
    ],
    "signal": [
        Mistake(common.BACKWARD_SIGNAL, lambda z, t: t - np.exp(z)),
        Mistake(
            "The target is compared with the logit. It should be compared with the predicted "
            "count.",
            lambda z, t: z - t,
        ),
        Mistake(
            "The slope of the exponential is multiplied in once too often. With this loss it "
            "cancels, as the sigmoid's does under cross-entropy.",
            lambda z, t: (np.exp(z) - t) * np.exp(z),
        ),
        Mistake(common.SLOPE_FOR_OUTPUT, lambda z, t: 1 - t / np.exp(z)),
        Mistake(
            common.AVERAGED_SIGNAL,
            lambda z, t: np.mean(np.exp(z) - t),
            lambda z, t: (np.exp(z) - t) / len(z),
        ),
    ],
}


def _judge_head(head: Any) -> Result | None:
    """Check each method as an exercise of its own."""
    if isinstance(head, type):
        outcome = run(head, ())
        if outcome.error:
            return incorrect(
                "Your class could not be created with no arguments.", error_text(outcome)
            )
        head = outcome.value
    methods: dict[str, Any] = {name: getattr(head, name, None) for name in POISSON_MISTAKES}
    if missing := [name for name, method in methods.items() if not callable(method)]:
        lacks = ", ".join(missing)
        return incorrect(f"A head is a class with three methods. What you passed lacks: {lacks}.")
    if all(map(is_stub, methods.values())):
        return Result("not attempted", "")
    for name, method in methods.items():
        if is_stub(method):
            return incorrect(f"The method {name} is still to be written.")
        if (fault := _method_fault(name, method)) is not None:
            return replace(fault, summary=f"The method {name} is wrong. {fault.summary}")
    return None


def _method_fault(name: str, method: Callable) -> Result | None:
    exercise = replace(
        POISSON_HEAD,
        solution=getattr(PoissonHead(), name),
        cases=[case[:1] for case in COUNTS] if name == "output" else COUNTS,
        mistakes=POISSON_MISTAKES[name],
        judge=None,
    )
    if name == "loss":  # log t! has no slope, so the loss is right with or without it
        full = replace(exercise, solution=lambda z, t: exercise.solution(z, t) + _log_factorial(t))
        if find_fault(full, method) is None:
            return None
    return find_fault(exercise, method)


def _head_with(name: str, method: Callable) -> type:
    return type("PoissonHead", (PoissonHead,), {name: staticmethod(method)})


POISSON_HEAD = Exercise(
    solution=PoissonHead,
    lesson=LESSON,
    section="A head for counts",
    hints=Hints(
        "A Poisson count with mean $y$ has probability $y^t e^{-y} / t!$. Take the negative log, "
        "put in $y = e^z$ and drop the term without $z$. Then differentiate. Do not sum or "
        "average.",
        r"$y = e^z$, $E = e^z - t z$ and $\dfrac{\partial E}{\partial z} = y - t$",
    ),
    judge=_judge_head,
    mistakes=[
        Mistake(
            f"The method {name} is wrong. {mistake.message}",
            *(_head_with(name, f) for f in mistake.functions),
        )
        for name, mistakes in POISSON_MISTAKES.items()
        for mistake in mistakes
    ],
)

ACTIVATIONS = ("identity", "sigmoid", "softmax", "exp")
# Why each wrong activation fails for each problem.
WRONG_ACTIVATION = {
    "temperature": {
        "sigmoid": "a sigmoid stays between 0 and 1, so it can never say 18 °C.",
        "softmax": "softmax chooses among classes, and a temperature is a number on a scale.",
        "exp": "an exponential is always positive, so it can never forecast a frost.",
    },
    "spam": {
        "identity": "an unbounded output cannot be read as the probability of a yes.",
        "softmax": (
            "softmax needs one output for each class. Over a single output it is always 1, and "
            "has no gradient."
        ),
        "exp": "an exponential can exceed 1, so it cannot be the probability of a yes.",
    },
    "language": {
        "identity": (
            "plain numbers are not probabilities, and numbering the languages would invent an "
            "order among them."
        ),
        "sigmoid": (
            "separate sigmoids could say yes to several languages or to none, and exactly one is "
            "right."
        ),
        "exp": "exponentials alone do not add up to 1, and exactly one language is right.",
    },
    "allergens": {
        "identity": "each allergen is a yes or no, and an unbounded output is not a probability.",
        "softmax": (
            "softmax makes the allergens compete for a total of 1, but a dish may have several or "
            "none."
        ),
        "exp": "the question is whether each allergen is there, not how many there are.",
    },
    "goals": {
        "identity": "an unbounded output can predict a negative number of goals.",
        "sigmoid": "a sigmoid stays below 1, and a match can have many goals.",
        "softmax": "classes would need a highest score, and would not know that 3 is close to 4.",
    },
    "position": {
        "sigmoid": "a sigmoid stays between 0 and 1, and a coordinate need not.",
        "softmax": "softmax would force the coordinates to add up to 1.",
        "exp": "an exponential is always positive, and a coordinate can be negative.",
    },
}
WRONG_COUNT = {
    "temperature": "only one number is being predicted.",
    "spam": "the probability of no follows from the probability of yes, so it needs no output.",
    "language": "every language needs a probability of its own.",
    "allergens": "every allergen is a separate yes-or-no question.",
    "goals": "the network predicts only the mean of one count.",
    "position": "each coordinate is a number to predict.",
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
        return f"the activation is right, but not the number of outputs: {WRONG_COUNT[problem]}"
    return WRONG_ACTIVATION[problem][activation]


def _judge_choices(function: Callable) -> Result | None:
    outcome = run(function, ())
    if outcome.error:
        return stopped((), (), outcome)
    choices = outcome.value
    if not isinstance(choices, Mapping):
        return incorrect(f"Your function should return a dict, but it returns {kind_of(choices)}.")
    if choices and all(choice is ... for choice in choices.values()):
        return Result("not attempted", "")
    faults = {
        problem: _choice_fault(problem, choices[problem]) if problem in choices else "no entry yet."
        for problem in WRONG_ACTIVATION
    }
    lines = [f"{problem}: {fault}" for problem, fault in faults.items() if fault]
    if not lines:
        return None
    return incorrect(
        "\n".join([f"You have {len(faults) - len(lines)} of {len(faults)} right.", *lines])
    )


def _wrong_choice(problem: str, activation: str, outputs: int) -> Mistake:
    reason = WRONG_ACTIVATION[problem].get(activation, WRONG_COUNT[problem])
    return Mistake(reason, lambda: choose_heads() | {problem: (activation, outputs)})


EXERCISES = [
    Exercise(
        solution=multi_hot,
        lesson=LESSON,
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
                "Only one tag in each row is marked. A row may have several, and each gets its 1.",
                lambda rows, tags: multi_hot([row[:1] for row in rows], tags),
                lambda rows, tags: multi_hot([row[-1:] for row in rows], tags),
            ),
            Mistake(
                "Each row is scaled to add up to 1, as for softmax. These are separate questions, "
                "and a second tag makes the first no less true.",
                lambda rows, tags: multi_hot(rows, tags) / [[len(row)] for row in rows],
            ),
            Mistake(
                "The columns are in alphabetical order. They must follow tags as given, or the "
                "outputs will be read under the wrong names.",
                lambda rows, tags: multi_hot(rows, sorted(tags)),
            ),
            Mistake(
                "The columns come from the tags that happen to occur. They must come from the "
                "argument tags, so that every batch has the same columns.",
                lambda rows, tags: multi_hot(rows, sorted(set().union(*rows))),
            ),
            Mistake(
                "Tags carry over from one row to another. Each row needs a fresh set of zeros.",
                lambda rows, tags: np.maximum.accumulate(multi_hot(rows, tags)),
                lambda rows, tags: np.tile(multi_hot(rows, tags).max(axis=0), (len(rows), 1)),
            ),
            Mistake(common.ROWS_ARE_EXAMPLES, lambda rows, tags: multi_hot(rows, tags).T),
            Mistake(
                "A row with no tags is dropped, so the targets no longer line up with the inputs. "
                "It is an example too, with every answer no.",
                lambda rows, tags: multi_hot([row for row in rows if row], tags),
            ),
            Mistake(
                "Each 1 goes where the tag stands in its own row's list. Its column is its "
                "position in tags.",
                lambda rows, tags: multi_hot([tags[: len(row)] for row in rows], tags),
            ),
        ],
    ),
    POISSON_HEAD,
    Exercise(
        solution=waiting_time_signal,
        lesson=LESSON,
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
                "This is y − t. That needs the logit to be the very number that multiplies t in "
                "the loss, and here it is not. Differentiate this loss itself.",
                lambda z, t: np.exp(z) - t,
            ),
            Mistake(
                "The sign is reversed, so descent would raise the loss. The loss is the negative "
                "log of the density.",
                lambda z, t: -waiting_time_signal(z, t),
            ),
            Mistake(common.SLOPE_FOR_OUTPUT, lambda z, t: waiting_time_signal(z, t) / np.exp(z)),
            Mistake(
                "This is the loss. The signal is its slope with respect to z.",
                lambda z, t: z + t * np.exp(-z),
            ),
            Mistake(
                "A minus sign is lost in differentiating e^(−z). Your signal is always positive, "
                "so the prediction could only ever fall.",
                lambda z, t: 1 + t * np.exp(-z),
            ),
            Mistake(
                "e^z is treated as the rate of events. Here it is the mean wait, which is one "
                "over the rate.",
                lambda z, t: t * np.exp(z) - 1,
                lambda z, t: 1 - t * np.exp(z),
            ),
            Mistake("The logit is used as the mean wait. The mean is e^z.", lambda z, t: 1 - t / z),
            Mistake(
                "The density's factor 1/y has been dropped. It depends on z, so its negative log "
                "stays in the loss and has a slope.",
                lambda z, t: -t * np.exp(-z),
            ),
            Mistake(
                "One term is a slope with respect to z, and the other with respect to y. Write "
                "the whole loss in z before you differentiate.",
                lambda z, t: 1 - t * np.exp(-2 * z),
                lambda z, t: (1 - t) * np.exp(-z),
            ),
        ],
    ),
    Exercise(
        solution=choose_heads,
        lesson=LESSON,
        section="Choosing",
        hints=Hints(
            "For each problem, ask which values the target can take, and whether its parts "
            "exclude one another. Then count the numbers that the network must produce.",
            "Any number: identity. Each separate yes or no: a sigmoid. Exactly one of $K$ "
            "classes: softmax over $K$ outputs. A count: exp.",
        ),
        judge=_judge_choices,
        mistakes=[
            _wrong_choice("temperature", "sigmoid", 1),
            _wrong_choice("temperature", "exp", 1),
            _wrong_choice("spam", "softmax", 1),
            _wrong_choice("spam", "sigmoid", 2),
            _wrong_choice("language", "sigmoid", 12),
            _wrong_choice("language", "softmax", 1),
            _wrong_choice("allergens", "softmax", 5),
            _wrong_choice("goals", "identity", 1),
            _wrong_choice("position", "softmax", 2),
            _wrong_choice("position", "identity", 1),
        ],
    ),
]
