"""Runs on two executors of their own, and compares with the command that CHARWIRE_COMMAND names."""

import json
import os
import subprocess
import sys
from pathlib import Path

import charwire.spark
import pyspark
import pytest
from pyspark.sql import SparkSession
from samples import BINARY, ENCODED, RUSSIAN

FILES = [
    *(text.encode(codec) for text, codec in ENCODED),
    "la fenÃªtre fermÃ©e\1\n".encode() + RUSSIAN.encode(),
    b"\xff\xfea\0\0\xdcb\0",
    BINARY,
]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("spark")
    # The workers keep their logs under the home of Spark.
    for part in Path(pyspark.__path__[0]).iterdir():
        (scratch / part.name).symlink_to(part)
    os.environ.update(
        SPARK_HOME=str(scratch),
        PYSPARK_PYTHON=sys.executable,
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_HOSTNAME="localhost",
    )
    options = {
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.sql.warehouse.dir": str(scratch / "warehouse"),
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
        "spark.cores.max": "2",
        # Short runs gain nothing from the optimising compiler.
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    }
    with SparkSession.builder.master("local-cluster[2,1,1024]").config(map=options).getOrCreate() as session:
        yield session


def command(*arguments):
    return subprocess.run([os.environ["CHARWIRE_COMMAND"], *arguments], check=False, capture_output=True)


def test_a_folder_of_files_reads_as_with_the_command(spark, tmp_path):
    for number, content in enumerate(FILES):
        (tmp_path / str(number)).write_bytes(content)
    executor = pyspark.sql.functions.udf(lambda _: os.getppid(), "long")
    columns = charwire.spark.detect("content"), charwire.spark.decode("content"), charwire.spark.clean("content")
    rows = spark.read.format("binaryFile").load(str(tmp_path)).select("path", executor("length"), *columns).collect()
    assert len(rows) == len(FILES)
    assert len({row[1] for row in rows}) >= 2

    for row in rows:
        path = tmp_path / Path(row.path).name
        expected = json.loads(command("detect", "--json", path).stdout)
        assert (row.detected.encoding, row.detected.language) == (expected["encoding"], expected["language"])
        assert row.detected.confidence == pytest.approx(expected["confidence"] or 0, abs=0.001)
        for result, run in (
            (row.decoded, command("convert", path)),
            (row.cleaned, command("clean", "--on-error=stop", path)),
        ):
            if run.returncode == 0:
                assert (result.text, result.error) == (run.stdout.decode(), None)
            else:
                assert result.text is None and result.error
    errors = sorted(row.decoded.error for row in rows if row.decoded.error)
    assert len(errors) == 2 and any(error.startswith("offset 4: ") for error in errors)


def test_nulls_strings_and_options(spark):
    frame = spark.sql("select * from values ('Müller'), (null), (''), (cast(x'61ff' as string)) as t(name)")
    decoded = charwire.spark.decode(frame.name, "utf-8", "replace")
    cleaned = charwire.spark.clean("name", "utf-8", "ignore", repertoire="ascii", language="de")
    assert [(tuple(row.decoded), tuple(row.cleaned)) for row in frame.select(decoded, cleaned).collect()] == [
        (("Müller", "UTF-8", 1.0, 0, None), ("Mueller", 0, None)),
        ((None,) * 5, (None,) * 3),
        (("", "UTF-8", 1.0, 0, None), ("", 0, None)),
        (("a�", "UTF-8", 1.0, 1, None), ("a", 1, None)),
    ]


def test_json_keys_that_fold_to_one_are_an_error(spark):
    column = charwire.spark.clean("json", format="json", repertoire="ascii")
    [row] = spark.createDataFrame([('{"é": 1, "e": 2}',)], ["json"]).select(column).collect()
    assert row.cleaned.text is None and "keys" in row.cleaned.error


def test_a_bad_option_fails_before_any_job():
    with pytest.raises(LookupError, match="klingon"):
        charwire.spark.decode("content", "klingon")
