# /// script
# requires-python = ">=3.11"
# dependencies = []
# ///
"""TiddlyWiki behind HTTP Basic. Needs Node.js 20. State: FOLDER/wiki/tiddlers."""

import os
import subprocess

from launching import fresh_start

port, folder, password = fresh_start()
wiki = ["npx", "--yes", "tiddlywiki@5.4.1", str(folder / "wiki")]
subprocess.run([*wiki, "--init", "server"], check=True, cwd=folder)
(folder / "users.csv").write_text(f"username,password\nadmin,{password}\n")
listening = ["host=127.0.0.1", f"port={port}", "credentials=../users.csv"]
readers = ["readers=(authenticated)", "writers=(authenticated)"]
os.chdir(folder)
os.execvp("npx", [*wiki, "--listen", *listening, *readers])
