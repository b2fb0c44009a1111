"""The player's loop, on recorded datagrams and a clock of our own."""

import math
import random
import re
from types import SimpleNamespace

import pytest

from agent import client
from agent.link import ServerLostError
from agent.physics.pitch import LEFT, RIGHT
from agent.protocol.command import Action, Command
from agent.protocol.messages import Welcome
from agent.protocol.modes import Mode
from agent.tactics import load_tactics
from tests.protocol.recorded import SHIRT, transcript

PERIOD = 0.1
REAL_TIME = transcript("real-time-left")
FIRST_BODY = next(datagram for _, datagram in REAL_TIME if datagram.startswith(b"(sense_body"))


class Replay:
    """Stands in for the Link and the clock."""

    def __init__(self, arrivals):
        self.arrivals = sorted(arrivals, key=lambda arrival: arrival[0])[::-1]
        self.now, self.sent = 0.0, []

    def receive(self, deadline):
        if not self.arrivals and deadline == math.inf:
            raise ServerLostError
        if self.arrivals and self.arrivals[-1][0] <= max(deadline, self.now):
            arrival, datagram = self.arrivals.pop()
            self.now = max(self.now, arrival)
            return datagram
        self.now = max(self.now, deadline)
        return None

    def send(self, text):
        self.sent.append((self.now, bytes(text)))


@pytest.fixture
def play(monkeypatch):
    """Runs the loop. Unless given tactics, the player only notes what it was told."""

    def play(arrivals, mode="before_kick_off", side=LEFT, tactics=None, act=lambda senses: None):
        link, decisions = Replay(arrivals), []

        class Spy:
            def __init__(self, side, shirt, goalie, rules, tactics):
                link.rules = rules

            def act(self, senses):
                decisions.append(SimpleNamespace(at=link.now, senses=senses.clone()))
                act(senses)
                return Command.new(action=Action.TURN, angle=senses.step)

        monkeypatch.setattr(client, "monotonic", lambda: link.now)
        if not tactics:
            monkeypatch.setattr("agent.recording.Player", Spy)
        try:
            ending = client.run_player(link, "Wallpass", Welcome(side, SHIRT, mode), False, tactics)
        except ServerLostError:
            ending = client.Ending.SERVER_LOST
        return SimpleNamespace(ending=ending, decisions=decisions, sent=link.sent[1:], link=link)

    return play


def punctual(recorded):
    """Step N begins N periods in, whatever delays there were while recording."""
    step, arrivals = 0, []
    for _, datagram in recorded:
        step += datagram.startswith(b"(sense_body")
        arrivals.append(((step + 0.9 * (b" referee " in datagram)) * PERIOD + len(arrivals) * 1e-7, datagram))
    return arrivals


def by_step(arrivals, name):
    return {round(at / PERIOD): datagram for at, datagram in arrivals if datagram.startswith(name)}


def body(time, turns=0, view=b"narrow"):
    text = re.sub(rb"body \d+", b"body %d" % time, FIRST_BODY)
    return re.sub(rb"\(turn \d+", b"(turn %d" % turns, re.sub(rb"high \w+", b"high " + view, text))


def see(time, distance=5):
    return b"(see %d ((b) %d 0))\0" % (time, distance)


def call(time, word):
    return b"(hear %d referee %b)\0" % (time, word.encode())


def steps(times, start=1):
    return [(n * PERIOD, text) for n, time in enumerate(times, start) for text in (body(time), see(time))]


def test_one_decision_a_step_in_real_time_with_all_that_the_step_brought(play):
    arrivals = punctual(REAL_TIME)
    run = play(arrivals)
    bodies, sees = by_step(arrivals, b"(sense_body"), by_step(arrivals, b"(see")
    shouts = by_step([arrival for arrival in arrivals if b" our " in arrival[1]], b"(hear")
    assert run.ending == client.Ending.MATCH_OVER
    assert [decision.senses.step for decision in run.decisions] == list(bodies)
    for decision in run.decisions:
        senses, step = decision.senses, decision.senses.step
        assert (senses.time, senses.body_fresh) == (int(bodies[step].split()[1]), True)
        assert (senses.sight.fresh, senses.speaker > 0) == (step in sees, step in shouts)
        assert step < 3 or decision.at - step * PERIOD < 0.006


