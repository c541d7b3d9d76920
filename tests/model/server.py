"""A real llama.cpp server on loopback, with a small instruct model."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Process
from packages import OUTSIDE, program, python_packages

MODEL = "HuggingFaceTB/SmolLM3-3B"
QUANTIZATION = "Q4_0"


def install_model():
    path = OUTSIDE / f"{Path(MODEL).name}-{QUANTIZATION}.gguf"
    if not path.exists():
        libraries = python_packages("gguf==0.19.0", "huggingface_hub")
        with tempfile.TemporaryDirectory(dir=OUTSIDE) as work:
            subprocess.run(
                [sys.executable, Path(__file__).with_name("convert.py"), MODEL, work,
                 f"{work}/full.gguf"], env=os.environ | {"PYTHONPATH": str(libraries)}, check=True)
            subprocess.run(
                [program("llama.cpp", "llama-quantize"), f"{work}/full.gguf", f"{work}/small.gguf",
                 QUANTIZATION], check=True, capture_output=True)
            Path(work, "small.gguf").rename(path)
    return path


@contextlib.contextmanager
def llama_server(log):
    """Yields its base URL. It samples greedily, so that a run can be repeated."""
    server = Process(
        [program("llama.cpp", "llama-server"), "--model", install_model(), "--host", "127.0.0.1",
         "--port", "0", "--ctx-size", "4096", "--parallel", "1", "--temp", "0", "--predict", "400",
         "--poll", "0", "--reasoning", "off"], log)
    try:
        yield server.wait_for(r"listening on (http://\S+)")[1] + "/v1"
    finally:
        server.finish(signal=15)
