"""Reorders English and mines its clause patterns with Spark: with_spark.py INPUT OUTPUT_FOLDER COUNTS.json"""

import json
import sys
from pathlib import Path

from pyspark import SparkConf, SparkContext

import narabe


def main(source: str, output: str, counts: str) -> None:
    # Naming the format and language makes every partition read alike, however short it is.
    reorderer = narabe.Reorderer(format="text", lang="en", threads=1)
    # Spark would also end a line at a lone CR, which would shift a parallel corpus.
    settings = SparkConf().setAppName("narabe").set("spark.hadoop.textinputformat.record.delimiter", "\n")
    with SparkContext(conf=settings) as spark:
        lines = spark.textFile(source, minPartitions=4)
        # Nothing is shuffled, so the numbered part files hold the lines in order.
        lines.mapPartitions(reorderer).saveAsTextFile(output)
        shards = lines.mapPartitions(lambda part: [narabe.mine(part, format="text", lang="en", threads=1)])
        Path(counts).write_text(json.dumps(narabe.merge_counts(shards.collect())), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
