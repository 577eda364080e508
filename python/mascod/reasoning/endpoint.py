"""`openai/` models: any server that speaks the Chat Completions API, as such servers really are."""

import json
import re
import time
from typing import Any

import openai

from mascod.reasoning.model import TOO_LONG, Connection, Request, estimate_tokens
from mascod.reasoning.prompt import Prompt
from mascod.reasoning.server import locate_server
from mascod.schema.answers import Answer, Reply, Usage
from mascod.schema.errors import MascodError
from mascod.schema.task import Task

_FIRST_DELAY, _LONGEST_DELAY = 0.5, 8.0
_LONGEST_MESSAGE = 500

_OVER_CONTEXT = re.compile(
    r"context[ _](length|size|window)|maximum context|too long|too many tokens", re.IGNORECASE
)
_NO_SUCH_MODEL = re.compile(
    r"model_not_found|not a valid model|(unknown|invalid|no such) model"
    r"|model\b.{0,120}(not found|does not exist)",
    re.IGNORECASE,
)
_MODERATED = re.compile(r"moderation|flagged|content[ _](policy|filter)", re.IGNORECASE)
_FORMAT_NAMED = re.compile(r"response[_ ]format|json[_ ](schema|object|mode)|grammar|structured")


class _RequestError(Exception):
    """`status` is the HTTP status, or the code of an error inside a 200."""

    def __init__(self, status: int | None, message: str, *, inside_200: bool = False) -> None:
        super().__init__(message)
        self.status, self.message, self.inside_200 = status, message, inside_200
        # Time-outs and rate limits also speak of "too long" and "too many tokens".
        self.too_long = status not in (408, 429, 504) and bool(_OVER_CONTEXT.search(message))


