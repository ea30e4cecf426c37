"""Kernels and hidden layers in the app."""

from tests.support.headless import Headless


def test_the_dual_form_shows_its_terms_its_counts_and_its_gram_matrix():
    app = Headless("xor", kernel="polynomial", rate=1).press("e")
    assert "-1·K1 + 1·K2 + b = -1·1 + 1·4 + 0 = 3" in app.words("step")
    assert "n1 n2 n3 n4" in app.words("log") and app.words("plot").count("×1") == 3
    assert "K2 = 4" in app.press("v").words("plot") and "▸ ▲ row 4 1 4 4 9" in app.press("v").words("plot")
    assert "every α starts at 0" in app.press("i").words() and app.session.mode is None


def test_the_quiz_under_a_kernel():
    """Row 1 has α·d = -1 and b is -1. Row 2 meets it with K = 1, so its sum is -2, which is a mistake."""
    app = Headless("xor", kernel="polynomial", rate=1).press("n p").type("-2").type("0").type("0 1")
    assert app.step == 2 and "Score 3/3" in app.words()


def test_a_network_shows_every_number_and_the_quiz_follows_it():
    """With sums of 0 both h are 0.5, the output's sum is 1, δ = -σ(1) = -0.7311 and δ1 = δ/4."""
    app = Headless("xor", hidden=2, rule="logistic", activation="sigmoid", init="0,0,0,0,0,0,0,1,1", rate=1)
    assert "δ1 =" not in app.press("v p").words()
    for answer in ("0.5 0.5", "1", "0.731", "-0.731"):
        app.type(answer)
    assert app.session.score.right == app.session.score.asked == 4
    app.press("escape g n")
    assert all(each in app.words("plot") for each in ("h1 = 0.5", "o = 0.7311", "δ = -0.7311", "δ2 = -0.1828"))
    assert "δ1 = 0.5·(1 - 0.5)·1·(-0.731059)" in app.press("A").words() and "h2: add" in app.words()
    assert "arithmetic of step 2" in app.press("n").words()
    assert "b_h1" in app.press("escape 4 right").words("log") and "hidden space" in app.press("3 v").words("plot")


def test_where_no_line_exists_the_ending_offers_both():
    app = Headless("xor").press("G")
    assert "B for other models" in app.words("message")
    assert app.press("B enter G").experiment.settings.kernel == "rbf" and "wrong 0/4" in app.status
    app.set("hidden", "3")
    assert (app.experiment.settings.kernel, app.experiment.settings.hidden) == ("none", 3)
