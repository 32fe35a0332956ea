"""What an API's error status means, whichever API it is."""

from collections.abc import Sequence

from surefoot.core.errors import SetupError
from surefoot.core.messages import Message, ModelResponse
from surefoot.core.text import excerpt

_ADVICE = {
    401: "Check {}_API_KEY.",
    403: "Check what the key may use.",
    404: "Check the model's name and {}_BASE_URL.",
}


def response_to_error(
    status: int, said: str, messages: Sequence[Message], variables: str
) -> ModelResponse:
    """Raises SetupError, unless a new conversation may help. `variables` is their prefix.

    Only its wording tells a prompt that is too long from another bad request, and that may change.
    So any conversation that was taken before, and is refused now, counts as full.
    """
    said = f"the model's API answered {excerpt(said, 300).rstrip('.')}"
    if status in (400, 413) and any(message.role == "assistant" for message in messages):
        return ModelResponse(stop_reason="context_full", stop_detail=said)
    raise SetupError(f"{said}. {_ADVICE.get(status, '').format(variables)}".strip()) from None


def unusable(error: Exception) -> SetupError:
    cause = excerpt(str(error.__cause__ or "") or str(error), 300)
    return SetupError(f"the model's API could not be used: {cause}")