def test_each_think_gets_one_decision_and_one_done(play):
    recorded = transcript("synchronous-right")
    run = play(recorded, side=RIGHT)
    thinks = sum(datagram == b"(think)\0" for _, datagram in recorded)
    assert [decision.senses.step for decision in run.decisions] == list(range(1, thinks + 1))
    assert [text.count(b"(done)") for _, text in run.sent] == [1] * thinks


@pytest.mark.parametrize(("name", "side"), [("real-time-left", LEFT), ("synchronous-right", RIGHT)])
def test_the_real_player_plays_a_recorded_match_without_its_types(play, caplog, name, side):
    arrivals = [arrival for arrival in transcript(name) if not arrival[1].startswith(b"(player_type")]
    run = play(arrivals, side=side, tactics=load_tactics())
    assert run.ending == client.Ending.MATCH_OVER
    assert not caplog.records
    assert any(text.startswith(b"(dash") for _, text in run.sent)


@pytest.mark.parametrize("seed", range(5))
def test_one_datagram_in_ten_lost(play, seed):
    arrivals, draw = punctual(REAL_TIME), random.Random(seed).random
    spared = [arrival for arrival in arrivals if arrival[0] < 0.15 or b"referee" in arrival[1] or draw() > 0.1]
    run = play(spared)
    bodies, sees = by_step(spared, b"(sense_body"), by_step(spared, b"(see")
    last = max(by_step(arrivals, b"(sense_body"))
    assert [int(decision.at / PERIOD) for decision in run.decisions] == list(range(1, last + 1))
    for step, decision in enumerate(run.decisions, 1):
        senses = decision.senses
        assert (senses.step, senses.body_fresh, senses.sight.fresh) == (step, step in bodies, step in sees)


@pytest.mark.parametrize("seed", range(5))
def test_repeated_and_cut_datagrams_change_nothing_while_the_clock_runs(play, seed):
    clean, lot = [(0.0, call(0, "play_on")), *steps(range(1, 60))], random.Random(seed)
    repeats = [(at + lot.uniform(0.001, 0.35), datagram) for at, datagram in lot.sample(clean, 30)]
    cuts = [(at - 0.001, datagram[: lot.randrange(len(datagram) - 1)]) for at, datagram in lot.sample(clean, 30)]
    assert play(clean + repeats + cuts).sent == play(clean).sent


def test_identical_messages_are_new_steps_while_the_clock_stands(play):
    run = play(
        [*steps([4, 5]), (0.25, call(5, "offside_l")), *steps([5, 5, 5], start=3), (0.51, body(5))], "play_on"
    )
    assert [(d.senses.time, d.senses.step, d.senses.body_fresh) for d in run.decisions[:5]] == [
        (4, 1, True),
        *[(5, step, True) for step in (2, 3, 4, 5)],
    ]
    assert not run.decisions[5].senses.body_fresh


def test_a_stale_sight_does_not_replace_the_newer(play):
    run = play([*steps([1]), (0.2, see(2, distance=9)), (0.201, see(1, distance=3)), (0.202, body(2))], "play_on")
    senses = run.decisions[1].senses
    assert (senses.sight.ball.distance, senses.sight.fresh, senses.body_fresh) == (9, True, True)


def test_a_broken_sight_costs_only_itself(play):
    run = play([*steps([1]), (0.2, body(2)), (0.2, see(2, distance=9)[:-2]), *steps([3], start=3)], "play_on")
    assert [(d.senses.sight.ball.distance, d.senses.sight.fresh) for d in run.decisions[:3]] == [
        (5, True),
        (5, False),
        (5, True),
    ]


def test_a_late_server_gets_the_command_again_without_a_second_decision(play):
    run = play([*steps([1]), (0.25, body(2)), (0.25, see(2)), (0.35, body(3)), (0.35, see(3))], "play_on")
    assert [decision.senses.step for decision in run.decisions[:3]] == [1, 2, 3]
    assert [text[:8] for _, text in run.sent[:4]] == [b"(turn 1)", b"(turn 2)", b"(turn 2)", b"(turn 3)"]


