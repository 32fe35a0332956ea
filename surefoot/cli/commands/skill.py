import typer


def command() -> None:
    """Print a SKILL.md that teaches a coding agent to verify what it built."""
    from importlib.resources import files

    typer.echo(files("surefoot.shell_session").joinpath("SKILL.md").read_text("utf-8"), nl=False)
