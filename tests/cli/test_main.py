import json
import os
import subprocess
import sys

from kgbuild.cli.main import COMMANDS
from tests.builders import make_graph, make_record

HEAVY = {
    *("arcadedb_embedded", "dask", "distributed", "fastapi", "jpype", "lxml", "neo4j", "networkx"),
    *("numpy", "onnx", "onnxruntime", "pint", "pydantic", "pyoxigraph", "pypdfium2", "rdflib"),
    *("rich", "tokenizers", "torch", "transformers", "uvicorn"),
}
ALL_HELP = """
import json, sys
from kgbuild.cli.main import COMMANDS, main
for command in ([], *([name] for name in COMMANDS)):
    main([*command, "--help"], standalone_mode=False)
print(json.dumps(list(sys.modules)), file=sys.stderr)
"""


def test_help_imports_nothing_heavy():
    run = subprocess.run([sys.executable, "-c", ALL_HELP], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert run.stdout.count("Usage:") == len(COMMANDS) + 1
    assert not HEAVY.intersection(json.loads(run.stderr))


def test_version(kgbuild):
    assert kgbuild("--version").stdout.startswith("kgbuild, version 0.")


def test_wrong_usage_exits_with_2(kgbuild):
    assert [kgbuild(name).exit_code for name in ("ingest", "output", "nonsense")] == [2, 2, 2]


def test_an_error_is_one_line_on_stderr(kgbuild, tmp_path):
    result = kgbuild("show", "anything", "--graph", tmp_path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Error: There is no graph in {tmp_path}.")


def test_a_closed_pipe_is_quiet(tmp_path):
    make_graph(tmp_path, {"a.md": make_record("Firing clay", "It is hot.")})
    read_end, write_end = os.pipe()
    os.close(read_end)
    script = "from kgbuild.cli.main import main; main()"
    command = [sys.executable, "-c", script, "show", "a.md", "--graph", tmp_path]
    with os.fdopen(write_end) as closed:
        run = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (1, b"")