def test_a_player_that_falls_behind_decides_only_the_newest_step(play):
    run = play([*steps([1]), *[(0.2, text) for _, text in steps([2, 3, 4])]], "play_on")
    assert [(d.senses.time, d.senses.step) for d in run.decisions[:2]] == [(1, 1), (4, 4)]


def test_one_wrong_time_does_not_make_the_rest_stale(play):
    run = play(
        [*steps(range(1, 20)), (0.25, body(99999)), (0.25, call(99999, "kick_in_l")), (1.85, call(18, "play_on"))]
    )
    senses = next(d.senses for d in run.decisions if d.at >= 1.9)
    assert (senses.time, senses.sight.fresh, senses.game.mode) == (19, True, Mode.PLAY_ON)


def test_late_and_repeated_calls_are_ignored(play):
    calls = [(0.15, call(1, "kick_in_l")), (0.25, call(2, "play_on")), (0.26, call(1, "kick_in_l"))]
    calls += [(0.35, call(3, "foul_charge_l")), (0.36, call(3, "free_kick_r")), (0.37, call(3, "foul_charge_l"))]
    modes = [d.senses.game.mode for d in play([*steps([1, 2, 3, 4]), *calls], "play_on").decisions[:4]]
    assert modes == [Mode.PLAY_ON, Mode.KICK_IN, Mode.PLAY_ON, Mode.FREE_KICK]


@pytest.mark.parametrize(("word", "cycles"), [("goal_l_1", 2), ("kick_in_r", 102)])
def test_a_mode_ends_even_if_the_word_that_ends_it_is_lost(play, word, cycles):
    run = play([*steps(range(1, 110)), (0.15, call(1, word))], "play_on")
    assert sum(d.senses.game.mode != Mode.PLAY_ON for d in run.decisions) == cycles - 1


def test_an_unknown_word_is_logged_once(play, caplog):
    run = play([*steps([1, 2, 3]), (0.15, call(1, "tea_break")), (0.25, call(2, "tea_break"))], "play_on")
    assert caplog.text.count("tea_break") == 1
    assert run.decisions[2].senses.game.mode == Mode.PLAY_ON


def test_speech_is_text(play):
    senses = play([(0.1, body(5)), (0.1, b'(hear 5 30 our 2 "a)(b(")\0'), (0.1, see(5))]).decisions[0].senses
    assert (senses.speaker, bytes(senses.heard.text[: senses.heard.letters])) == (2, b"a)(b(")


def test_cut_speech_and_other_peoples_are_not_heard(play):
    shout = b'(hear 5 30 our 2 "abc")\0'
    noise = [shout[:end] for end in range(len(shout) - 1)]
    noise += [b'(hear 5 self "abc")\0', b'(hear 5 30 opp "abc")\0', b'(hear 5 30 our 2 "elevenchars")\0']
    assert play([(0.1, datagram) for datagram in [body(5), *noise, see(5)]]).decisions[0].senses.speaker == 0


def test_types_that_come_late_take_effect(play):
    late = [(0.15, b"(player_type (id 3)(kickable_margin 0.8))\0"), (0.15, b"(change_player_type 9 3)\0")]
    run = play([*steps([0, 0]), *late])
    assert [decision.senses.kinds[SHIRT - 1] for decision in run.decisions[:2]] == [0, 3]
    assert run.link.rules.types[3].kickable_margin == 0.8


def test_gaussian_see_is_requested_until_it_is_granted(play):
    run = play([*steps([0, 0, 0]), (0.25, b"(ok gaussian_see)\0")])
    assert [b"(gaussian_see)" in text for _, text in run.sent[:3]] == [True, True, False]


def test_a_failed_decision_is_logged_and_play_goes_on(play, caplog):
    run = play(steps([1, 2, 3]), "play_on", act=lambda senses: 1 // int(senses.step - 2))
    assert [text[:8] for _, text in run.sent[:3]] == [b"(turn 1)", b"(turn 0)", b"(turn 3)"]
    assert "error in the decision at cycle 2: ZeroDivisionError" in caplog.text


def test_only_its_own_red_card_sends_a_player_off(play):
    assert play([(0, call(1, "red_card_r_9")), (0, call(1, "red_card_l_8"))]).ending == client.Ending.SERVER_LOST
    assert play([(0, call(1, "red_card_l_9"))]).ending == client.Ending.SENT_OFF
