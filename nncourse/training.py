"""The training loop, and the record it keeps."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards import settings
from nncourse.guards.examples import training_examples, validation_examples
from nncourse.guards.inputs import Array, column_names
from nncourse.guards.progress_bar import with_progress
from nncourse.guards.stopping import Watch
from nncourse.heads.common import start_unset_biases
from nncourse.heads.weighted import mean_loss, with_weights
from nncourse.network import Network
from nncourse.optimizers import SGD, Adam, Step
from nncourse.speed import Workspace, quick_arithmetic, take_by_column


@dataclass(repr=False)
class History:
    """What happened in one call of `train`. For a stack, the members come first in each array."""

    loss: Array  # per epoch: the mean over its rows, each measured before its update
    validation_loss: Array | None  # per epoch: measured on the held-out rows at its end
    snapshots: Array | None  # the parameters after each of `snapshot_epochs`
    snapshot_epochs: list[int]
    diverged: Any  # True for each member that blew up and was frozen

    def __repr__(self) -> str:
        return f"<History of {self.loss.shape[-1]:,} epochs>"


def train(
    net: Network,
    x: ArrayLike,
    t: ArrayLike,
    epochs: int = 100,
    batch_size: int | None = None,
    optimizer: SGD | Adam | None = None,
    *,
    weights: ArrayLike | None = None,
    validation: tuple[ArrayLike, ...] | None = None,
    patience: int | None = None,
    snapshot_every: int | None = None,
) -> History:
    """Train `net` in place, by default on all rows at once with Adam(0.01).

    `weights` says how much each row, or each entry of t, counts in the loss.
    `validation=(x, t)` records the loss on held-out rows. With `patience`, training stops once
    that loss has not improved for so many epochs, and keeps the parameters at which it was lowest.
    """
    # Check everything before the network is touched.
    names = column_names(x)
    x, t, weights = training_examples(net, x, t, weights)
    checked_validation = validation_examples(net, validation, names, patience)
    optimizer = Adam(0.01) if optimizer is None else optimizer
    settings.check_training(epochs, batch_size, optimizer, patience, snapshot_every)
    step = optimizer.start(net.flat)

    net.input_names = names or net.input_names
    start_unset_biases(net.head, net.biases[-1], t, weights)  # only for heads from lesson 09 on
    rows = Rows(net, x, t, weights)
    held_out = Rows(net, *checked_validation) if checked_validation else None
    size = min(batch_size or len(x), len(x))
    losses, held_out_losses, snapshots = [], [], {0: net.parameters}

    # If the loss blows up, the watch restores the best parameters that it has seen, so NumPy's
    # overflow warnings are off. Otherwise `after_training` returns the loss unchanged.
    with quick_arithmetic(size), Watch(net.flat, rows.loss, patience) as watch:
        for epoch in with_progress(range(1, epochs + 1)):
            before = net.parameters
            order = shuffled(net, len(x), watch.stopped) if batch_size else None
            loss = rows.learn(step, order, size)
            losses.append(watch.after_training(epoch, loss, before, last=epoch == epochs))
            if held_out:
                held_out_losses.append(held_out.loss())
                watch.after_validation(held_out_losses[-1])
            if snapshot_every and epoch % snapshot_every == 0:
                snapshots[epoch] = net.parameters
            if patience and watch.stopped.all():
                break

    return History(
        loss=np.array(losses).T,
        validation_loss=np.array(held_out_losses).T if held_out else None,
        snapshots=np.stack(list(snapshots.values()), axis=-2) if snapshot_every else None,
        snapshot_epochs=list(snapshots) if snapshot_every else [],
        diverged=watch.diverged if net.stack_shape else False,
    )


class Rows:
    """Examples that a network is scored on, or learns from."""

    def __init__(self, net: Network, x: Array, t: Array, weights: Array | None) -> None:
        self.net, self.x = net, x
        self.head, self.t = with_weights(net.head, t, weights)  # unchanged, if weights is None
        self.work = Workspace(net.flat, net.sizes)

    def loss(self, count: int | None = None) -> Any:
        """The mean loss on all the rows, or on the first `count`."""
        return mean_loss(self.head, self.net.forward(self.x[:count], self.work), self.t[:count])

    def learn(self, step: Step, order: Array | None, batch_size: int) -> Any:
        """One epoch: take the rows in this order, with a step after each batch. Return its loss."""
        net, head, work = self.net, self.head, self.work
        t = self.t if order is None else take_by_column(self.t, order)  # t[order]
        logits = []
        for first in range(0, len(self.x), batch_size):
            batch = slice(first, first + batch_size)
            # `take` is a quicker way to write x[order[batch]].
            x = self.x if order is None else self.x.take(order[..., batch], axis=0)
            z = net.forward(x, work)
            signal = head.signal(z, t[..., batch, :])
            gradient = net.backward(signal, work)
            step(gradient)
            logits.append(z)
        return mean_loss(head, np.concatenate(logits, axis=-2), t)


def shuffled(net: Network, rows: int, stopped: Array) -> Array:
    """The row numbers in a new order. Each member of a stack draws its own, as it would alone."""
    orders = np.arange(rows)[None].repeat(len(net.generators), axis=0)  # 0, 1, 2, ... for each
    for order, generator, has_stopped in zip(orders, net.generators, stopped.ravel(), strict=True):
        if not has_stopped:
            generator.shuffle(order)
    return orders if net.stack_shape else orders[0]
