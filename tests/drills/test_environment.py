import time

import pytest

gymnasium = pytest.importorskip("gymnasium")

NAME = "training.simulator.drills.environment:wallpass/DribbleOrPass-v0"


def test_it_passes_the_checks_of_gymnasium():
    from gymnasium.utils.env_checker import check_env

    check_env(gymnasium.make(NAME).unwrapped)


def test_an_episode_ends_once_and_pays_only_at_its_end():
    env, totals = gymnasium.make(NAME), []
    for seed in range(40):
        env.reset(seed=seed)
        ended = cut_short = False
        while not (ended or cut_short):
            observation, reward, ended, cut_short, _ = env.step(1)
            assert observation in env.observation_space
            assert reward == 0 or ended
        assert ended != cut_short
        totals.append(reward)
    assert set(totals) == {0, 1}
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)


def test_it_waits_for_a_learner_who_pauses():
    env, outcomes = gymnasium.make(NAME), []
    for pause in (0, 5.1):
        env.reset(seed=0)
        time.sleep(pause)
        observation, *rest = env.step(0)
        outcomes.append((observation.tolist(), rest))
    assert outcomes[0] == outcomes[1]


def test_it_refuses_other_actions():
    env = gymnasium.make(NAME).unwrapped
    env.reset(seed=0)
    with pytest.raises(ValueError, match="action must be 0"):
        env.step(2)
