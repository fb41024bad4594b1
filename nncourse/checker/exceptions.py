"""Explain the exception that a learner's function raised."""

import re
from collections.abc import Sequence

from nncourse.checker.running import Outcome

# The first pattern that is found in "ErrorType: its text" supplies the explanation.
EXPLANATIONS = {
    r"matmul|not aligned": "In A @ B, the number of columns of A must equal the number of rows "
    "of B. Print the shape of each factor, and find which is not what you expect.",
    r"broadcast": "Two arrays that are combined entry by entry have shapes that do not fit. "
    "Print the shape of each, and find which is not what you expect.",
    r"inhomogeneous": "Arrays of different shapes cannot be joined into one array. Keep them in a "
    "list, and work on each in a loop.",
    r"truth value of an": "An if, and, or, max or min was given a whole array, and needs a single "
    "value. np.where and np.maximum work entry by entry.",
    r"only integer scalar arrays|list indices must be": "A Python list takes one whole number as "
    "its index. To pick several items at once, make it an array first.",
    r"converted to Python scalars": "Something that takes one number, such as math.exp or float, "
    "was given an array. NumPy's own functions work on whole arrays.",
    r"'list' object has no attribute|operand type.*'list'|multiply sequence": "This treats a "
    "Python list as an array. Loop over the list, and work on each item.",
    r"ndarray' object has no attribute '(append|count|index|pop|reverse)'": "That value is a NumPy "
    "array, which lacks a list's methods. list(...) converts it.",
    r"ellipsis": "There is still a ... where your code should be.",
    r"NoneType": "Something here is None. That is what an unfinished function returns, and so do "
    "methods that work in place, such as append, sort and shuffle.",
    r"Cannot interpret .* as a data type": "A shape goes in brackets of its own, as in "
    "np.zeros((2, 3)).",
    r"Cannot cast ufunc": "An operator such as += cannot store fractions in an array of whole "
    "numbers or of booleans. Make a new array instead.",
    r"boolean subtract|boolean negative": "NumPy does not subtract booleans. Convert them with "
    ".astype(float) first.",
    r"^AxisError": "That axis does not exist. Axis 0 runs down the rows and axis 1 across the "
    "columns, and a 1-D array has only axis 0.",
    r"^IndexError.*(out of|too many)": "An index goes beyond what is there. Positions count from "
    "0, so the last is one less than the length.",
    r"^UnboundLocalError": "A variable is read before your function has given it a value.",
    r"^OverflowError": "A number grew too large to store. e^z does so from z = 710.",
    r"^RecursionError": "The function keeps calling itself and never reaches an end.",
    r"values to unpack": "The number of names on the left differs from the number of values. "
    "If you are unpacking a list, remember that it can have any length.",
}


def explain_exception(outcome: Outcome, arguments: Sequence[str]) -> str:
    if outcome.line is None and isinstance(outcome.error, TypeError):
        wanted = f"the arguments ({', '.join(arguments)})" if arguments else "no arguments"
        if re.search(r"\w\.(output|loss|signal)\(\)", str(outcome.error)):
            wanted += ", after self"
        return f"Your function must take {wanted}. Keep the def line as the exercise gave it."
    return f"Your function stopped with an error. {usual_cause(outcome)}".strip()


def usual_cause(outcome: Outcome) -> str:
    found = (why for sign, why in EXPLANATIONS.items() if re.search(sign, error_text(outcome)))
    return next(found, "") if outcome.error else ""


def error_text(outcome: Outcome) -> str:
    return f"{type(outcome.error).__name__}: {outcome.error}"[:300]
