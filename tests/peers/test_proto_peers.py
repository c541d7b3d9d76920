"""Programs written against a release's .proto files keep working."""

import shutil
import subprocess

import pytest

from harness import ROOT
from packages import program
from releases import RELEASES, recorded


def breaking(folder, version):
    return subprocess.run([program("buf", "buf"), "breaking", folder, "--against",
                           RELEASES / version / "proto.binpb"], capture_output=True, text=True)


@pytest.mark.parametrize("version", recorded())
def test_buf_finds_no_breaking_change(version, tmp_path):
    result = breaking(ROOT / "proto", version)
    assert result.returncode == 0, result.stdout + result.stderr

    changed = shutil.copytree(ROOT / "proto/agentqa", tmp_path / "agentqa") / "v1/action.proto"
    changed.write_text(changed.read_text().replace("VERB_HOVER = 8;", ""))
    assert '"8" on enum "Verb" was deleted' in breaking(tmp_path, version).stdout
