# /// script
# requires-python = ">=3.11"
# dependencies = ["jupyterlab==4.6.6", "jupyter-server==2.21.3"]
# ///
"""JupyterLab at /lab, with the password as its token. State: FOLDER/settings and FOLDER/files."""

import os
import sys

from launching import fresh_start

port, folder, password = fresh_start()
(folder / "files").mkdir()
os.environ.update(
    HOME=str(folder),
    JUPYTER_TOKEN=password,
    JUPYTERLAB_SETTINGS_DIR=str(folder / "settings"),
)
options = {
    "ServerApp.ip": "127.0.0.1",
    "ServerApp.port": port,
    "ServerApp.port_retries": 0,
    "ServerApp.root_dir": folder / "files",
    "ServerApp.allow_root": True,
    "ServerApp.terminals_enabled": False,
    "LabApp.open_browser": False,
    # These three would call other hosts.
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
    "LabApp.news_url": None,
}
flags = [f"--{name}={value}" for name, value in options.items()]
os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", *flags])
