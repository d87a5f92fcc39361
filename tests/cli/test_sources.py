import gzip
import io
import json
import re

import pyarrow as pa
import pyarrow.parquet
import pytest

WATCH = ["--key", "service", "--every", "1m", "--all", "--format", "jsonl"]


def text(events, line="{0:%Y-%m-%dT%H:%M:%S},{1}\n", header="ts,service\n", encoding="utf-8"):
    return (header + "".join(line.format(*event, event[0].timestamp()) for event in events)).encode(
        encoding
    )


def parquet(events):
    file = io.BytesIO()
    pyarrow.parquet.write_table(
        pa.table(list(zip(*events, strict=True)), names=["ts", "service"]), file
    )
    return file.getvalue()


FORMS = {
    "semicolons, BOM, CRLF, title, blanks": lambda e: text(
        e,
        "{0:%Y-%m-%d %H:%M:%S};{1}\r\n;\r\n",
        "\ufeffExport of 2024-05-13;\r\n\r\nTS; Service\r\n",
    ),
    "tabs and no last newline": lambda e: text(e, "{0:%Y-%m-%dT%H:%M:%SZ}\t{1}\n", "ts\tservice\n")[
        :-1
    ],
    "spaces after commas": lambda e: text(e, "{0:%Y-%m-%dT%H:%M:%S}, {1}\n", "ts, service\n"),
    "newest first": lambda e: text(e[::-1]),
    "gzip": lambda e: gzip.compress(text(e)),
    "epoch seconds": lambda e: text(e, "{2:.0f},{1}\n"),
    "epoch milliseconds": lambda e: text(e, "{2:.0f}000,{1}\n"),
    "day first": lambda e: text(e, "{0:%d/%m/%Y %H:%M:%S},{1}\n"),
    "offsets": lambda e: text(
        [(t.replace(hour=t.hour + 2), k) for t, k in e], "{0:%Y-%m-%dT%H:%M:%S}+02:00,{1}\n"
    ),
    "quoted newlines": lambda e: text(
        e, '{0:%Y-%m-%dT%H:%M:%S},"a\nb, c",{1}\n', "ts,note,service\n"
    ),
    "JSON Lines": lambda e: "".join(
        json.dumps({"ts": t.isoformat(), "service": k}) + "\n" for t, k in e
    ).encode(),
    "Parquet": parquet,
}


def by_place(rows):
    return {(row["time"], row["key"]): row for row in rows}


@pytest.fixture
def clean(command, tmp_path, events):
    (tmp_path / "clean.csv").write_bytes(text(events))
    return by_place(command("watch", "clean.csv", *WATCH).rows)


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it(command, tmp_path, events, clean, form):
    (tmp_path / "log").write_bytes(FORMS[form](events))
    assert by_place(command("watch", "log", *WATCH).rows) == clean
    assert [place for place, row in clean.items() if row["alert"]] == [
        ("2024-05-13T04:00:00+00:00", "Zürich")
    ]


def test_standard_input_in_any_order(command, events, clean):
    assert by_place(command("watch", "-", *WATCH, input=text(events[::-1]).decode()).rows) == clean


def test_another_encoding_is_named_and_then_read(command, tmp_path, events, clean):
    (tmp_path / "log").write_bytes(text(events, encoding="cp1252"))
    assert "--encoding" in command("watch", "log", code=2).stderr
    assert by_place(command("watch", "log", "--encoding", "cp1252", *WATCH).rows) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("ts,v\n", "no rows"),
        (
            "Title\n\nts,v\n2024-01-01,1\n\n2024-01-02,1\nsoon,2\n",
            "line 7: 'soon' in column 'ts' is not a time",
        ),
        ("ts,value\n2024-01-01,1\n2024-01-02,many\n", "line 3: 'many' in column 'value'"),
        (
            "ts,v\n2024-01-01,1\n2024-01-02,2\n2024-01-03,1,2\n",
            "line 4: '2024-01-03,1,2' has 3 fields, not 2",
        ),
        ('{"ts": 1700000000}\n{"ts": 1700000060}\n{"ts": \n', "line 3"),
        ("ts,v\n01/02/2024,1\n01/03/2024,2\n", "ambiguous"),
        ("ts,a,b\n2024-01-01,1,2\n2024-01-02,1,2\n", "--value.*'ts', 'a', 'b'"),
        ("day,v\n45361,1\n45362,2\n", "spreadsheet"),
        ("start,end\n2024-01-01,2024-01-02\n", "--time"),
    ],
)
def test_trouble_is_named(command, tmp_path, content, message):
    (tmp_path / "log").write_text(content)
    assert re.search(message, command("watch", "log", code=2).stderr)


def test_decimal_commas_and_missing_values_and_skipped_rows(command, tmp_path):
    (tmp_path / "log").write_text(
        "Datum;Wert\n13.01.2024;1,5\n14.01.2024;NA\n15.01.2024;oops\n16.01.2024;2\n17.01.2024;3\n"
    )
    done = command("watch", "log", "--all", "--format", "jsonl", "--skip-bad-rows")
    assert [row["value"] for row in done.rows] == [1.5, None, 2, 3]
    assert "1 bad row" in done.stderr


def test_a_stray_quote_is_named(command, tmp_path):
    notes = ["fine"] * 99 + ['"oops'] + ["fine"] * 900
    lines = [f"{1_700_000_000 + row},{note}\n" for row, note in enumerate(notes)]
    (tmp_path / "log.csv").write_text("ts,note\n" + "".join(lines))
    done = command("watch", "log.csv", "--every", "1m", code=2)
    assert "101" in done.stderr
    assert "quote" in done.stderr


def test_a_renamed_log_is_not_counted_twice(command, events, tmp_path):
    (tmp_path / "app.csv").write_bytes(text(events[:3000]))
    (tmp_path / "app.csv.1").write_bytes(text(events))
    parts = [command("watch", name, *WATCH, "--state", "s") for name in ("app.csv", "app.csv.1")]
    whole = command("watch", "app.csv.1", *WATCH, "--state", "other")
    assert parts[0].rows + parts[1].rows == whole.rows
