import pytest

import mascod
from evaluation.stand_in import StandIn


@pytest.fixture(autouse=True)
def no_account(monkeypatch):
    """No test may reach a real account."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


@pytest.fixture(scope="session")
def dataset(dataset_dir):
    return mascod.load_dataset(dataset_dir)


@pytest.fixture
def server():
    with StandIn() as running:
        yield running


@pytest.fixture
def evaluate(dataset_dir, server, tmp_path):
    def run(out="run", model="openai/m", dataset=dataset_dir, **options):
        options = {"base_url": server.url, "baselines": False, "jobs": 1} | options
        return mascod.evaluate(dataset, model, tmp_path / out, **options)

    return run
