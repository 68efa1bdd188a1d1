import threading

import pytest
from django.db import OperationalError

from hosting import scheduler
from hosting.scheduler import Scheduler
from tests.support.processes import wait_until

HOUR = 3600


@pytest.fixture
def schedule(monkeypatch):
    """`schedule(name=(function, seconds))` runs them until the test ends."""
    monkeypatch.setattr(scheduler, "SECONDS_AFTER_A_FAULT", 0)
    started = []

    def start(**chores):
        for name, (function, _) in chores.items():
            monkeypatch.setitem(globals(), name, function)
        started.append(Scheduler({f"{__name__}.{name}": c[1] for name, c in chores.items()}))
        started[-1].start()
        return started[-1]

    yield start
    for running in started:
        running.stop()


def test_a_chore_with_more_to_do_runs_again_at_once_and_then_rests(schedule):
    answers = [False, False, True, True]

    running = schedule(busy=(answers.pop, HOUR))
    wait_until(lambda: len(answers) == 1, "three runs")
    running.stop()

    assert answers == [False]
    assert not any(thread.is_alive() for thread in running.threads)


def test_a_chore_goes_on_after_a_fault_and_after_an_outage(schedule, caplog):
    faults = [ZeroDivisionError(), OperationalError("the database is restarting")]
    done = threading.Event()

    def chore():
        if faults:
            raise faults.pop()
        done.set()

    schedule(fragile=(chore, 0.01))

    assert done.wait(60)
    assert [record.levelname for record in caplog.records] == ["WARNING", "ERROR"]


def test_a_stuck_chore_is_noticed_and_delays_no_other(schedule, monkeypatch):
    mail_server, moves = threading.Event(), []

    running = schedule(
        mail=(lambda: not mail_server.wait(), HOUR), bot=(lambda: moves.append(1), 0.01)
    )

    wait_until(lambda: len(moves) > 3, "the bot's moves")
    assert not running.is_stuck()
    monkeypatch.setattr(scheduler, "SECONDS_UNTIL_STUCK", 0)
    assert running.is_stuck()
    mail_server.set()
