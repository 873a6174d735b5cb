"""What one event costs the butler, by the number of people who have a record, in processor time.

./run bench butler
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.measuring.tables import print_table
from planbridge_butler.documents.event import read_event
from planbridge_butler.documents.folder import Folder
from planbridge_butler.mind import decide

SIZES = (10, 100, 1000)
REPEATS = 21
REMARKS = {
    "Small talk": "What a day it has been, number {n}",
    "A reminder": "Remind me in 5 hours to sort box {n}",
    "A liking, which rewrites the records": "I like puzzle {n}",
}


def milliseconds(records: int, remark: str) -> float:
    """The median, with reading the event and storing its effect."""
    record = {"role": "family member", "age": 70, "hobbies": "Likes comedies, and the room at 24 degrees"}
    history = {f"Resident {n}": record | {"ids": f"face-{n}"} for n in range(records)}
    speaker = {"id": f"face-{records - 1}", "activity": "sitting"}
    with tempfile.TemporaryDirectory() as path:
        Path(path, "history.json").write_text(json.dumps(history))
        folder, spent = Folder(Path(path)), []
        for n in range(REPEATS):
            began = time.process_time()
            with folder.open() as home:
                decide(home, read_event({"timestamp": n, "people": [speaker], "conversation": [remark.format(n=n)]}))
            spent.append(time.process_time() - began)
    return statistics.median(spent) * 1000


if __name__ == "__main__":
    rows = ([name, *(milliseconds(size, remark) for size in SIZES)] for name, remark in REMARKS.items())
    print_table(["Remark", *(f"{size:,} records, ms" for size in SIZES)], rows)
