"""The learner's own copy of the course, and JupyterLab on it."""

from nncourse.commands.start.copying import copy_course, left_off
from nncourse.commands.start.lab import launch

__all__ = ["copy_course", "launch", "left_off"]
