"""Finds the model that a name stands for. Back ends load late: they are slow to import."""

import threading
from importlib.util import find_spec

from mascod.reasoning.baselines import ANSWERERS, Baseline
from mascod.reasoning.model import Connection, Model, Request
from mascod.reasoning.prompt import Prompt
from mascod.schema.answers import Briefing
from mascod.schema.errors import MascodError

BASELINES = tuple(f"baseline/{name}" for name in ANSWERERS)

_LOCAL_EXTRA = ("torch", "transformers", "llguidance")


def check_model(
    name: str, base_url: str | None = None, api_key_env: str = Connection().api_key_env
) -> None:
    """Raises what can be known to be wrong without loading or asking the model."""
    kind, _, rest = name.partition("/")
    if kind not in ("openai", "local", "baseline") or not rest:
        raise MascodError(
            f"unknown model '{name}': write openai/NAME for any compatible server, "
            "local/HF-ID, or baseline/NAME"
        )
    if kind == "openai":
        from mascod.reasoning.server import locate_server

        locate_server(base_url, api_key_env)
    elif base_url:
        raise MascodError(f"{name}: --base-url is for openai/ models")
    elif kind == "baseline" and name not in BASELINES:
        raise MascodError(f"unknown baseline '{rest}'; the baselines are {', '.join(ANSWERERS)}")
    elif kind == "local" and not all(map(find_spec, _LOCAL_EXTRA)):
        raise MascodError(f"{name} needs an extra: run `pip install '.[local]'` in the checkout")


def open_language_model(
    name: str, prompt: Prompt, request: Request, connection: Connection, stopping: threading.Event
) -> Model:
    kind, _, rest = name.partition("/")
    if kind == "openai":
        from mascod.reasoning.endpoint import Endpoint

        return Endpoint(rest, prompt, request, connection, stopping)
    from mascod.reasoning.local import LocalModel

    return LocalModel(rest, prompt, request)


def open_baseline(name: str, briefing: Briefing) -> Model:
    return Baseline(name, ANSWERERS[name.removeprefix("baseline/")](briefing))
