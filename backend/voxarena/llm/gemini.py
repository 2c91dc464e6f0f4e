"""Gemini's generateContent."""

import re
from typing import TYPE_CHECKING, Any

from voxarena.core.events import Tokens
from voxarena.llm.base_model import Completion, Prompt, TextModel

if TYPE_CHECKING:
    from google.genai.types import GenerateContentResponse

# Gemini says how long to wait in the error's body.
_RETRY_DELAY = re.compile(r"'retryDelay': '([0-9.]+)s'")


class GeminiModel(TextModel):
    vendor = "gemini"
    key_setting = "GOOGLE_API_KEY"

    async def complete(self, prompt: Prompt, schema: dict[str, Any] | None) -> Completion:
        import httpx
        from google import genai
        from google.genai import errors, types

        config = types.GenerateContentConfig(
            system_instruction=prompt.instructions,
            response_mime_type="application/json" if schema else None,
            response_json_schema=schema,
            automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
        )
        said = [*(text for pair in prompt.earlier for text in pair), prompt.material]
        contents: list[types.ContentUnion] = [
            types.Content(role="model" if index % 2 else "user", parts=[types.Part(text=text)])
            for index, text in enumerate(said)
        ]
        http_options = self.http_options()
        # Given no context, the SDK would load the system's certificates three times over.
        trust = {"verify": http_options["verify"]}
        try:
            async with httpx.AsyncClient(**http_options) as http:
                options = types.HttpOptions(
                    base_url=self.url,
                    httpx_async_client=http,
                    client_args=trust,
                    async_client_args=trust | {"ssl": trust["verify"]},
                )
                with genai.Client(api_key=self.key, vertexai=False, http_options=options) as client:
                    reply = await client.aio.models.generate_content(
                        model=self.name, contents=contents, config=config
                    )
            return _completion(reply)
        except errors.APIError as error:
            delay = _RETRY_DELAY.search(str(error.details))
            header = getattr(error.response, "headers", {}).get("retry-after")
            wait = header or (delay[1] if delay else None)
            raise self.turned_away(error.code, str(error.message or ""), wait) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self.failure("unreachable", "cannot be reached", str(error)) from None
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            # The SDK walks a reply before validating it, so one of the wrong form raises these.
            raise self.failure("bad_reply", "sent something other than a completion") from None


def _completion(reply: "GenerateContentResponse") -> Completion:
    tokens = None
    if usage := reply.usage_metadata:
        cached = usage.cached_content_token_count or 0
        tokens = Tokens(
            input_text=(usage.prompt_token_count or 0) - cached,
            cached_text=cached,
            output_text=(usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0),
        )
    if reply.prompt_feedback and (blocked := reply.prompt_feedback.block_reason):
        return Completion("", tokens, f"refused ({blocked.value})")
    ending = reply.candidates[0].finish_reason if reply.candidates else None
    stopped = ending.value if ending and ending.value != "STOP" else None
    return Completion(reply.text or "", tokens, stopped)
