"""The server writes in English, and the page holds the Chinese."""

import json
import re
from pathlib import Path

from crowdgauge.api.teaching import checks, jobs, kept
from crowdgauge.capture import causes, connection
from crowdgauge.readings.teaching import frames, job
from crowdgauge.site import hiding
from crowdgauge.store import looks
from crowdgauge.store.teaching.frames import FULL
from crowdgauge.vision import light
from crowdgauge.worker.teaching import adapting

SENTENCES = Path(__file__).parents[2] / "service/dashboard/src/shell/sentences.json"


def test_causes_and_cures_have_a_whole_chinese_reading():
    known = re.compile("|".join(json.loads(SENTENCES.read_text(encoding="utf-8"))))
    said = [*connection.CAUSES.values(), *connection.LOGGED_CAUSES.values()]
    said += [FULL, *(frames.lacking([], kind) for kind in ("hall", "bus"))]
    for module in (causes, checks, jobs, kept, job, hiding, looks, adapting, light):
        texts = [text for name, text in vars(module).items() if name.isupper()]
        said += [each for each in texts if isinstance(each, str) and re.match(r"[a-z]+ ", each)]
    assert [each for each in said if not known.fullmatch(each)] == []
