"""A seeded sample of what tests/bench/accuracy/generated.py runs in full."""

import generated_claims
from harness import BINARY


def test_generated_claims(site, tmp_path):
    tally = generated_claims.judge(BINARY, site, tmp_path, range(10), 20, 4)
    assert tally.count == 200
    assert tally.false_passes == []
    assert tally.broken_laws == []
    assert tally.percent_passed >= 95, tally.true_misses
