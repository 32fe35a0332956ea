def mousepad(folder, *files):
    """Mousepad's command line, with all that it stores kept in this folder."""
    homes = (f"XDG_{kind}_HOME={folder}" for kind in ("CONFIG", "DATA"))
    settings = ("GSETTINGS_BACKEND=keyfile", "LANG=C.UTF-8")
    return ["env", *homes, *settings, "mousepad", *map(str, files)]
