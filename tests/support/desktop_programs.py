from pathlib import Path


def mousepad(folder, *files):
    """Mousepad's command line, with all that it stores kept in this folder."""
    homes = (f"XDG_{kind}_HOME={folder}" for kind in ("CONFIG", "DATA"))
    settings = ("GSETTINGS_BACKEND=keyfile", "LANG=C.UTF-8")
    return ["env", *homes, *settings, "mousepad", *map(str, files)]


def gtk_app(log, *options, rows=100):
    """It writes a line to the log for each thing that is done to it."""
    log.touch()
    script = Path(__file__).with_name("gtk_app.py")
    return ["/usr/bin/python3", str(script), str(log), str(rows), *options]


def qt_app(log):
    """As `gtk_app`."""
    log.touch()
    return ["/usr/bin/python3", str(Path(__file__).with_name("qt_app.py")), str(log)]
