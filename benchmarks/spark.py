"""Spark's throughput at 100 and at 10,000 keys, on two executor processes."""

import tempfile
import time
from pathlib import Path

import pyarrow.parquet

from benchmarks.scale import log_block
from benchmarks.timing import print_header, print_row
from tests.spark import job

BATCHES = 3


def throughput(spark: object, keys: int, millions: int) -> float:
    """Events a second, when each micro-batch holds ten minutes and so many million events."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").mkdir()
        for file in range(2 * BATCHES):
            block = log_block(millions * 500_000, keys, 300 * file, 300)
            block = block.set_column(0, "ts", block["ts"].cast(pyarrow.timestamp("us", "UTC")))
            pyarrow.parquet.write_table(block, Path(folder, "in", f"{file}.parquet"))
        started = time.perf_counter()
        job.run(spark, folder, files_per_batch=2)
        return BATCHES * millions * 1e6 / (time.perf_counter() - started)


if __name__ == "__main__":
    spark = job.session()
    throughput(spark, 100, 1)  # warms the JVM up
    print_header("Events a micro-batch", "A second at 100 keys", "At 10,000 keys")
    for millions in (1, 4):
        print_row(
            f"{millions} million",
            *(f"{throughput(spark, keys, millions):,.0f}" for keys in (100, 10_000)),
        )
    spark.stop()
