"""Work for the database from many sockets. What arrives during one visit shares the next."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Executor
from typing import Generic, TypeVar

from channels.db import database_sync_to_async

from core.background import spawn
from core.refusals import Refusal

Question = TypeVar("Question")
Answer = TypeVar("Answer")

LARGEST = 100


def one_by_one(answer: Callable[[Question], Answer], questions: list[Question]) -> list[Answer | Refusal]:
    """For the end of an `answer_all`: a Refusal that one question raises is the answer to that one."""
    answers: list[Answer | Refusal] = []
    for question in questions:
        try:
            answers.append(answer(question))
        except Refusal as refusal:
            answers.append(refusal)
    return answers


class Batches(Generic[Question, Answer]):
    """`answer_all` gives an answer or a Refusal for each question, on `thread` or Django's shared one."""

    def __init__(
        self,
        answer_all: Callable[[list[Question]], Sequence[Answer | Refusal]],
        *,
        rest_seconds: float = 0,
        thread: Executor | None = None,
    ) -> None:
        self._answer_all: Callable[[list[Question]], Awaitable[Sequence[Answer | Refusal]]] = (
            (lambda questions: asyncio.wrap_future(thread.submit(answer_all, questions)))
            if thread
            else database_sync_to_async(answer_all)
        )
        self._rest_seconds = rest_seconds
        self._waiting: dict[asyncio.Future[Answer], Question] = {}
        self._running = False

    async def ask(self, question: Question) -> Answer:
        """If the asker is cancelled first, the question is never put."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = question
        if not self._running:
            self._running = True
            spawn(self._drain())
        try:
            return await answer
        finally:
            self._waiting.pop(answer, None)

    async def _drain(self) -> None:
        try:
            while futures := [each for each in self._waiting if not each.cancelled()][:LARGEST]:
                await self._answer(futures, [self._waiting.pop(each) for each in futures])
                if len(futures) < LARGEST:
                    await asyncio.sleep(self._rest_seconds)
        finally:
            self._running = False

    async def _answer(self, futures: list[asyncio.Future[Answer]], questions: list[Question]) -> None:
        answers: Sequence[Answer | Exception]
        try:
            answers = await self._answer_all(questions)
        except Exception as error:
            answers = [error] * len(questions)
        for future, answer in zip(futures, answers, strict=True):
            if future.cancelled():
                continue
            if isinstance(answer, Exception):
                future.set_exception(answer)
            else:
                future.set_result(answer)
