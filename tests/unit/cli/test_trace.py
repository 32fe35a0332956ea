import shutil
import webbrowser
from pathlib import Path

import pytest

from tests.support.stored_runs import attempt, result, step, store

FORMAT_1 = Path(__file__).parents[2] / "data" / "format-1"
DONE = result(steps=(step(1, attempt(1, 2)),))


@pytest.fixture
def trace(call_main):
    def run(*arguments):
        code, out, err = call_main("trace", *arguments)
        return code, out + err

    return run


def test_a_run_stored_by_the_first_release_opens(trace, tmp_path):
    """Never make `format-1` again: it stands for the traces that users have kept."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "run")

    code, said = trace(folder)

    assert code == 0
    assert "PASSED  Wrong click" in said
    assert '4. click "Save"  done' in said
    assert 'aimed at button "Save", but button "Delete account" was there' in said
    assert "data:image/jpeg;base64,/9j/" in (folder / "index.html").read_text()


def test_a_killed_suite_gets_its_pages_and_is_not_called_a_pass(trace, tmp_path):
    store(tmp_path / "whole", DONE)
    store(tmp_path / "killed", DONE, finish=False)

    code, said = trace(tmp_path)

    assert code == 0
    assert "1 passed, 1 error" in said
    assert "did not finish" in said
    assert "interrupted after step 1" in (tmp_path / "killed" / "index.html").read_text()
    assert "./killed/index.html" in (tmp_path / "index.html").read_text()


def test_open_hands_the_page_to_the_users_browser(trace, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)

    trace(store(tmp_path, DONE) / "run.jsonl", "--open")

    assert opened == [(tmp_path / "index.html").as_uri()]


def test_a_users_own_page_is_not_replaced(trace, tmp_path):
    store(tmp_path / "run", DONE)
    (tmp_path / "index.html").write_text("mine")

    _, said = trace(tmp_path)

    page = Path(said.rpartition("Viewer: ")[2].strip())
    assert (tmp_path / "index.html").read_text() == "mine"
    assert "1 passed" in page.read_text()
    shutil.rmtree(page.parent)


@pytest.mark.parametrize(("name", "words"), [("gone", "does not exist"), (".", "no stored run")])
def test_a_folder_with_no_run_is_bad_input(trace, tmp_path, name, words):
    code, said = trace(tmp_path / name)

    assert (code, words in said) == (2, True)
