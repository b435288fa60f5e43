import numpy as np
import pytest

from helpers.maths.faulty_runs import FAULTS, deal


def read_the_curves(case):
    """The signs that the lessons teach, each with room to spare."""
    costs, gentler = case.costs, case.costs_at_a_tenth
    if costs[-1] > 10 * costs[0]:
        if gentler[-1] < gentler[0] / 3:
            return "rate too high"
        return "wrong sign" if np.all(np.diff(gentler) > 0) else None
    if np.sum(costs[1:] > 1.02 * costs[:-1]) >= 8:
        return "batch noise"
    if costs[-1] > 0.4 * costs[0] and costs[0] - costs[5] < 0.15 * (costs[0] - costs[-1]):
        return "rate too low"
    levels_off = costs[5] < 1.02 * costs[-1] < 0.85 * costs[0] and costs[-1] > 3 * case.lowest
    return "unscaled data" if levels_off and gentler[-1] < 1.02 * costs[-1] else None


@pytest.mark.parametrize("fault", FAULTS)
def test_every_case_shows_the_signs_of_its_own_fault(fault):
    cases = [deal(fault, np.random.RandomState(seed)) for seed in range(200)]
    assert {read_the_curves(case) for case in cases} == {fault}
    assert len({case.costs[-1] for case in cases}) == 200
    assert all((case.rate > case.limit) == (fault == "rate too high") for case in cases)
