"""Training in the background, so that a person never waits between questions."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import cached_property
from threading import Thread
from typing import NamedTuple

import pyarrow as pa

from dq.labeling.pool import Pool, build_pool
from dq.labeling.questions import choose_questions
from dq.labeling.training import Answers, Fit, train


class Lesson(NamedTuple):
    fit: Fit
    questions: list[str]


class Learner:
    def __init__(self, texts: pa.Array, labels: Sequence[str], exclusive: bool) -> None:
        self._texts, self._labels, self._exclusive = texts, labels, exclusive
        self._running: Future[Lesson] | None = None
        self._latest: Lesson | None = None

    @property
    def busy(self) -> bool:
        return self._running is not None and not self._running.done()

    def latest(self, wait: bool = False) -> Lesson | None:
        """The last finished lesson. A failure in the background is raised here."""
        if self._running is not None and (wait or self._running.done()):
            self._latest = self._running.result()
        return self._latest

    def begin(self, answers: Answers, skipped: Sequence[str], question_count: int) -> None:
        self.latest(wait=True)
        self._running = Future()
        # An executor's thread would be joined at exit, and hold up Ctrl-C.
        arguments = (self._running, dict(answers), [*answers, *skipped], question_count)
        Thread(target=self._learn, args=arguments, daemon=True).start()

    def _learn(self, outcome: Future[Lesson], answers: Answers, closed: list[str], question_count: int) -> None:
        try:
            fit = train(self._pool, answers, self._labels, self._exclusive)
            outcome.set_result(Lesson(fit, choose_questions(self._pool, fit, closed, question_count)))
        except Exception as error:
            outcome.set_exception(error)

    @cached_property
    def _pool(self) -> Pool:
        return build_pool(self._texts)
