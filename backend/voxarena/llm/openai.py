"""Chat completions, which OpenAI and every compatible server offer."""

from typing import TYPE_CHECKING, Any

from voxarena.core.events import Tokens
from voxarena.llm.base_model import Completion, Prompt, TextModel

if TYPE_CHECKING:
    from openai.types import CompletionUsage
    from openai.types.chat import ChatCompletion, ChatCompletionMessageParam


class OpenAIModel(TextModel):
    vendor = "openai"
    key_setting = "OPENAI_API_KEY"

    async def complete(self, prompt: Prompt, schema: dict[str, Any] | None) -> Completion:
        import httpx2
        import openai

        try:
            async with openai.AsyncOpenAI(
                base_url=self.url,
                # The SDK insists on a key, which a keyless server ignores.
                api_key=self.key or "none",
                max_retries=0,
                timeout=None,
                http_client=httpx2.AsyncClient(**self.http_options()),
            ) as client:
                reply = await client.chat.completions.create(
                    model=self.name,
                    messages=_messages(prompt),
                    response_format={
                        "type": "json_schema",
                        "json_schema": {"name": "answer", "strict": True, "schema": schema},
                    }
                    if schema
                    else openai.omit,
                )
            return _completion(reply)
        except openai.APIStatusError as error:
            said = error.body.get("message") if isinstance(error.body, dict) else None
            wait = error.response.headers.get("retry-after")
            raise self.turned_away(error.status_code, str(said or error.message), wait) from None
        except (openai.APIConnectionError, httpx2.HTTPError, httpx2.InvalidURL) as error:
            cause = str(error.__cause__ or error)
            raise self.failure("unreachable", "cannot be reached", cause) from None
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            # The SDK does not validate a reply, so one of the wrong form raises these.
            raise self.failure("bad_reply", "sent something other than a completion") from None


def _messages(prompt: Prompt) -> "list[ChatCompletionMessageParam]":
    messages: list[ChatCompletionMessageParam]
    messages = [{"role": "system", "content": prompt.instructions}]
    for material, answer in prompt.earlier:
        messages.append({"role": "user", "content": material})
        messages.append({"role": "assistant", "content": answer})
    return [*messages, {"role": "user", "content": prompt.material}]


def _completion(reply: "ChatCompletion") -> Completion:
    choice = reply.choices[0]
    stopped = None
    if choice.message.refusal:
        stopped = f"refused ({choice.message.refusal})"
    elif choice.finish_reason in ("length", "content_filter"):
        stopped = choice.finish_reason
    tokens = text_tokens(reply.usage) if reply.usage else None
    return Completion(str(choice.message.content or ""), tokens, stopped)


def text_tokens(usage: "CompletionUsage") -> Tokens:
    details = usage.prompt_tokens_details
    cached = (details.cached_tokens or 0) if details else 0
    return Tokens(
        input_text=(usage.prompt_tokens or 0) - cached,
        cached_text=cached,
        output_text=usage.completion_tokens or 0,
    )
