"""The learner's own copy of the course, and JupyterLab on it."""

from nncourse.commands.start.copying import copy_course
from nncourse.commands.start.lab import launch
from nncourse.commands.start.resuming import left_off

__all__ = ["copy_course", "launch", "left_off"]
