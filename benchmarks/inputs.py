"""Checks that the folder BENCH_DATA holds all that the benchmarks read: python -m benchmarks.inputs"""

import sys

from benchmarks.common import DATA

_RECORD_PAIRS = "tableA.csv tableB.csv train.csv valid.csv test.csv"
FILES = {
    "guides": "linyi.csv beijing.csv guangdong.csv jilin.csv practice.csv",
    "guides/originals": "beijing_hukou_shenpi.docx dongguan_rencai_ruhu.pdf",
    "questions": "train.jsonl dev.jsonl dev_written.jsonl practice.jsonl offtopic.jsonl",
    "letters": "train.jsonl dev.jsonl other_region.jsonl department_services.jsonl",
    "pairs": "stsb_train.tsv stsb_test.tsv lcqmc_test.tsv",
    "extraction": "cec.jsonl",
    "extraction/cluener": "train.jsonl dev.jsonl",
    "extraction/webnlg_star": "train.jsonl test.jsonl",
    "extraction/dblp_acm": _RECORD_PAIRS,
    "extraction/amazon_google": _RECORD_PAIRS,
}


def main() -> None:
    missing = [
        f"  {folder}/: {' '.join(absent)}"
        for folder, names in FILES.items()
        if (absent := [name for name in names.split() if not (DATA / folder / name).is_file()])
    ]
    if missing:
        advice = "The public data is not part of the project. Name its folder: make bench BENCH_DATA=FOLDER"
        sys.exit("\n".join([f"{DATA} lacks:", *missing, advice]))


if __name__ == "__main__":
    main()
