import asyncio

import pytest

from core import batches
from core.refusals import Refusal

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def visits():
    return []


@pytest.fixture
def double(visits):
    def answer_all(numbers):
        visits.append(numbers)
        return [Refusal("negative", "No.") if number < 0 else number * 2 for number in numbers]

    return batches.Batches(answer_all).ask


async def test_a_crowd_shares_a_few_visits_and_each_gets_its_own_answer(double, visits):
    crowd = range(batches.LARGEST + 5)
    assert await asyncio.gather(*map(double, crowd)) == [number * 2 for number in crowd]
    assert [len(visit) for visit in visits] == [batches.LARGEST, 5]


async def test_a_refusal_reaches_only_its_asker(double):
    refused, answered = await asyncio.gather(double(-1), double(1), return_exceptions=True)
    assert (refused.reason, answered) == ("negative", 2)


async def test_a_failed_visit_fails_its_askers_and_the_next_is_tried(double):
    failures = await asyncio.gather(double(None), double(1), return_exceptions=True)
    assert [type(each) for each in failures] == [TypeError, TypeError]
    assert await double(1) == 2


async def test_a_question_whose_asker_has_gone_is_never_put(double, visits):
    gone, staying = asyncio.create_task(double(1)), asyncio.create_task(double(2))
    asyncio.get_running_loop().call_soon(gone.cancel)
    assert (await staying, visits) == (4, [[2]])
