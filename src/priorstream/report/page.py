"""The report: incidents ranked by score, and a chart for each key that had one."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import tzinfo
from html import escape
from importlib.resources import files

import numpy as np

from priorstream.report.chart import chart
from priorstream.report.wording import plain_time, printable, short_number, short_range
from priorstream.streams.events import Rows

MOST_ROWS, MOST_INCIDENTS, MOST_CHARTS = 2_000_000, 500, 200
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


@dataclass
class Incident:
    key: Hashable
    start: float
    end: float
    peak: Rows  # its one row with the highest score


def _name(key: Hashable) -> str:
    return escape(printable("(no key)" if key is None else str(key)))


class Report:
    """Collects rows as they come. It keeps every incident, and the latest rows for the charts."""

    def __init__(self, subject: str, local: tzinfo) -> None:
        self._subject, self._local = subject, local
        self._incidents: dict[tuple[Hashable, int], Incident] = {}
        self._blocks: deque[Rows] = deque()
        self._kept = self._rows = 0

    def add(self, rows: Rows) -> None:
        for row in np.flatnonzero(rows.reason != "").tolist():
            t, name = rows.time[row], (rows.key[row], rows.incident[row])
            if (incident := self._incidents.get(name)) is None:
                incident = self._incidents[name] = Incident(name[0], t, t, rows[[row]])
            incident.end = t
            if rows.score[row] > incident.peak.score[0]:
                incident.peak = rows[[row]]
        self._rows += len(rows)
        self._kept += len(rows)
        if self._blocks and len(self._blocks[-1]) < 1000:  # live input comes in small blocks
            rows = Rows.joined([self._blocks.pop(), rows])
        self._blocks.append(rows)
        while self._kept - len(self._blocks[0]) > MOST_ROWS:
            self._kept -= len(self._blocks.popleft())

    def html(self, notes: list[str]) -> str:
        ranked = sorted(self._incidents.values(), key=lambda incident: -incident.peak.score[0])
        rows = Rows.joined(self._blocks)
        keyed = any(key is not None for key in rows.key)
        keys = [*dict.fromkeys(incident.key for incident in ranked)] or [*dict.fromkeys(rows.key)][
            :12
        ]
        notes = [
            f"Watching {self._subject}: {self._rows:,} rows, with times in {self._local}.",
            "The band is the range of single values that would not alert by themselves.",
            "A score of 6 means one in a million.",
            *(f"Note: {note}." for note in notes),
            *[f"The table lists the worst {MOST_INCIDENTS}."] * (len(ranked) > MOST_INCIDENTS),
            *[f"The worst {MOST_CHARTS} keys have charts."] * (len(keys) > MOST_CHARTS),
            *[f"Charts show the latest {self._kept:,} rows."] * (self._kept < self._rows),
        ]
        anchors = {key: place for place, key in enumerate(keys[:MOST_CHARTS])}
        title = f"{len(ranked) or 'No'} incident{'' if len(ranked) == 1 else 's'}"
        return "\n".join(
            [
                '<!doctype html><html lang="en"><meta charset="utf-8">',
                '<meta name="viewport" content="width=device-width, initial-scale=1">',
                f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
                f"<title>{title} - priorstream</title>",
                f"<style>{files(__package__).joinpath('page.css').read_text()}</style>",
                f"<h1>{title}</h1>",
                *(f"<p>{escape(printable(note))}</p>" for note in notes),
                self._table(ranked[:MOST_INCIDENTS], anchors if keyed else None) if ranked else "",
                *self._charts(rows, anchors, keyed),
                "</html>\n",
            ]
        )

    def _table(self, incidents: list[Incident], anchors: dict[Hashable, int] | None) -> str:
        lines = [
            '<div class="scroll"><table><tr><th class="number">Score</th>',
            "" if anchors is None else "<th>Key</th>",
            '<th>From</th><th>To</th><th class="number">Value</th>',
            '<th class="number">Expected range</th><th>Reason</th></tr>',
        ]
        for incident in incidents:
            peak, name = incident.peak, _name(incident.key)
            if anchors and incident.key in anchors:
                name = f'<a href="#key-{anchors[incident.key]}">{name}</a>'
            lines += [
                f'<tr><td class="number">{short_number(round(peak.score[0], 1))}</td>',
                "" if anchors is None else f"<td>{name}</td>",
                *(
                    f"<td><time>{plain_time(t, self._local).removesuffix(':00')}</time></td>"
                    for t in (incident.start, incident.end)
                ),
                f'<td class="number">{short_number(peak.value[0])}</td>',
                f'<td class="number">{short_range(peak.lower[0], peak.upper[0])}</td>',
                f"<td>{peak.reason[0]}</td></tr>",
            ]
        return "".join(lines) + "</table></div>"

    def _charts(self, rows: Rows, anchors: dict[Hashable, int], keyed: bool) -> list[str]:
        places = np.array([anchors.get(key, -1) for key in rows.key])
        sections = []
        for key, place in anchors.items():
            if len(own := rows[places == place]):
                heading = f'<h2 id="key-{place}">{_name(key) if keyed else "The stream"}</h2>'
                sections.append(
                    heading + chart(own[np.argsort(own.time, kind="stable")], self._local)
                )
        return sections
