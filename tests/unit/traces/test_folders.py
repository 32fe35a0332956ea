import pytest

from surefoot.core.errors import InputError
from surefoot.traces.folders import TraceFolders, open_output
from surefoot.traces.report import Report, write_report
from tests.support.stored_runs import result, store


def test_a_folder_is_named_after_its_scenario(tmp_path):
    assert TraceFolders(tmp_path).claim("Turn on dark mode") == tmp_path / "turn-on-dark-mode"


def test_no_name_escapes_or_collides(tmp_path):
    names = ["a", "A", "a-2", "a", "../a", "/etc", "..", "", "☃", "NUL", "report.json", "a\0b"]
    names += ["index.html", "設定" * 300, "設定" * 301, "𠮷" * 300, "\ud800"]
    folders = TraceFolders(tmp_path)

    paths = [folders.claim(name) for name in names]

    assert len(set(paths)) == len(names)
    assert set(paths) == set(tmp_path.iterdir())
    assert not {"nul", "report.json", "index.html"} & {path.name for path in paths}


def test_a_second_suite_reuses_our_folders_and_passes_over_the_users(tmp_path):
    store(tmp_path / "ours", result())
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "index.html").write_text("mine")
    (tmp_path / "file").write_text("mine")
    (tmp_path / "link").symlink_to(tmp_path / "ours")
    folders = TraceFolders(tmp_path)

    names = [folders.claim(name).name for name in ("ours", "notes", "file", "link")]

    assert names == ["ours", "notes-2", "file-2", "link-2"]


def test_without_reuse_two_processes_never_share_a_folder(tmp_path):
    claims = {TraceFolders(tmp_path, reuse=False).claim("a").name for _ in range(2)}

    assert claims == {"a", "a-2"}


def test_the_default_folder_is_new_each_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    made = {open_output(None).resolve() for _ in range(3)}

    assert len(made) == 3
    assert made == set((tmp_path / "traces").iterdir())


def test_an_earlier_report_cannot_pass_for_the_new_suites(tmp_path):
    write_report(tmp_path, Report.of([result()]))
    (tmp_path / "notes.txt").write_text("mine")

    open_output(tmp_path)

    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("name", ["index.html", "report.json"])
def test_a_users_own_file_is_never_replaced_by_the_report(tmp_path, name):
    write_report(tmp_path, Report.of([result()]))
    (tmp_path / name).write_text("mine")

    with pytest.raises(InputError, match=f"{name} was not written by Surefoot"):
        open_output(tmp_path)
    assert (tmp_path / name).read_text() == "mine"


def test_a_file_in_place_of_the_folder_is_bad_input(tmp_path):
    (tmp_path / "out").touch()

    with pytest.raises(InputError, match="not a folder"):
        open_output(tmp_path / "out")
