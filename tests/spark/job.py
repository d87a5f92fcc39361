"""A streaming job on two executor processes: `job.py FOLDER` watches FOLDER/in into FOLDER/out."""

import os
import sys

from pyspark.sql import SparkSession

import priorstream.spark

OPTIONS = {"key": "service", "every": "1m", "lateness": "2m", "budget": None}


def session(master="local-cluster[2,1,2048]"):
    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.executor.memory": "2g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.shuffle.partitions": "4",
    }
    return SparkSession.builder.master(master).config(map=settings).getOrCreate()


def run(spark, folder, files_per_batch=1):
    source = spark.readStream.schema("ts timestamp, service string")
    events = source.option("maxFilesPerTrigger", files_per_batch).parquet(f"{folder}/in")
    sink = priorstream.spark.watch(events, **OPTIONS).writeStream.format("parquet")
    query = sink.option("checkpointLocation", f"{folder}/checkpoint").trigger(availableNow=True)
    query.start(f"{folder}/out").awaitTermination()


if __name__ == "__main__":
    spark = session()
    run(spark, sys.argv[1])
    spark.stop()
