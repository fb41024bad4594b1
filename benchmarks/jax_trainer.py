"""The same training in JAX: the whole run is one compiled `lax.scan`, and a stack is a `vmap`."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.workloads import Work
from nncourse.guards.inputs import Array

jax.config.update("jax_enable_x64", True)


def jax_trainer(work: Work, seeds: range | None = None) -> Callable[[], Array]:
    """Return a function that trains and gives the flat parameters. Its first call compiles."""
    activation = jnp.tanh if work.activation == "tanh" else jax.nn.relu
    size = work.batch_size or len(work.x)
    whole = len(work.x) // size * size

    def loss(layers: Any, h: jax.Array, t: jax.Array) -> jax.Array:
        for W, b in layers[:-1]:
            h = activation(h @ W + b)
        z = h @ layers[-1][0] + layers[-1][1]
        if work.head == "identity":
            return 0.5 * jnp.sum((z - t) ** 2) / len(t)
        if work.head == "sigmoid":
            return jnp.sum(jax.nn.softplus(z) - t * z) / len(t)
        return -jnp.sum(t * jax.nn.log_softmax(z)) / len(t)

    def update(state: Any, batch: Any) -> tuple[Any, None]:
        layers, m, v, steps = state
        gradient, steps = jax.grad(loss)(layers, *batch), steps + 1
        if work.momentum is None:
            m = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, m, gradient)
            v = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, v, gradient)
            rate, share = work.rate / (1 - 0.9**steps), 1 - 0.999**steps
            move = jax.tree.map(lambda m, v: -rate * m / (jnp.sqrt(v / share) + 1e-8), m, v)
        else:
            move = v = jax.tree.map(lambda v, g: work.momentum * v - work.rate * g, v, gradient)
        return (jax.tree.map(jnp.add, layers, move), m, v, steps), None

    def run(layers: Any, key: jax.Array, x: jax.Array, t: jax.Array) -> jax.Array:
        def epoch(state: Any, key: jax.Array) -> tuple[Any, None]:
            if work.batch_size is None:
                return update(state, (x, t))
            order = jax.random.permutation(key, len(x))
            batches, rest = order[:whole].reshape(-1, size), order[whole:]
            state, _ = jax.lax.scan(update, state, (x[batches], t[batches]))
            return update(state, (x[rest], t[rest])) if len(rest) else (state, None)

        zeros = jax.tree.map(jnp.zeros_like, layers)
        keys = jax.random.split(key, work.epochs)
        state: Any = (layers, zeros, zeros, 0.0)
        state, _ = jax.lax.scan(epoch, state, keys)
        return jnp.concatenate([array.ravel() for array in jax.tree.leaves(state[0])])

    start, key = work.network(seeds=seeds), jax.random.key(0)
    layers = list(zip(start.weights, start.biases, strict=True))
    compiled = jax.jit(jax.vmap(run, (0, 0, None, None)) if seeds else run)
    keys = jax.random.split(key, len(seeds)) if seeds else key
    return lambda: np.asarray(compiled(layers, keys, work.x, work.t))
