import pytest

from surefoot.core.dom_snapshots import ShownDocuments
from surefoot.core.errors import InputError
from surefoot.traces import snapshot_log
from surefoot.traces.recorder import RunRecorder
from surefoot.traces.stored_snapshots import read_snapshots
from surefoot.traces.viewer.moments import Moments
from tests.support.stored_runs import START, HandClock, attempt, scenario

PAGE = {"0": ["#document", {}, [1], {"size": [800, 600]}], "1": ["p", {}, [2]], "2": "First"}


class Looks:
    def __init__(self, folder, secrets=None):
        self.folder, self.clock = folder, HandClock()
        self.log = RunRecorder(folder, scenario(secrets=secrets), "run", self.clock).snapshots

    def see(self, at, nodes, *, keep=True, top="d"):
        self.clock.time = START + at
        self.log.change("d", nodes)
        self.log.show(ShownDocuments(top))
        if keep:
            self.log.keep()

    def stored(self):
        self.log.end_step()
        return read_snapshots(self.folder)


def test_what_came_and_went_between_two_moments_is_not_stored(tmp_path):
    looks = Looks(tmp_path)
    looks.see(1, PAGE)
    looks.see(2, {"1": ["p", {}, [3]], "3": "Spinner"}, keep=False)
    looks.see(3, {"1": ["p", {}, [4]], "4": "Done"})

    changes = [each.line["changes"]["d"] for each in looks.stored().snapshots]

    assert changes == [PAGE, {"1": ["p", {}, [4]], "4": "Done"}]


def test_a_secret_that_the_page_let_through_is_removed(tmp_path):
    looks = Looks(tmp_path, {"KEY": "quartz"})
    looks.see(1, PAGE | {"1": ["p", {"title": "quartz"}, [2], {"value": "quartz"}], "2": "quartz"})
    looks.log.add_resource("http://app/quartz.css", "text/css", b"p::after {content: 'quartz'}")

    looks.stored()

    text = (tmp_path / "snapshots.jsonl").read_text()
    assert ("quartz" in text, text.count("[secret KEY]")) == (False, 5)


@pytest.mark.parametrize("why", ["no look", "unread page", "past the limit"])
def test_an_older_snapshot_never_stands_for_what_followed_an_input(tmp_path, monkeypatch, why):
    looks = Looks(tmp_path)
    looks.see(1, PAGE)
    looks.stored()
    if why == "past the limit":
        monkeypatch.setattr(snapshot_log, "MOST_BYTES", 1)
    if why != "no look":
        looks.see(3, {"2": "Second"}, top=None if why == "unread page" else "d")

    moments = Moments([], looks.stored(), [])

    assert moments.before(START + 2)["snapshot"] == 0
    assert moments.after(attempt(2, 4)) is None


def test_a_damaged_file_is_named_with_its_line(tmp_path):
    (tmp_path / "snapshots.jsonl").write_text('{"snapshot": {"at": 1}}\n{"snapshot": {"at": []}}\n')

    with pytest.raises(InputError, match=r"snapshots\.jsonl:2: this file is damaged"):
        read_snapshots(tmp_path)
