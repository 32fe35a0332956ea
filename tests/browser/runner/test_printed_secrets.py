"""A secret that a program prints is in no message, however the output is encoded or cut."""

import socket
import sys

import pytest

import surefoot

SECRET = "Grüße-à-tous\nzweite Zeile wxyz"
OUTPUTS = {
    "stray-byte": b"\xff " + SECRET.encode(),
    "windows-1252": SECRET.encode("cp1252"),
    "utf-16": SECRET.encode("utf-16-le"),
    "last-lines": SECRET.encode() + b"\n1\n2",
    "long": SECRET.encode() + b" " * (64 * 1024 - 10),
    "longer": SECRET.encode() + b" " * (128 * 1024 - 10),
}


def printing(tmp_path, output, code=1):
    (tmp_path / "output").write_bytes(output)
    script = f"import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read()); exit({code})"
    return [sys.executable, "-c", script, str(tmp_path / "output")]


def told(drive, **keys):
    try:
        result = drive([{"pause": 0.01}], secrets=["P"], settings={"vars": {"P": SECRET}}, **keys)
    except surefoot.SetupError as error:
        return str(error)
    return result.model_dump_json()


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("source", ["setup", "serve", "verify"])
def test_the_output_of_a_command_that_fails_holds_no_secret(site, drive, tmp_path, source, output):
    site.page("Hello")
    argv = printing(tmp_path, OUTPUTS[output])
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        keys = {
            "setup": [argv],
            "serve": {"command": argv, "port": unused.getsockname()[1]},
            "verify": [{"command": argv, "within": 0.01}],
        }
        said = told(drive, **{source: keys[source]})

    assert "exited" in said
    assert not any(part in said.replace("\0", "") for part in ("tous", "wxyz"))


def test_output_that_is_misread_as_windows_1252_holds_no_secret(site, drive, tmp_path):
    site.page("Hello")
    argv = printing(tmp_path, OUTPUTS["stray-byte"], code=0)

    said = told(drive, verify=[{"command": argv, "contains": "done", "within": 0.01}])

    assert "[secret P]" in said
    assert "wxyz" not in said
