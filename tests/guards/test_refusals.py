"""Each refusal says what was found and what to do."""

import numpy as np
import pandas as pd
import pytest

from nncourse import SGD, Adam, Network, train
from nncourse.heads import IdentitySquaredError

X = [[0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sizes": [2, 1], "head": "softmax"}, "always 1.*sigmoid"),
        ({"loss": "cross_entropy"}, "needs probabilities.*sigmoid"),
        ({"activation": "Tanh"}, "'Tanh'.*'identity', 'sigmoid', 'tanh', 'relu', 'square', 'cube'"),
        ({"activation": np.tanh}, r"pair \(function, slope\)"),
        ({"activation": (lambda z: max(z, 0), np.sign)}, "failed on an array.*np.maximum"),
        ({"activation": (np.sum, np.sign)}, "one value for each z"),
        ({"head": "relu"}, "'relu'.*'identity', 'sigmoid', 'softmax'"),
        ({"head": "sigmoid", "loss": "mse"}, "'mse'.*'cross_entropy', 'squared_error'"),
        ({"head": IdentitySquaredError}, r"Pass an object: IdentitySquaredError\(\)"),
        ({"head": IdentitySquaredError(), "loss": "squared_error"}, "Leave out loss="),
        ({"head": object()}, "output, loss and signal"),
        ({"sizes": 3}, "sizes is 3. List"),
        ({"sizes": [3]}, r"sizes is \[3\]. List"),
        ({"sizes": [2, 0, 1]}, r"sizes\[1\] is 0.*1 or more"),
        ({"sizes": [2, 1.5]}, r"sizes\[1\] is 1.5.*whole number"),
        ({"seed": -1}, "seed is -1.*0 or more"),
        ({"seed": None}, "seed is None"),
        ({"seeds": 20}, r"seeds is 20.*range\(20\)"),
        ({"seeds": []}, "one seed per member"),
        ({"seed": 1, "seeds": [1]}, "Both seed and seeds"),
        ({"weight_range": -1}, "weight_range is -1.*0 or more"),
        ({"weight_range": np.nan}, "weight_range is nan"),
    ],
)
def test_bad_network(settings, message):
    with pytest.raises(ValueError, match=message):
        Network(**{"sizes": [2, 3]} | settings)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ([[0, 1], [1, np.nan]], "x has nan in row 1, column 1.*Fill or drop"),
        ([[0, 1], [-np.inf, 0]], "x has -inf in row 1, column 0"),
        ([[0, "red"], [1, 0]], "'red' in row 0, column 1.*Encode text"),
        ([[0, 1], [None, 0]], "None in row 1, column 0"),
        ([[0, 1], [1, 10**400]], "beyond 1e308"),
        (np.array([[1j, 0]]), "not a real number"),
        (np.zeros((2, 2), dtype="datetime64[ns]"), "not a real number"),
        (np.ma.masked_equal([[0, 1], [-99, 0]], -99), "row 1, column 0.*missing"),
        (pd.DataFrame({"a": [0, 1], "b": ["u", "v"]}), "'u' in row 0, column 1"),
        (pd.DataFrame({"a": [0, 1], "b": pd.array([1, None], "Int64")}), "row 1, column 1"),
        ([[0, 1], [1]], "differ in length"),
        ([], "no rows"),
        (np.zeros((0, 2)), "no rows"),
        ([0, 1], r"shape \(2,\).*2 input.*\[\[...\]\]"),
        ([[0, 1, 2]], r"shape \(1, 3\).*\(n, 2\)"),
        (np.zeros((2, 2, 2)), r"shape \(2, 2, 2\)"),
        (3, r"shape \(\)"),
    ],
)
def test_bad_inputs(x, message):
    net = Network([2, 1])
    for call in (net.predict, lambda x: net.loss(x, [0, 1]), lambda x: train(net, x, [0, 1])):
        with pytest.raises(ValueError, match=message):
            call(x)


