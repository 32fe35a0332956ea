import asyncio
import os
import sys
import threading

import psutil
import pytest

from surefoot.checks.state.command import CommandCheck
from surefoot.checks.state.file import FileCheck
from surefoot.checks.state.function import FunctionCheck
from surefoot.core.evidence import CheckOutcome, CommandOutput, FileContent, Unreadable


def python(code, *arguments):
    return CommandCheck(argv=(sys.executable, "-c", code, *arguments))


async def test_a_file_is_read_from_the_scenarios_folder_in_any_encoding(read, tmp_path):
    check = FileCheck(path="a.txt", contains=("é",))
    assert await read(check) == FileContent(None)
    (tmp_path / "a.txt").write_bytes("é\r\n".encode("utf-16"))
    assert await read(check) == FileContent("é\n")


async def test_a_tilde_that_names_no_user_is_part_of_the_files_name(read, tmp_path):
    (tmp_path / "~$report.docx").touch()
    assert await read(FileCheck(path="~$report.docx")) == FileContent("")


async def test_what_is_no_plain_file_or_is_too_large_is_unreadable(read, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "large").touch()
    os.truncate(tmp_path / "large", 33 * 2**20)
    assert "not a regular file" in (await read(FileCheck(path="pipe"))).cause
    assert "larger than" in (await read(FileCheck(path="large", contains=("x",)))).cause
    assert await read(FileCheck(path="large")) == FileContent("")


async def test_a_command_runs_in_the_scenarios_folder_with_no_shell(read, tmp_path):
    code = "import os, sys; print(os.getcwd(), sys.argv[1], sys.stdin.read()); sys.exit('no')"
    assert await read(python(code, "$HOME; ls")) == CommandOutput(
        1, f"{tmp_path} $HOME; ls \n", "no\n"
    )


async def test_a_command_that_cannot_start_or_floods_is_unreadable(read):
    assert "./none could not be started" in (await read(CommandCheck(argv=("./none",)))).cause
    assert "more than 32 MiB" in (await read(python("while True: print('x' * 2**20)"))).cause


async def test_a_late_command_is_killed_with_its_children(read, tmp_path):
    evidence = await read(CommandCheck(argv=("sh", "-c", "sleep 600 & echo $! > pid; wait")), 0)
    assert evidence == Unreadable("sh did not end in time, and was stopped")
    child = int((tmp_path / "pid").read_text())
    for _ in range(200):
        if not psutil.pid_exists(child) or psutil.Process(child).status() == "zombie":
            return
        await asyncio.sleep(0.05)
    pytest.fail("the child is still running")


async def test_a_command_that_leaves_a_server_behind_still_ends(read):
    output = await read(CommandCheck(argv=("sh", "-c", "sleep 600 & echo $!")))
    server = psutil.Process(int(output.stdout))
    assert server.status() != "zombie"
    server.kill()


def asserts():
    raise AssertionError("2 orders")


async def later():
    await asyncio.sleep(0.01)
    return True


@pytest.mark.parametrize(
    ("function", "answer"),
    [
        (
            lambda: threading.current_thread() is not threading.main_thread(),
            CheckOutcome(True, "it returned True"),
        ),
        (later, CheckOutcome(True, "it returned True")),
        (lambda: False, CheckOutcome(False, "it returned False")),
        (asserts, CheckOutcome(False, "2 orders")),
    ],
)
async def test_a_function_answers_even_at_the_deadline(read, function, answer):
    assert await read(FunctionCheck(function=function), 0) == answer


@pytest.mark.parametrize(
    "function",
    [lambda: None, lambda: 1, lambda: "false", lambda: 1 / 0, sys.exit, iter([]).__next__],
)
async def test_any_other_outcome_of_a_function_is_unreadable(read, function):
    assert (await read(FunctionCheck(function=function))).cause.startswith("the function r")


async def test_a_function_that_hangs_is_left_behind(read):
    release = threading.Event()
    assert "no answer within" in (await read(FunctionCheck(function=release.wait), 0)).cause
    release.set()
