"""The training loop, and the record it keeps."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nncourse.guards import inputs
from nncourse.guards.inputs import Array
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
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    patience: int | None = None,
    snapshot_every: int | None = None,
) -> History:
    """Train `net` in place, by default on all rows at once with Adam(0.01).

    `validation=(x, t)` records the loss on held-out rows. With `patience`, training stops once
    that loss has not improved for so many epochs, and keeps the weights at which it was lowest.
    """
    x, t = inputs.examples(net, x, t)
    held_out = inputs.validation_examples(net, validation, patience)
    inputs.check_schedule(epochs, batch_size, patience, snapshot_every)
    optimizer = Adam(0.01) if optimizer is None else optimizer
    inputs.check_optimizer(optimizer)
    step = optimizer.start(net.flat)

    gradient = np.empty_like(net.flat)
    gradient_layers = net.as_layers(gradient)
    size = batch_size or len(x)
    batches = [np.s_[..., first : first + size, :] for first in range(0, len(x), size)]
    losses, held_out_losses, snapshots = [], [], {0: net.parameters}

    # Overflow is reported once, as divergence, instead of by a warning at every step.
    with np.errstate(all="ignore"), Watch(net, x, t, patience) as watch:
        for epoch in with_progress(range(1, epochs + 1)):
            before, logits = net.parameters, []
            x_now, t_now = shuffled(net, x, t, watch.stopped) if batch_size else (x, t)
            for batch in batches:
                entered, sums = net.forward(x_now[batch])
                logits.append(sums[-1])
                net.backward(entered, sums, t_now[batch], gradient_layers)
                step(gradient)

            loss = net.mean_loss(np.concatenate(logits, axis=-2), t_now)
            losses.append(watch.training_loss(epoch, loss, before))
            if epoch == epochs:
                watch.last_update(epoch, x_now[batches[-1]], t_now[batches[-1]])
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


def shuffled(net: Network, x: Array, t: Array, stopped: Array) -> tuple[Array, Array]:
    """Put the rows in a new order, which each member draws from its own generator."""
    order = np.arange(len(x))[None].repeat(len(net.generators), axis=0)
    for generator, rows, idle in zip(net.generators, order, stopped.flat, strict=True):
        if not idle:
            generator.shuffle(rows)
    order = order.reshape(*net.stack_shape, len(x))
    return x.take(order, axis=0), np.moveaxis(t.T.take(order, axis=1), 0, -1)  # t by column
