"""Odd shapes, types and values: every call gives a right answer or a clear error."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_allclose

from nncourse import SGD, Adam, Diverged, Network, datasets, heads, metrics, train
from nncourse.activations import ACTIVATIONS
from nncourse.encoding import OneHot, Scaler

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)

shapes = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=3)
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 5),
    st.floats(-1e6, 1e6),
    st.sampled_from([np.nan, np.inf, "", "a", "1", "tanh", 1j, b"x"]),
)
anything = st.one_of(
    scalars,
    st.recursive(scalars, lambda inner: st.lists(inner, max_size=3), max_leaves=6),
    arrays.arrays(st.sampled_from(["?", "u1", "f2", "f4", "c16", "U2", "M8[D]"]), shapes),
    # A whole number may be taken for a layer's size, and a huge one would fill the memory.
    arrays.arrays("i8", shapes, elements=st.integers(-1000, 1000)),
)
PAIR = [[0.0, 1.0], [1.0, 0.0]]


def in_training(name):
    def call(value):
        usual = {"x": PAIR, "t": [0, 1], "epochs": 2, "validation": (PAIR, [0, 1])}
        return train(Network([2, 1], head="sigmoid"), **usual | {name: value}).loss

    return call


def in_network(name):
    return lambda value: Network(**{"sizes": [2, 2], name: value}).parameters


NETWORK = "sizes activation head loss seed seeds weight_range"
TRAINING = "x t weights epochs batch_size optimizer validation patience snapshot_every"
CALLS = {
    **{f"train {name}": in_training(name) for name in TRAINING.split()},
    **{name: in_network(name) for name in NETWORK.split()},
    "predict": lambda v: Network([1, 2], head="softmax").predict(v),
    "gradient": lambda v: Network([2, 2], head="softmax").gradient(PAIR, v),
    "member": lambda v: Network([1, 1], seeds=range(2)).member(v).parameters,
    "rate": lambda v: in_training("optimizer")(Adam(v)),
    "momentum": lambda v: in_training("optimizer")(SGD(0.1, v)),
    "Scaler": lambda v: Scaler(v).apply(v),
    "apply": lambda v: Scaler(PAIR).apply(v),
    "OneHot": lambda v: OneHot(v).encode(v),
    "encode": lambda v: OneHot(["a", "b"]).encode(v),
    "decode": lambda v: OneHot([0, 1]).decode(v),
    "rmse": lambda v: metrics.rmse(v, [0, 1]),
    "r_squared": lambda v: metrics.r_squared(v, v),
    "tolerance": lambda v: metrics.share_within([0, 1], [0, 2], v),
    "accuracy": lambda v: metrics.accuracy(v, v),
    "log_loss": lambda v: metrics.log_loss(v, v),
    "log_loss t": lambda v: metrics.log_loss(PAIR, v),
    "auc": lambda v: metrics.auc(v, [0, 1]),
    "recall": lambda v: metrics.recall(v, [0, 1]),
    "coverage": lambda v: metrics.coverage(v, v, v),
    "bins": lambda v: metrics.reliability([0, 1], [0, 1], v).count,
    "levels": lambda v: heads.Quantiles(v).levels,
    "delta": lambda v: heads.Huber(v).delta,
    "counts": lambda v: train(Network([2, 1], head=heads.Poisson()), PAIR, v, 2).loss,
    "weighted t": lambda v: Network([2, 2]).loss(PAIR, v, [1, 0]),
    "both": lambda v: Network([2, 1]).loss(PAIR, v, v),
    "confusion": lambda v: metrics.confusion_matrix(v, v, [0, 1]),
    "classes": lambda v: metrics.confusion_matrix([0, 1], [0, 1], v),
    "split": lambda v: len(datasets.split(v, share=0.5)),
    "share": lambda v: datasets.split(range(8), share=v)[0],
    "n": lambda v: datasets.spirals(v)[0],
    "data seed": lambda v: datasets.students(3, v)[0],
    "columns": lambda v: datasets.penguins(v)[0],
}


@settings(seeded, max_examples=200)
@given(anything)
@example([0j, 1j])
@example([0, 1e-242])
def test_any_value_gives_finite_numbers_or_one_of_our_own_errors(value):
    for name, call in CALLS.items():
        try:
            result = call(value)
        except (ValueError, Diverged) as error:
            # Ours are whole sentences, raised on purpose; NumPy's are neither.
            frame = error.__traceback__
            while frame.tb_next:
                frame = frame.tb_next
            assert frame.tb_frame.f_globals["__name__"].startswith("nncourse"), name
            assert str(error).endswith("."), name
            assert "inhomogeneous" not in str(error), name
        else:
            assert np.isfinite(result).all(), name


@seeded
@given(
    x=arrays.arrays(
        st.sampled_from(["?", "u1", "i2", "i8", "f2", "f4", ">f8"]),
        st.tuples(st.integers(1, 5), st.integers(1, 4)),
        elements={"min_value": 0, "max_value": 100},
    ),
    layout=st.sampled_from([np.asfortranarray, lambda a: a[::-1, ::-1], np.ndarray.tolist]),
)
def test_type_and_memory_layout_do_not_change_the_answer(x, layout):
    odd = layout(x)
    plain = np.array(odd, dtype=float, order="C")
    nets = [Network([x.shape[1], 3, x.shape[1]]) for _ in range(2)]
    for net, table in zip(nets, (odd, plain), strict=True):
        train(net, table, table, epochs=2, batch_size=2)
    assert_allclose(nets[0].predict(odd), nets[1].predict(plain), rtol=1e-12)


@seeded
@given(
    sizes=st.lists(st.integers(1, 4), min_size=2, max_size=5),
    rows=st.integers(1, 5),
    members=st.integers(1, 4),
    batch_size=st.none() | st.integers(1, 6),
    activation=st.sampled_from(sorted(set(ACTIVATIONS) - {"square", "cube"})),
)
def test_a_stack_equals_lone_networks_whichever_axes_share_a_length(
    sizes, rows, members, batch_size, activation
):
    rng = np.random.default_rng(0)
    x, t = rng.normal(size=(rows, sizes[0])), rng.random((rows, sizes[-1]))
    stack = Network(sizes, activation, "sigmoid", seeds=range(members))
    together = train(stack, x, t, 3, batch_size, SGD(0.1, 0.5))
    for seed in range(members):
        net = Network(sizes, activation, "sigmoid", seed=seed)
        assert_allclose(together.loss[seed], train(net, x, t, 3, batch_size, SGD(0.1, 0.5)).loss)
        assert_allclose(stack.parameters[seed], net.parameters, rtol=0, atol=1e-12)


@seeded
@given(st.floats(1e-6, 1e200), st.floats(1e-3, 1e100), st.sampled_from(sorted(ACTIVATIONS)))
def test_training_at_any_scale_ends_with_finite_weights(rate, scale, activation):
    x, t = datasets.sine(6)
    stack = Network([1, 2, 1], activation, seeds=range(2))
    history = train(stack, scale * x, t, 4, 2, SGD(rate))
    assert np.isfinite(stack.parameters).all()
    assert np.isfinite(history.loss[~history.diverged]).all()