class Endpoint:
    """Threads may share one."""

    def __init__(self, name: str, prompt: Prompt, request: Request, connection: Connection) -> None:
        self._name, self._prompt, self._request = name, prompt, request
        self._connection = connection
        self._server = locate_server(connection.base_url, connection.api_key_env)
        # The client backs off and honours Retry-After. It wants a key even where a server does not.
        self._client = openai.OpenAI(
            base_url=self._server.url,
            api_key=self._server.key or "none",
            timeout=connection.timeout,
            max_retries=connection.retries,
        )
        self._refused: frozenset[str] = frozenset()
        self._has_replied = False

    def answer(self, task: Task, sample: int) -> Reply:
        text = self._prompt.render(task)
        refused, attempt = self._refused, 0
        while True:
            fields = self._fields(refused)
            try:
                reply = self._read(self._post(text, fields), text)
            except _RequestError as error:
                self._stop_if_hopeless(error)
                if blamed := self._blame(error, fields):
                    refused |= {blamed}
                elif _is_passing(error) and attempt < self._connection.retries:
                    time.sleep(min(_FIRST_DELAY * 2**attempt, _LONGEST_DELAY))
                    attempt += 1
                else:
                    return Reply(error=self._describe(error))
            else:
                # Only a reply proves that leaving those fields out was the cure.
                self._refused, self._has_replied = self._refused | refused, True
                return reply.model_copy(update={"refused": tuple(sorted(refused))})

    def _fields(self, refused: frozenset[str]) -> dict[str, Any]:
        request = self._request
        limit = "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
        fields: dict[str, Any] = {
            "temperature": request.temperature,
            limit: request.max_tokens,
            "reasoning_effort": request.reasoning_effort,
        }
        if request.response_format == "schema" and "json_schema" not in refused:
            schema = {"name": "answer", "schema": Answer.model_json_schema()}
            fields["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif request.response_format != "none" and "json_object" not in refused:
            fields["response_format"] = {"type": "json_object"}
        return {
            name: value
            for name, value in fields.items()
            if value is not None and name not in refused
        }

    def _post(self, text: str, fields: dict[str, Any]) -> dict[str, Any]:
        try:
            response = self._client.chat.completions.with_raw_response.create(
                model=self._name,
                messages=[{"role": "user", "content": text}],
                extra_body=fields | self._request.extra,
            )
        except openai.APIStatusError as error:
            raise _RequestError(error.status_code, error.response.text) from None
        except openai.APITimeoutError:
            raise _RequestError(None, f"no reply within {self._connection.timeout:g} s") from None
        except openai.APIError as error:
            cause = f"cannot reach the server: {error.__cause__ or error.message}"
            if not self._has_replied:
                raise self._fatal(cause) from None
            raise _RequestError(None, cause) from None
        try:
            body = json.loads(response.text)
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise _RequestError(None, f"not a completion: {response.text}", inside_200=True)
        return body

    def _read(self, body: dict[str, Any], prompt: str) -> Reply:
        choices = body.get("choices")
        choice = _table(choices[0]) if isinstance(choices, list) and choices else {}
        if error := body.get("error") or choice.get("error"):
            code = str(_table(error).get("code"))
            status = int(code) if re.fullmatch(r"[0-9]{3}", code) else None
            raise _RequestError(status, json.dumps(error), inside_200=True)
        message, finish_reason = choice.get("message"), choice.get("finish_reason")
        if not isinstance(message, dict) or finish_reason in ("error", "abort"):
            raise _RequestError(None, "the response holds no completed choice", inside_200=True)
        reply = self._text(message.get("content") or message.get("refusal"))
        reasoning = self._text(message.get("reasoning_content") or message.get("reasoning"))
        return Reply(
            reply=reply,
            reasoning=reasoning,
            finish_reason=self._text(finish_reason) or None,
            usage=_usage(_table(body.get("usage")), prompt, reasoning + reply),
            served_model=self._text(body.get("model")) or None,
        )

    def _text(self, content: object) -> str:
        if isinstance(content, list):
            return "".join(self._text(_table(part).get("text")) for part in content)
        if not isinstance(content, str):
            return ""
        # JSON can spell a lone surrogate, which UTF-8 cannot store.
        return self._server.hide_key(content.encode(errors="replace").decode())

    def _stop_if_hopeless(self, error: _RequestError) -> None:
        variable = self._connection.api_key_env
        if error.status == 401 or (error.status == 403 and not _MODERATED.search(error.message)):
            advice = f"check {variable}" if self._server.key else f"set {variable}"
            raise self._fatal(f"access refused; {advice}. {self._describe(error)}")
        if error.status == 402 or "insufficient_quota" in error.message:
            raise self._fatal(f"the account has no credit left. {self._describe(error)}")
        if error.status == 404 or _NO_SUCH_MODEL.search(error.message):
            advice = f"check the model's name, '{self._name}', and that the URL ends as /v1 does"
            raise self._fatal(f"{advice}. {self._describe(error)}")
        if self._request.reasoning_effort and "reasoning_effort" in error.message:
            raise self._fatal(f"--reasoning-effort was refused. {self._describe(error)}")

    def _blame(self, error: _RequestError, fields: dict[str, Any]) -> str | None:
        """The field to try without."""
        if error.status not in (400, 422, 500, 501) or error.too_long:
            return None
        for name in ("max_tokens", "max_completion_tokens", "temperature"):
            if name in fields and name in error.message:
                return name
        # Servers that cannot follow a format often do not say so.
        unexplained = error.status in (400, 422) and not self._has_replied
        if "response_format" in fields and (unexplained or _FORMAT_NAMED.search(error.message)):
            return str(fields["response_format"]["type"])
        return None

    def _describe(self, error: _RequestError) -> str:
        message = self._server.hide_key_in_error(self._text(" ".join(error.message.split())))
        if error.status:
            message = f"HTTP {error.status}: {message}"
        if error.too_long:
            message = f"{TOO_LONG}: {message}"
        return message[:_LONGEST_MESSAGE]

    def _fatal(self, cause: str) -> MascodError:
        return MascodError(self._server.hide_key(f"{self._server.url}: {cause}"))


def _is_passing(error: _RequestError) -> bool:
    """Whether to try again. The client has done so for every error but those inside a 200."""
    lasting = error.status is not None and error.status < 500 and error.status not in (408, 429)
    return error.inside_200 and not lasting and not error.too_long


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _usage(usage: dict[str, Any], prompt: str, output: str) -> Usage:
    read, written, total, cost = (
        value if isinstance(value := usage.get(key), int | float) and 0 <= value < 1e12 else None
        for key in ("prompt_tokens", "completion_tokens", "total_tokens", "cost")
    )
    if not read or written is None:
        read, written = estimate_tokens(prompt), estimate_tokens(output)
        return Usage(input_tokens=read, output_tokens=written, cost=cost, estimated=True)
    # Some servers count reasoning in the total alone.
    written = max(written, (total or 0) - read)
    return Usage(input_tokens=int(read), output_tokens=int(written), cost=cost)
