"""The exercises of lesson 17: a language model's targets, loss and sampling."""

import numpy as np

from nncourse.checker import Exercise, Hints, Mistake, register
from nncourse.checker.samples import drawn, flat, table
from nncourse.heads import softmax


def windows(tokens: list[int], width: int) -> tuple[np.ndarray, np.ndarray]:
    padded = [0] * width + list(tokens) + [0]
    seen = [padded[start : start + width] for start in range(len(tokens) + 1)]
    return np.array(seen), np.array(padded[width:])


def perplexity(z: np.ndarray, tokens: np.ndarray) -> float:
    z = z - z.max(axis=1, keepdims=True)
    losses = np.log(np.exp(z).sum(axis=1)) - z[np.arange(len(z)), tokens]
    return np.exp(losses.mean())


def sample_token(z: np.ndarray, temperature: float, draw: float) -> int:
    powers = np.exp((z - z.max()) / temperature)
    return int(np.argmax(np.cumsum(powers) / powers.sum() > draw))


def smoothed_signal(z: np.ndarray, tokens: np.ndarray, share: float) -> np.ndarray:
    vocabulary = z.shape[1]
    t = (1 - share) * np.eye(vocabulary)[tokens] + share / vocabulary
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True) - t


LOGITS, TOKENS = drawn(3, 4, seed=1), np.array([2, 0, 3])

register(
    Exercise(
        solution=windows,
        section="Text is a table",
        hints=Hints(
            "Pad the name first: enough dots in front to fill a window, and one behind.",
            "Window `i` is `padded[i : i + width]`, and its target is `padded[i + width]`.",
        ),
        returns=("windows", "targets"),
        cases=[([5, 13, 13, 1], 3), ([2, 15], 1), ([9, 4, 1], 2)],
        edges=[([7], 4)],
        mistakes=[
            Mistake(
                "not-shifted",
                "Each target is its window's own last token, so the answer is among the inputs. "
                "It should be the token after the window.",
                lambda tokens, width: (windows(tokens, width)[0], np.array([0, *tokens])),
            ),
            Mistake(
                "no-end",
                "The last example, whose target is the dot, is missing. Without it the model "
                "never learns to stop.",
                lambda tokens, width: tuple(part[:-1] for part in windows(tokens, width)),
            ),
        ],
    ),
    Exercise(
        solution=perplexity,
        section="How low can the loss go?",
        hints=Hints(
            "Find the mean cross-entropy as in lesson 04, shift included, and undo the log last. "
            "`z[np.arange(len(z)), tokens]` picks each row's true logit.",
            r"$e^{\bar E}$, where $\bar E$ is the mean of $\log \sum_j e^{z_j} - z_\text{true}$",
        ),
        cases=[(LOGITS, TOKENS), (table([1, -1], [0.5, 2]), np.array([1, 1]))],
        edges=[(table([1000, 1001], [-1000, -1002]), np.array([0, 1]))],
        mistakes=[
            Mistake(
                "averaged-too-late",
                "The chances, or their inverses, are averaged directly. Average the losses, which "
                "are logs, and undo the log afterwards.",
                lambda z, tokens: np.mean(1 / softmax(z)[np.arange(len(z)), tokens]),
                lambda z, tokens: 1 / np.mean(softmax(z)[np.arange(len(z)), tokens]),
            ),
        ],
    ),
    Exercise(
        solution=sample_token,
        section="Writing",
        hints=Hints(
            "Apply the temperature to the logits, then softmax, with its shift. Each running total "
            "is where one token's stretch ends.",
            r"The first token whose running total of $\text{softmax}(z/T)$ is above the draw.",
        ),
        cases=[
            (flat(1, 2, 0, 1.5), temperature, draw)
            for temperature in (1.0, 0.4, 3.0)
            for draw in (0.1, 0.2, 0.58, 0.7, 0.95)
        ],
        edges=[(flat(30, 40, 39.99), 0.01, 0.9)],
        mistakes=[
            Mistake(
                "always-likeliest",
                "The likeliest token always wins, whatever the draw, so every name would be the "
                "same.",
                lambda z, temperature, draw: z.argmax(),
            ),
            Mistake(
                "temperature-has-no-effect",
                "The temperature has no effect. It must divide the logits, before the softmax: "
                "afterwards it would only cancel out.",
                lambda z, temperature, draw: sample_token(z, 1, draw),
            ),
        ],
    ),
    Exercise(
        solution=smoothed_signal,
        section="Softer targets",
        hints=Hints(
            "Build the smoothed targets first, and check that each row adds up to 1. The true "
            "token gets its part of the share too.",
            r"$y - t$, where $t = (1 - \text{share}) \cdot \text{one-hot} + \text{share}/K$ for "
            "$K$ tokens",
        ),
        cases=[(LOGITS, TOKENS, 0.2), (table([1, -1], [0.5, 2]), np.array([1, 0]), 0.1)],
        mistakes=[
            Mistake(
                "targets-exceed-one",
                "The share is added to every token without being taken from the true one, so the "
                "targets add up to more than 1.",
                lambda z, k, share: smoothed_signal(z, k, 0) - share / z.shape[1],
            ),
            Mistake(
                "others-only",
                "The share is spread over the other tokens only. Some libraries do that, but here "
                "it goes evenly to all, the true one included.",
                lambda z, k, share: smoothed_signal(z, k, share * z.shape[1] / (z.shape[1] - 1)),
            ),
        ],
    ),
)
