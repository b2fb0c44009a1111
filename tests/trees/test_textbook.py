"""Quinlan's play-tennis example (1986), with the gains that Mitchell's Machine Learning works out."""

import pandas as pd
import pytest

from training import CARTClassifier, ID3Classifier
from training.trees.rules import rules

DAYS = """sunny hot high weak no, sunny hot high strong no, overcast hot high weak yes, rain mild high weak yes,
rain cool normal weak yes, rain cool normal strong no, overcast cool normal strong yes, sunny mild high weak no,
sunny cool normal weak yes, rain mild normal weak yes, sunny mild normal strong yes, overcast mild high strong yes,
overcast hot normal weak yes, rain mild high strong no"""
WEATHER = pd.DataFrame(
    map(str.split, DAYS.split(",")), columns=["outlook", "temperature", "humidity", "wind", "play"]
)
PLAY = WEATHER.pop("play")


@pytest.mark.parametrize(
    ("attribute", "gain"), [("outlook", 0.246), ("humidity", 0.151), ("wind", 0.048), ("temperature", 0.029)]
)
def test_gains(attribute, gain):
    assert ID3Classifier.textbook().fit(WEATHER[[attribute]], PLAY).gains_[0] == pytest.approx(gain, abs=0.001)


@pytest.mark.parametrize("model", [ID3Classifier.textbook(), ID3Classifier()])
def test_tree(model):
    assert {rule.partition(" (")[0] for rule in rules(model.fit(WEATHER, PLAY))} == {
        "outlook = sunny and humidity = high -> no",
        "outlook = sunny and humidity = normal -> yes",
        "outlook = overcast -> yes",
        "outlook = rain and wind = strong -> no",
        "outlook = rain and wind = weak -> yes",
    }


def test_a_many_valued_attribute_fools_only_the_unguarded_tree():
    dated = WEATHER.assign(day=[f"D{day}" for day in range(14)])
    assert next(rules(ID3Classifier.textbook().fit(dated, PLAY))).startswith("day")
    assert not any("day" in rule for rule in rules(ID3Classifier().fit(dated, PLAY)))


def test_cart_groups_categories_in_two():
    model = CARTClassifier(max_depth=1).fit(WEATHER, PLAY)
    assert [rule.partition(" ->")[0] for rule in rules(model)] == ["outlook = sunny or rain", "outlook = overcast"]


def test_a_category_never_met_is_missing():
    model = ID3Classifier().fit(WEATHER, PLAY)
    assert (model.apply(WEATHER.assign(outlook="snow")) == model.apply(WEATHER.assign(outlook=None))).all()


def test_plain_lists_serve_as_well():
    rows = WEATHER.to_numpy().tolist()
    assert ID3Classifier().fit(rows, list(PLAY)).predict(rows).tolist() == list(PLAY)
