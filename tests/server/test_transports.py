from tests.support.api import api_in
from voxarena.runs.request import TRANSPORTS


def test_every_transport_is_listed_with_the_default_first(tmp_path):
    listed = api_in(tmp_path).get("/api/transports").json()["items"]
    assert [each["name"] for each in listed] == list(TRANSPORTS)
