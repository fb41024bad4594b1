"""Each file here tests the claims of the lesson whose number is in its name."""

import re

import pytest


@pytest.fixture(scope="module")
def it(request, on_other_seeds):
    """The lesson's names. `printed` and `numbers` hold what each folded block of code prints."""
    names = on_other_seeds(int(re.search(r"\d\d", request.path.name)[0]))
    names.numbers = [
        [[float(n) for n in re.findall(r"-?\d+\.?\d*", line)] for line in text.splitlines()]
        for text in names.printed
    ]
    return names
