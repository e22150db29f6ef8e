from tests.visuals.figures.legibility import CODES, comparisons


def test_the_findings_agree_with_chromium_s_measurements(browser):
    results = [(ours, theirs) for _, ours, theirs in comparisons(browser, count=100, seed=1)]
    assert sum(ours == theirs for ours, theirs in results) >= 98
    for code in CODES:
        assert sum(code in ours & theirs for ours, theirs in results) >= 4
