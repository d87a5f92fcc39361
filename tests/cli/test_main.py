import csv
from html.parser import HTMLParser

import pytest

from tests.cli.test_sources import text

NASTY = "=1+1<script>\x1b[2J"


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_keys_stay_text_everywhere(command, tmp_path, events):
    (tmp_path / "log").write_bytes(text(events).replace("Zürich".encode(), NASTY.encode()))
    watch = ["watch", "log", "--key", "service", "--every", "1m"]
    assert (
        r"=1+1<script>\x1b[2J"
        in command(*watch, "--report", "r.html", "--fail-on-alert", code=1).stdout
    )
    [row] = csv.DictReader(command(*watch, "--format", "csv").stdout.splitlines())
    assert (row["key"], row["alert"]) == (r"'=1+1<script>\x1b[2J", "true")
    page = Tags((tmp_path / "r.html").read_text())
    assert "script" not in page.tags
    assert page.tags.count("svg") == page.tags.count("circle") == 1
    assert "=1+1<script>" in page.text


def test_it_says_what_it_picked(command, tmp_path, events):
    (tmp_path / "log").write_bytes(text(events))
    assert "the number of rows every 30s, by the time in 'ts'" in command("watch", "log").stderr


def test_the_demo_finds_what_it_planted(command, tmp_path):
    lines = command("demo").stdout.splitlines()
    found = {tuple(line.split()[:3:2]) for line in lines if line.startswith("2026")}
    assert found == {
        ("2026-03-06", "checkout"),
        ("2026-03-07", "search"),
        ("2026-03-08", "uploads"),
    }
    assert Tags((tmp_path / "priorstream-demo.html").read_text()).tags.count("svg") == 3


def test_changes_reads_what_watch_reads(command, tmp_path, events):
    thinned = [event for row, event in enumerate(events) if event[0].hour < 2 or row % 2][:4000]
    (tmp_path / "log").write_bytes(text(thinned[::-1]))
    [change] = command(
        "changes", "log", "--every", "1m", "--format", "jsonl", "--plot", "p.png"
    ).rows
    assert "2024-05-13T01:57" < change["start"] < "2024-05-13T02:03"
    assert (change["before"], change["after"]) == pytest.approx((20, 10), rel=0.1)
    assert (tmp_path / "p.png").stat().st_size > 10_000


def test_real_files(command, shared):
    tweets = command(
        "watch", shared / "data/nab/realTweets/Twitter_volume_AAPL.csv", "--format", "jsonl"
    )
    assert 3 <= len(tweets.rows) <= 45  # in eight weeks
    coal = command("changes", shared / "data/events/coal.csv", "--count", "--format", "jsonl")
    assert "1886" < coal.rows[0]["start"] < "1897"