@pytest.mark.parametrize(
    ("head", "outputs", "t", "message"),
    [
        ("identity", 1, [1, 2], "x has 3 rows and t has 2"),
        ("identity", 1, [1], "x has 3 rows and t has 1"),
        ("identity", 1, [[1, 2, 3]], r"t has shape \(1, 3\)"),
        ("identity", 3, [1, 2, 3], r"t has shape \(3,\)"),
        ("identity", 1, [1, np.nan, 3], "t has nan in row 1"),
        ("softmax", 3, ["cat", "dog", "bird"], "'cat' in row 0.*Encode text"),
        ("softmax", 3, [1, 2, 3], "class numbers.*one-hot"),
        ("softmax", 3, [[0], [1], [2]], "class numbers.*one-hot"),
        ("softmax", 2, [[1, 0], [1, 1], [0, 1]], "Row 1 of t sums to 2.*sigmoid"),
        ("softmax", 2, [[1, 0], [0, 1], [0, 0]], "Row 2 of t sums to 0"),
        ("sigmoid", 1, [-1, 1, 1], "from -1 to 1.*no as 0 and yes as 1"),
        ("sigmoid", 1, [18, 25, 32], "from 18 to 32.*identity"),
    ],
)
def test_bad_targets(head, outputs, t, message):
    net = Network([2, outputs], head=head)
    for call in (net.loss, net.gradient, lambda x, t: train(net, x, t)):
        with pytest.raises(ValueError, match=message):
            call(X, t)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"epochs": 0}, "epochs is 0.*1 or more"),
        ({"epochs": 2.5}, "epochs is 2.5.*whole number"),
        ({"epochs": True}, "epochs is True"),
        ({"batch_size": 0}, "batch_size is 0"),
        ({"snapshot_every": -1}, "snapshot_every is -1"),
        ({"patience": 3}, "Also pass validation"),
        ({"patience": 0, "validation": (X, [0, 1, 1])}, "patience is 0"),
        ({"validation": 0.2}, "pair of held-out"),
        ({"validation": (X, [0, 1])}, "In validation: x has 3 rows and t has 2"),
        ({"optimizer": "adam"}, r"such as SGD\(0.1\)"),
        ({"optimizer": Adam}, r"such as SGD\(0.1\)"),
        ({"optimizer": SGD([0.1, 0.2])}, r"2 values.*no stack.*seeds=\[0\] \* 2"),
    ],
)
def test_bad_training_settings_leave_the_network_alone(settings, message):
    net = Network([2, 1])
    with pytest.raises(ValueError, match=message):
        train(net, X, [0, 1, 1], **settings)
    assert (net.parameters == Network([2, 1]).parameters).all()


@pytest.mark.parametrize("optimizer", [SGD, Adam])
@pytest.mark.parametrize("rate", [0, -0.1, np.nan, np.inf, "0.1", None, [], [[0.1]], [0.1, 0]])
def test_bad_rate(optimizer, rate):
    with pytest.raises(ValueError, match="learning_rate is .*above 0"):
        optimizer(rate)


@pytest.mark.parametrize("momentum", [-0.1, 1, np.nan, "high", [0.5, 1.5]])
def test_bad_momentum(momentum):
    with pytest.raises(ValueError, match="momentum is .*below 1"):
        SGD(0.1, momentum)


def test_misuse_of_networks_and_stacks():
    net, stack = Network([2, 1]), Network([2, 1], seeds=range(3))
    with pytest.raises(ValueError, match="2 values.*3 members"):
        train(stack, X, [0, 1, 1], optimizer=SGD(0.1, [0, 0.9]))
    with pytest.raises(ValueError, match="Pass a Network first"):
        train(X, [0, 1, 1], net)
    with pytest.raises(ValueError, match=r"shape \(3,\). Pass shape \(3, 3\)"):
        stack.parameters = net.parameters
    with pytest.raises(ValueError, match=r"Pass shape \(2, 1\)"):
        net.weights[0] = [1, 2]
    with pytest.raises(ValueError, match="lone network"):
        net.member(0)
    with pytest.raises(ValueError, match="index is 3.*0 to 2"):
        stack.member(3)


@pytest.mark.parametrize(
    ("head", "t", "message"),
    [
        ("sigmoid", [-1, 1, 1], "from -1 to 1.*no as 0"),
        ("softmax", [[1, 0], [1, 1], [0, 1]], "Row 1 of t sums to 2"),
    ],
)
def test_a_head_passed_as_an_object_gets_the_same_checks_as_by_name(head, t, message):
    other = Network([2, np.size(t[0])], head=head)
    with pytest.raises(ValueError, match=message):
        train(Network(other.sizes, head=other.head), X, t)


def test_unreachable_targets_give_one_warning_at_the_callers_line():
    net, t = Network([2, 1], head="sigmoid", loss="squared_error"), [18, 25, 32]
    with pytest.warns(UserWarning, match="from 18 to 32.*identity") as caught:
        history = train(net, X, t, 200, optimizer=SGD(1), validation=(X, t))
    assert [warning.filename for warning in caught] == [__file__]
    assert 2 * history.loss[-1] == pytest.approx(608.67, abs=0.1)


def test_a_flat_target_is_a_column_and_is_never_broadcast():
    net = Network([1, 1])
    net.parameters = [1, 0]
    assert net.loss([[1], [2], [3]], [1, 2, 3]) == 0
