"""A time flag gives the time that was meant, or a refusal."""

from datetime import UTC, datetime

import pytest
from google.protobuf.timestamp_pb2 import Timestamp

from dicehall_cli.commands.flags import read_time
from dicehall_cli.render.text import time_text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2030-01-31", (0, 0)),
        ("20300131", (0, 0)),
        ("2030-01-31T18", (18, 0)),
        ("2030-01-31 18:30", (18, 30)),
        ("2030-01-31t18:30z", (18, 30)),
        ("20300131T183005Z", (18, 30, 5)),
        ("2030-01-31T18:30+14:00", (4, 30)),
        ("2030-01-31 18:30:05 -0130", (20, 0, 5)),
        ("2030-01-31T18:30:05.250000000Z", (18, 30, 5, 250_000)),
    ],
)
def test_a_time_is_read_as_it_was_meant(text, meant):
    assert read_time(text) == datetime(2030, 1, 31, *meant, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-31+14:00",
        "2026-12-31-05:00",
        "2026-12-31Z",
        "2030-01-31 18.30",
        "2030-01-31 18,30",
        "2030-01-31 18-10",
        "2030-01-31 18:30.15",
        "2030-01-31 18:30-20",
        "2030-01-31 18:30+01:75",
        "2030-01-31 18:30 CET",
        "2030-01-31 06:30 pm",
        "2030-02-31",
        "0001-01-01T00:00+01:00",
        "1893456000",
        "",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="such as 2030-01-31"):
        read_time(text)


def test_a_printed_time_can_be_typed_back():
    time = Timestamp(seconds=1_900_000_000)
    for printed in time_text(time), time.ToJsonString(), time.ToDatetime(UTC).isoformat():
        assert read_time(printed) == time.ToDatetime(UTC)
