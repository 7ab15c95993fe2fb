"""For the benchmark: `pandas_tables.py write CSV FILE` saves a table in the format that FILE ends in, and
`pandas_tables.py read FILE` prints the seconds that pandas takes to read it and to number its nodes."""

import json
import sys
import time

import pandas as pd


def read(path):
    table = pd.read_excel(path, engine="calamine") if path.endswith(".xlsx") else pd.read_parquet(path)
    loaded = time.perf_counter()
    pd.factorize(pd.concat([table.iloc[:, 0], table.iloc[:, 1]]), sort=True)
    return loaded


if __name__ == "__main__":
    task, *paths = sys.argv[1:]
    if task == "write":
        table = pd.read_csv(paths[0])
        if paths[1].endswith(".xlsx"):
            table.to_excel(paths[1], index=False, engine="xlsxwriter")
        else:
            table.to_parquet(paths[1], index=False)
    else:
        loading, numbering = [], []
        while len(loading) < 3 and sum(numbering) < 5:
            start = time.perf_counter()
            loading.append(read(paths[0]) - start)
            numbering.append(time.perf_counter() - start)
        print(json.dumps({"best": min(numbering), "loading": min(loading)}))
