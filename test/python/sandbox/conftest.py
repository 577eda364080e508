import pytest

from mascod.sandbox import Sandbox
from mascod.schema.execution import CheckRequest


@pytest.fixture(scope="package")
def sandbox():
    with Sandbox(jobs=2) as started:
        yield started


@pytest.fixture
def check(sandbox):
    return lambda a, b, **options: sandbox.submit(CheckRequest(a=a, b=b, **options)).result()
