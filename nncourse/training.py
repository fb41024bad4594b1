"""The training loop, and the record it keeps."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards import settings
from nncourse.guards.examples import Examples, training_examples, validation_examples
from nncourse.guards.inputs import Array, column_names
from nncourse.guards.progress import with_progress
from nncourse.guards.stopping import Watch
from nncourse.network import Network
from nncourse.optimizers import SGD, Adam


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

    `validation=(x, t)` records the loss on held-out rows. With `patience`, training stops once
    that loss has not improved for so many epochs, and keeps the weights at which it was lowest.
    """
    rows = training_examples(net, x, t, weights)
    held_out = validation_examples(net, validation, x, patience)
    settings.check_schedule(epochs, batch_size, patience, snapshot_every)
    optimizer = Adam(0.01) if optimizer is None else optimizer
    settings.check_optimizer(optimizer)
    step = optimizer.start(net.flat)
    net.input_names = column_names(x) or net.input_names
    net.start_biases(rows.t, rows.weights)

    gradient = np.empty_like(net.flat)
    gradient_layers = net.as_layers(gradient)
    size = batch_size or len(rows.x)
    batches = [np.s_[..., first : first + size, :] for first in range(0, len(rows.x), size)]
    losses, held_out_losses, snapshots = [], [], {0: net.parameters}

    # Overflow is reported once, as divergence, instead of by a warning at every step.
    with np.errstate(all="ignore"), Watch(net, rows, patience) as watch:
        for epoch in with_progress(range(1, epochs + 1)):
            before, logits = net.parameters, []
            x_now, t_now, w_now = shuffled(net, rows, watch.stopped) if batch_size else rows
            for batch in batches:
                entered, sums = net.forward(x_now[batch])
                logits.append(sums[-1])
                w = None if w_now is None else w_now[batch]
                net.backward(entered, sums, t_now[batch], w, gradient_layers)
                step(gradient)

            loss = net.mean_loss(np.concatenate(logits, axis=-2), t_now, w_now)
            losses.append(watch.training_loss(epoch, loss, before))
            if epoch == epochs:
                watch.last_update(epoch, x_now[batches[-1]], t_now[batches[-1]], w)
            if held_out:
                held_out_losses.append(watch.held_out_loss(epoch, *held_out))
            if snapshot_every and epoch % snapshot_every == 0:
                snapshots[epoch] = net.parameters
            if patience and watch.all_stopped:
                break

    return History(
        loss=np.array(losses).T,
        validation_loss=np.array(held_out_losses).T if held_out else None,
        snapshots=np.stack(list(snapshots.values()), axis=-2) if snapshot_every else None,
        snapshot_epochs=list(snapshots) if snapshot_every else [],
        diverged=watch.diverged if net.stack_shape else False,
    )


def shuffled(net: Network, examples: Examples, stopped: Array) -> Examples:
    """Put the rows in a new order, which each member draws from its own generator."""
    x, t, weights = examples
    order = np.arange(len(x))[None].repeat(len(net.generators), axis=0)
    for generator, rows, idle in zip(net.generators, order, stopped.flat, strict=True):
        if not idle:
            generator.shuffle(rows)
    order = order.reshape(*net.stack_shape, len(x))
    t = np.moveaxis(t.T.take(order, axis=1), 0, -1)  # by column
    return Examples(x.take(order, axis=0), t, None if weights is None else weights[order])
