"""Running JupyterLab on the learner's folder."""

import os
import sysconfig
from pathlib import Path
from urllib.parse import quote

lazy from jupyter_server.serverapp import flags
lazy from jupyterlab.labapp import LabApp


def launch(folder: Path, notebook: str, options: list[str]) -> None:
    """Serve the folder, opened at the notebook, until the learner stops it."""
    # Kernels, `!pip` and terminals use this environment, though nobody activated it.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    _put_first("PATH", sysconfig.get_path("scripts"))
    # Defaults only, such as opening Markdown rendered: the learner's own settings still win.
    _put_first("JUPYTER_CONFIG_PATH", str(Path(__file__).with_name("jupyter")))

    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
            *options,
        ]
    )


def takes_a_value(option: str) -> bool:
    """Whether JupyterLab reads the next word as this option's value, as in --port 8890."""
    return option.lstrip("-") not in {*flags, *LabApp.flags}


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
