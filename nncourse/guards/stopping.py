"""When training stops before its last epoch, and which weights it then keeps."""

from copy import deepcopy
from functools import cached_property
from typing import Any, Self

import numpy as np

from nncourse.guards.examples import Examples
from nncourse.guards.inputs import Array
from nncourse.network import Network

GROWTH = 1e6  # a loss this many times its start (or 1, if larger) has diverged


class Diverged(ArithmeticError):
    """The loss blew up. The network is back at the weights of its best epoch."""


class Best:
    """Each member's lowest loss so far, with its epoch and its parameters."""

    def __init__(self, net: Network) -> None:
        self.loss = np.full(net.stack_shape, np.inf)
        self.epoch = np.zeros(net.stack_shape, dtype=int)
        self.parameters = net.parameters

    def offer(self, loss: Any, epoch: int, parameters: Array) -> None:
        better = loss < self.loss
        np.copyto(self.loss, loss, where=better)
        np.copyto(self.epoch, epoch, where=better)
        np.copyto(self.parameters.T, parameters.T, where=better)


class Watch:
    """Follows the losses of one run, and freezes members that diverge or run out of patience."""

    def __init__(self, net: Network, rows: Examples, patience: int | None) -> None:
        self.net, self.rows, self.patience = net, rows, patience
        self.on_training, self.on_held_out = Best(net), Best(net)
        self.diverged = np.zeros(net.stack_shape, dtype=bool)
        self.stopped = np.zeros(net.stack_shape, dtype=bool)
        self.any_stopped = self.all_stopped = False
        self.start, self.frozen = net.parameters, net.parameters

    @cached_property
    def start_loss(self) -> Any:
        """Measured only once a loss looks too large, since it costs a pass over all rows."""
        net = deepcopy(self.net)
        net.flat[...] = self.start
        return net.mean_loss(net.forward(self.rows.x)[1][-1], *self.rows[1:])

    def loss_on(self, x: Array, t: Array, weights: Array | None) -> Any:
        return self.net.mean_loss(self.net.forward(x)[1][-1], t, weights)

    def training_loss(self, epoch: int, loss: Any, before: Array) -> Any:
        """Judge an epoch that began at the parameters `before`, and return the loss to record."""
        self.catch_divergence(epoch, loss)
        if self.any_stopped:
            self.net.flat[self.stopped] = self.frozen[self.stopped]
            best = self.on_training.loss
            if not self.on_training.epoch.all():  # some diverged in their first epoch
                best = np.where(self.on_training.epoch, best, self.start_loss)
            loss = np.where(self.stopped, best, loss)
        self.on_training.offer(loss, epoch, before)
        return loss

    def share_of_loss(self, x: Array, t: Array, weights: Array | None) -> Any:
        """What a few of the rows add to the mean loss: enough to see a blow-up cheaply."""
        return self.loss_on(x, t, weights) * t.shape[-2] / len(self.rows.x)

    def last_update(self, epoch: int, x: Array, t: Array, weights: Array | None) -> None:
        """No later epoch will measure what the final step did, so look at its batch again."""
        self.catch_divergence(epoch, self.share_of_loss(x, t, weights))

    def held_out_loss(self, epoch: int, x: Array, t: Array, weights: Array | None) -> Any:
        loss = self.loss_on(x, t, weights)
        if self.patience:
            self.on_held_out.offer(np.where(self.stopped, np.inf, loss), epoch, self.net.flat)
            self.freeze(epoch - self.on_held_out.epoch >= self.patience, self.on_held_out)
        return loss

    def blown_up(self, loss: Any) -> Any:
        healthy = abs(loss) < GROWTH  # false for NaN
        if np.count_nonzero(healthy) < healthy.size:
            healthy = abs(loss) < GROWTH * np.fmax(abs(self.start_loss), 1.0)
        return ~healthy & ~self.stopped

    def catch_divergence(self, epoch: int, loss: Any) -> None:
        blown = self.blown_up(loss)
        if not np.count_nonzero(blown):  # the quickest way to ask "none?"
            return
        self.diverged |= blown
        self.freeze(blown, self.on_training)
        if not self.net.stack_shape:
            raise Diverged(
                f"Training diverged in epoch {epoch}: the loss went from {self.start_loss:.3g} to "
                f"{loss:.3g}. The network is back at the weights of its best epoch. Try a learning "
                "rate ten times smaller, and standardise the inputs and any numeric target."
            )

    def freeze(self, members: Any, best: Best) -> None:
        """Send members back to their best parameters, to stay there."""
        members = members & ~self.stopped
        self.net.flat[members] = self.frozen[members] = best.parameters[members]
        self.stopped |= members
        self.any_stopped, self.all_stopped = bool(self.stopped.any()), bool(self.stopped.all())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type | None, *_: object) -> None:
        """Leave usable weights behind, also after an interrupt in the middle of an epoch."""
        self.net.flat[self.stopped] = self.frozen[self.stopped]
        if self.patience and error is None:
            self.freeze(np.True_, self.on_held_out)
        if error is KeyboardInterrupt:
            loss = self.share_of_loss(self.rows.x[:100], self.rows.t[:100], None)
            self.freeze(self.blown_up(loss), self.on_training)
        self.freeze(~np.isfinite(self.net.flat).all(axis=-1), self.on_training)
