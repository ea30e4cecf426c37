"""The later rules' options in the settings pane, the log and the quiz."""

from tests.support.headless import Headless


def shown_settings(app):
    return [item.label.replace("-", "_") for item in app.press("2").screen.panes["settings"].list.items]


def test_an_option_is_hidden_where_it_does_not_apply_and_lapses_with_its_rule():
    app = Headless("and", update_margin=1, decay="sqrt", decay_steps=4)
    assert {"update_margin", "decay_steps", "formula"} <= set(shown_settings(app))
    app.go_to_setting("rule").press("right").go_to_setting("decay").press("right")
    settings = app.experiment.settings
    assert (settings.rule, settings.update_margin, settings.decay, settings.decay_steps) == ("delta", 0, "none", None)
    assert not {"update_margin", "decay_steps", "formula"} & set(shown_settings(app))


def test_the_limit_in_steps_can_be_set_and_unset():
    app = Headless("xor").go_to_setting("steps").press("right right right G")
    assert app.step == 3 and "Stopped at the limit of 3 steps" in app.words()
    assert app.press("left left left").step == 400


def test_a_typed_order_lasts_until_the_rows_change():
    app = Headless("and").set("order", "4,2,3,1").press("3 n")
    assert "row 4" in app.words("step") and "--order 4,2,3,1" in app.experiment.command()
    assert app.press("a ] F").experiment.settings.order == (4, 2, 3, 1)
    assert app.press("d").experiment.settings.order == "given" and "The typed order no longer fits" in app.words()


def test_the_log_tells_an_update_within_the_margin_from_a_mistake():
    app = Headless(points="1,1 -1,0", init="0,0.5", update_margin=1).press("n")
    assert "~" in app.pane("log").splitlines()[3] and "right, but d·sum = 0.5 < 1" in app.words("step")


def test_the_quiz_asks_for_a_sigmoids_output():
    app = Headless(points="3,2,1", rule="logistic", init="0,0.1,0.1").press("p").type("0.5")
    assert "not the sigmoid" in app.type("0.38").words()
    assert app.type("0.62").type("0.038 0.213 0.176").step == 1


def test_points_of_one_class_can_be_trained_on():
    app = Headless("canvas", tie="mistake").press("t").type("3 2 +").press("escape G")
    assert app.experiment.outcome == "converged" and "3,2,1" in app.experiment.command()
