"""Which rows keep their ids across an upload: python -m benchmarks.renames

In each trial the new file rewords some rows, and drops others while unseen rows of the same guide arrive.
An id that passes to an arrival is wrong: it would carry labels to another service.
"""

import random
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.common import DATA, OWN_DATA, enter, show
from kg.guide import Row
from kg.readers import read_guide

GUIDES = [
    DATA / "guides" / "linyi.csv",
    DATA / "guides" / "guangdong.csv",
    Path(__file__).parents[1] / "chatbot" / "guides" / "sample" / "sample_guide.csv",
    OWN_DATA / "guides" / "usual_names.csv",
    OWN_DATA / "guides" / "unusual_names.csv",
]
SHARE = 0.15
REWORDINGS = [
    lambda name: f"办理{name}",
    lambda name: f"{name}（全程网办）",
    lambda name: f"{name}（本市）",
    lambda name: f"{name}申请",
    lambda name: name.replace("落户", "入户").replace("变更", "更改").replace("查询", "查询服务") + "业务",
    lambda name: name[-2:] + name[:-2],
    lambda name: name[2:] if len(name) > 7 else f"个人{name}",
]


def trial(rows: list[Row], seed: int) -> Counter[str]:
    from chatbot.guides.versions import with_ids

    chance = random.Random(seed)
    rows = list({row.title: row for row in with_ids("guide", rows, [], set())}.values())
    chance.shuffle(rows)
    size = round(SHARE * len(rows))
    reworded, dropped, arrivals = (rows[start : start + size] for start in (0, size, 2 * size))
    new = [replace(row, item=chance.choice(REWORDINGS)(row.item)) for row in reworded]
    # Every other one has a cell edited too.
    new[::2] = [replace(row, cells=row.cells | {"method_time": "当场办结"}) for row in new[::2]]
    old = {row.row_id for row in reworded + dropped}
    found = with_ids("guide", [replace(row, row_id="") for row in new + arrivals], reworded + dropped, set())
    counts = Counter(reworded=size, followed=0, wrong=0)
    for before, after in zip(new + arrivals, found, strict=True):
        if after.row_id in old:
            counts["followed" if after.row_id == before.row_id else "wrong"] += 1
    return counts


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        enter(Path(home))
        overall: Counter[str] = Counter()
        for file in GUIDES:
            rows = read_guide(file.read_bytes(), file.name).rows
            total: Counter[str] = Counter()
            for seed in range(3 if len(rows) > 1000 else 20):
                total.update(trial(rows, seed))
            show(file.name, total)
            overall.update(total)
        show("all", overall)


if __name__ == "__main__":
    main()
