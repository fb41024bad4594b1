import numpy as np
import pytest
from numpy.testing import assert_allclose

from nncourse.activations import relu, sigmoid
from nncourse.heads import softmax


@pytest.mark.parametrize("kind", [np.uint8, np.uint64, np.int8, np.float32])
def test_the_type_of_the_numbers_does_not_change_the_answer(kind):
    z = np.array([1, 2, 3], dtype=kind)
    assert_allclose(sigmoid(z), [0.731, 0.881, 0.953], atol=5e-4)
    assert_allclose(softmax(z), [0.090, 0.245, 0.665], atol=5e-4)
    assert_allclose(relu(z), [1, 2, 3])


@pytest.mark.filterwarnings("error")
def test_sigmoid_reaches_both_ends_without_a_warning():
    assert sigmoid(np.array([-1000, 1000])).tolist() == [0, 1]
