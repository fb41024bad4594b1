"""A lecturer's own exercise."""

from nncourse.exercises import Exercise, Hints, register


def triple(x):
    return 3 * x


hints = Hints("Three times as much.", "$3x$")
register(Exercise(solution=triple, lesson="01_first", section="Try", hints=hints, cases=[(2.0,)]))
