"""When training stops before its last epoch, and which parameters it then keeps."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

import numpy as np

from nncourse.guards.inputs import Array

GROWTH = 1e6  # a loss this many times its start (or 1, if larger) has diverged
SAMPLE = 100  # rows enough to see a blow-up


class Diverged(ArithmeticError):
    """The loss blew up. The network is back at the weights of its best epoch."""


class Best:
    """Each member's lowest loss so far, with its parameters."""

    def __init__(self, parameters: Array) -> None:
        self.loss = np.full(parameters.shape[:-1], np.inf)
        self.parameters = parameters.copy()

    def offer(self, loss: Any, parameters: Array) -> Any:
        """Keep the parameters of the members that improved, and say which did."""
        better = loss < self.loss
        if better.ndim:
            self.loss = np.where(better, loss, self.loss)
            self.parameters[better] = parameters[better]
        elif better:  # a lone network needs no masks, which would slow a small one down
            self.loss, self.parameters[...] = loss, parameters
        return better


class Watch:
    """Follows the losses of one run, and freezes members that diverge or run out of patience.

    `live` is the network's own parameters. `loss_on(count)` measures them on so many of the
    training rows, or on all for None.
    """

    def __init__(self, live: Array, loss_on: Callable[[Any], Any], patience: int | None) -> None:
        self.live, self.loss_on, self.patience = live, loss_on, patience
        self.start, self.frozen = live.copy(), live.copy()
        self.on_training, self.on_held_out = Best(live), Best(live)
        self.diverged = np.zeros(live.shape[:-1], dtype=bool)
        self.stopped = np.zeros(live.shape[:-1], dtype=bool)
        self.waited = np.zeros(live.shape[:-1], dtype=int)  # epochs since the held-out loss fell

    @cached_property
    def start_loss(self) -> Any:
        """Measured only once it is needed, since it costs a pass over all rows."""
        now = self.live.copy()
        try:
            self.live[...] = self.start
            return self.loss_on(None)
        finally:
            self.live[...] = now

    def after_training(self, epoch: int, loss: Any, before: Array, last: bool) -> Any:
        """Judge an epoch that began at the parameters `before`, and return the loss to record."""
        self.catch_divergence(epoch, loss)
        if np.count_nonzero(self.stopped):  # the quickest way to ask "any?"
            self.live[self.stopped] = self.frozen[self.stopped]
            best = self.on_training.loss
            if np.isinf(best).any():  # some diverged in their first epoch
                best = np.where(np.isinf(best), self.start_loss, best)
            loss = np.where(self.stopped, best, loss)
        self.on_training.offer(loss, before)
        if last:  # no later epoch will show what the final step did
            self.catch_divergence(epoch, self.loss_on(SAMPLE))
        return loss

    def after_validation(self, loss: Any) -> None:
        if self.patience:
            better = self.on_held_out.offer(np.where(self.stopped, np.inf, loss), self.live)
            self.waited = np.where(better, 0, self.waited + 1)
            self.freeze(self.waited >= self.patience, self.on_held_out)

    def blown_up(self, loss: Any) -> Any:
        return ~(abs(loss) < GROWTH * np.fmax(abs(self.start_loss), 1.0)) & ~self.stopped

    def catch_divergence(self, epoch: int, loss: Any) -> None:
        if np.count_nonzero(abs(loss) < GROWTH) == loss.size:  # the comparison is false for NaN
            return
        self.diverged |= self.blown_up(loss)
        self.freeze(self.diverged, self.on_training)
        if self.diverged.ndim == 0 and self.diverged:
            raise Diverged(
                f"Training diverged in epoch {epoch}: the loss went from {self.start_loss:.3g} to "
                f"{loss:.3g}. The network is back at the weights of its best epoch. Try a learning "
                "rate ten times smaller, and standardise the inputs and any numeric target."
            )

    def freeze(self, members: Any, best: Best) -> None:
        """Send members back to their best parameters, to stay there."""
        members = members & ~self.stopped
        self.live[members] = self.frozen[members] = best.parameters[members]
        self.stopped |= members

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type | None, *_: object) -> None:
        """Leave usable weights behind, also after an interrupt in the middle of an epoch."""
        self.live[self.stopped] = self.frozen[self.stopped]
        if self.patience and error is None:
            self.freeze(np.True_, self.on_held_out)
        if error is KeyboardInterrupt:
            self.freeze(self.blown_up(self.loss_on(SAMPLE)), self.on_training)
        self.freeze(~np.isfinite(self.live).all(axis=-1), self.on_training)
