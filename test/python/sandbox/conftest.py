import pytest

from mascod.sandbox import Sandbox
from mascod.schema.execution import Check, CheckRequest


@pytest.fixture(scope="package")
def sandbox():
    with Sandbox(jobs=2) as started:
        yield started


@pytest.fixture
def check(sandbox):
    return lambda a, b, **options: sandbox.submit(CheckRequest(a=a, b=b, **options)).result()


@pytest.fixture(scope="package")
def check_all(sandbox):
    """Answers a dict of requests in two work units, as a build would."""

    def answer(requests):
        names = list(requests)
        halves = names[: len(names) // 2], names[len(names) // 2 :]
        units = [sandbox.submit_unit([requests[name] for name in half]) for half in halves]
        replies = (reply for unit in units for reply in unit.result())
        return {name: reply.read(Check) for name, reply in zip(names, replies, strict=True)}

    return answer
