import pytest

from recipes.evaluation import calibration_error, chance_error, measure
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


def test_the_error_by_chance_shrinks_with_the_sample():
    assert chance_error([1.0] * 10) == 0
    # The mean gap of a fair coin is sqrt(1 / (2 pi n)).
    assert chance_error([0.5] * 100) == pytest.approx(0.04, abs=0.01)
    assert chance_error([0.5] * 1600) == pytest.approx(0.01, abs=0.003)
