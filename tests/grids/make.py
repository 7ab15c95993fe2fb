"""Writes the files in this folder with pandas, pyarrow, openpyxl and XlsxWriter. Run it here."""

import datetime as dt
import uuid
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

# One table in each way that Parquet can store it. The tests know it by the same rule.
rows = range(300)
table = pa.table({
    "number": [None if row % 7 == 0 else row * row - 500 for row in rows],
    "name": [None if row % 11 == 0 else f"node {row // 3}" + "é" * (row > 250) for row in rows],
    "share": [row / 8 for row in rows],
    "tags": [[f"t{tag}" for tag in range(row % 4)] for row in rows],
})
plain = {"use_dictionary": False}
WAYS = {
    **{codec: {"compression": codec} for codec in ["none", "snappy", "gzip", "zstd", "brotli", "lz4"]},
    "small-pages": {"row_group_size": 130, "data_page_size": 60, "write_batch_size": 16, "dictionary_pagesize_limit": 99},
    "version-2": {"data_page_version": "2.0", "compression": "zstd", "write_page_checksum": True, **plain},
    "delta": {
        "column_encoding": {"number": "DELTA_BINARY_PACKED", "name": "DELTA_BYTE_ARRAY", "share": "BYTE_STREAM_SPLIT"},
        **plain,
    },
    "delta-lengths": {"column_encoding": {"name": "DELTA_LENGTH_BYTE_ARRAY"}, **plain},
}
for name, options in WAYS.items():
    pq.write_table(table, f"{name}.parquet", store_schema=False, write_statistics=False, **options)

moments = [1704448800123456789, -1, None]
pq.write_table(pa.table({
    "int64": [2**63 - 1, -(2**53) - 1, None],
    "uint64": pa.array([2**64 - 1, 0, None], pa.uint64()),
    "uint32": pa.array([2**32 - 1, 0, None], pa.uint32()),
    "double": [1e23, 3.0, float("nan")],
    "float": pa.array([0.1, 1.2345678, 3e-30], pa.float32()),
    "half": pa.array(np.array([0.1, 2, np.nan], np.float16)),
    "flag": [True, False, None],
    "decimal": pa.array([Decimal("12345678901234567890.120"), Decimal("-0.005"), Decimal("7")], pa.decimal128(30, 3)),
    "day": [dt.date(2024, 2, 29), dt.date(1900, 1, 1), None],
    "nanos": pa.array(moments, pa.timestamp("ns")),
    "utc": pa.array([1704448800000, 1500, None], pa.timestamp("ms", "UTC")),
    "time": [dt.time(9, 30), dt.time(23, 59, 59, 250000), None],
    "category": pa.array(["oak", "007", None]).dictionary_encode(),
    "bytes": [b"elm", b"\xff\x00", None],
    "uuid": pa.array([uuid.UUID(int=1).bytes, None, None], pa.uuid()),
    "lists": [[[1, 2], [None, 3]], [], None],
    "place": [{"city": "Oslo", "zone": 1}, {"city": None, "zone": 2}, None],
}), "types.parquet", store_schema=False)
pq.write_table(pa.table({"at": pa.array(moments, pa.timestamp("ns"))}), "int96.parquet", use_deprecated_int96_timestamps=True)
pd.DataFrame({"age": [30, 41]}, index=["ann", "bob"]).to_parquet("index.parquet")
pd.DataFrame({"age": [30, 41]}, index=pd.RangeIndex(5, 9, 2, name="id")).to_parquet("range-index.parquet")

# Two triangles with a bridge, and what is known of their nodes.
edges = pd.DataFrame([*map(list, "ab bc ca cd de ef fd".split())], columns=["source", "target"]).assign(weight=range(1, 8))
nodes = pd.DataFrame({"id": list("abcdef"), "age": [30, 31, 33, 60, 62, 61.5]})
groups = pd.DataFrame({"node": list("abcdef"), "group": list("xxxyyy")})
pairs = pd.DataFrame({"source": ["a"], "target": ["e"]})
SHEETS = {"Read me": pd.DataFrame({"About": ["Six people"]}), "Nodes": nodes, "Edge list": edges, "Groups": groups, "Pairs": pairs}
with pd.ExcelWriter("people.xlsx", engine="xlsxwriter") as writer:
    for name, frame in SHEETS.items():
        frame.to_excel(writer, sheet_name=name, index=False)
for name, frame in {"edges": edges, "nodes": nodes, "groups": groups, "pairs": pairs}.items():
    frame.to_parquet(f"people-{name}.parquet")
for codec in ["brotli", "zstd", "gzip", "lz4"]:
    edges.to_parquet(f"people-{codec}.parquet", compression=codec)
edges.assign(weight=["1", "2", "many", "4", "5", "6", "7"]).to_parquet("bad-weight.parquet")
pd.DataFrame({"club": ["chess", "chess", "golf"], "member": ["ann", "bob", "cy"], "years": [1, 2, 3]}) \
    .set_index(["club", "member"]).to_excel("merged.xlsx", engine="openpyxl")

for name, epoch in {"types": openpyxl.utils.datetime.WINDOWS_EPOCH, "types-1904": openpyxl.utils.datetime.MAC_EPOCH}.items():
    book = openpyxl.Workbook()
    book.epoch = epoch
    book.active.append([3.0, 1e23, 0.1, -2.5, True, "#N/A", "007", " a & <b> 😀", 42, 0.5, dt.timedelta(hours=36)])
    book.active["I1"].number_format = "00000"
    book.active["J1"].number_format = '0.0 "days"'
    for column, value in enumerate([dt.date(2024, 2, 29), dt.datetime(2024, 1, 5, 10, 0, 7), dt.time(9, 30)], 1):
        book.active.cell(4, column, value)
    book.save(f"{name}.xlsx")
