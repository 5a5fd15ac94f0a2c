import pytest

from recipes.evaluation import calibration_error, measure
from tests.recipes.markup import sentence

GOLD = [sentence("[PER Ann Lee] paid [MONEY ten dollars] in [LOC Oslo]")]
FOUND = [sentence("[PER Ann] Lee [ORG paid] ten [MONEY dollars] in [LOC Oslo]").spans]


def test_exact_spans():
    assert measure(GOLD, FOUND, ["PER", "ORG", "LOC"]) == pytest.approx((100 / 3, 50, 40, 2))


def test_overlapping_spans():
    assert measure(GOLD, FOUND, ["MONEY"]).f1 == 0
    assert measure(GOLD, FOUND, ["MONEY"], overlap=True).f1 == 100


def test_calibration_error_weighs_each_bin_by_its_size():
    honest = [(0.75, True)] * 3 + [(0.75, False)]
    assert calibration_error(honest) == pytest.approx(0)
    assert calibration_error([*honest, (1.0, False)]) == pytest.approx(0.2)
