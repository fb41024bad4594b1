import builtins
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output


class Notebook:
    def __init__(self, shell):
        self.shell, self.variables = shell, shell.user_ns

    def run(self, source):
        """What a cell displays on the way, and the value of its last line."""
        with capture_output() as captured:
            outcome = self.shell.run_cell(source, store_history=False)
        outcome.raise_error()
        self.displayed = [output.data["text/plain"] for output in captured.outputs]
        self.printed = captured.stdout
        return outcome.result

    def check(self, name, source):
        return self.run(f"{source}\ncheck({name!r}, {name})")


@pytest.fixture
def notebook(monkeypatch, tmp_path):
    """A real IPython, which keeps the source of its cells and displays things as Jupyter does."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    monkeypatch.setattr("nncourse.checker._passed", {})
    before = set(vars(builtins))
    notebook = Notebook(InteractiveShell.instance(colors="nocolor"))
    notebook.run("import numpy as np\nfrom nncourse import check, hint, solution, your_version")
    yield notebook
    InteractiveShell.clear_instance()
    for name in set(vars(builtins)) - before:
        delattr(builtins, name)
