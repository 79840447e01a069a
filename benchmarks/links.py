"""Links to the catalogue, on its own model-written guides: python -m benchmarks.links

Each guide is read by a row model that was fitted without its quarter of the guides. The weights of the signs
are fitted on those readings, and printed for nlp/catalogue/linking.py.
"""

from collections import Counter
from itertools import groupby

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import show
from nlp.catalogue.evidence import candidates
from nlp.catalogue.linking import link_entries
from nlp.catalogue.row_model import RowModel
from nlp.catalogue.services import SERVICES
from nlp.catalogue.written_rows import official_rows, written_rows

FOLDS = 4
HOUSEHOLD = {key for key, service in SERVICES.items() if service.household}
VERDICTS = {None: "wrong", False: "for some", True: "right"}


def main() -> None:
    guides = [list(rows) for _, rows in groupby(written_rows(), lambda row: row.guide)]
    signs, truths, counts = [], [], Counter()
    for fold in range(FOLDS):
        others = [row for place, rows in enumerate(guides) if place % FOLDS != fold for row in rows]
        model = RowModel.fit([*others, *official_rows()])
        for rows in guides[fold::FOLDS]:
            entries = [row.entry for row in rows]
            for one in candidates(entries, model):
                if one.service in HOUSEHOLD:
                    signs.append(one.signs)
                    truths.append(one.service in rows[one.entry].services)
            for row, links in zip(rows, link_entries(entries, model), strict=True):
                counts["missed"] += len(HOUSEHOLD & row.services.keys() - {link.service for link in links})
                counts.update(
                    f"{'sure' if link.sure else 'doubtful'}, {VERDICTS[row.services.get(link.service)]}"
                    for link in links
                    if link.service in HOUSEHOLD
                )
    show(f"household links of {sum(map(len, guides))} rows", dict(sorted(counts.items())))
    fitted = LogisticRegression(max_iter=1000).fit(signs, truths)
    print("WEIGHTS =", tuple(np.r_[fitted.coef_[0], fitted.intercept_].round(2).tolist()))


if __name__ == "__main__":
    main()
