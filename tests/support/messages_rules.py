"""What the Messages API refuses, as its SDK and documentation describe it."""

import base64
import hashlib
import io
import json
import math
import re

from PIL import Image

MOST_BYTES = 32_000_000
TOOLSET = "computer_toolset_20260801"
BROWSER_TOOLSET = "browser_toolset_20260801"

_KEYS = {"model", "max_tokens", "messages", "system", "tools", "tool_choice", "thinking"}
_KEYS |= {"cache_control", "context_management", "metadata", "output_config", "stop_sequences"}
_BETA_OF_TOOL = {
    "computer_20251124": "computer-use-2025-11-24",
    "computer_20250124": "computer-use-2025-01-24",
}
_TOOL_OF_MODEL = {
    **dict.fromkeys(("opus-4-5", "opus-4-6", "opus-4-7", "sonnet-4-6"), "computer_20251124"),
    "haiku-4-5": "computer_20250124",
}


class RefusedError(Exception):
    pass


def need(condition, message):
    if not condition:
        raise RefusedError(message)


def blocks_of(holder):
    content = holder.get("content", [])
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def all_blocks(body):
    for message in body["messages"]:
        for block in blocks_of(message):
            yield block
            yield from blocks_of(block)


def open_image(block):
    return Image.open(io.BytesIO(base64.b64decode(block["source"]["data"])))


def signature(body, upto):
    """Ties a thinking block to all that came before it. Cache markers may move."""

    def unmarked(value):
        if isinstance(value, dict):
            return {key: unmarked(item) for key, item in value.items() if key != "cache_control"}
        return [unmarked(item) for item in value] if isinstance(value, list) else value

    prefix = [body.get("system"), body.get("tools"), body["messages"][:upto]]
    return hashlib.sha256(json.dumps(unmarked(prefix), sort_keys=True).encode()).hexdigest()


def check(body, betas):
    """Raises RefusedError."""
    need(set(body) <= _KEYS, f"extra inputs are not permitted: {sorted(set(body) - _KEYS)}")
    need(all(body.get(key) for key in ("model", "max_tokens", "messages")), "a field is missing")
    if "context_management" in body:
        need("context-management-2025-06-27" in betas, "context_management needs its beta")
    tools = body.get("tools", [])
    for tool in tools:
        _check_tool(tool, body["model"], betas)
    names = [tool.get("name") or tool["type"].partition("_")[0] for tool in tools]
    need(len(names) == len(set(names)), "tool names must be unique")
    _check_turns(body)
    blocks = list(all_blocks(body))
    need(all(b["text"].strip() for b in blocks if b["type"] == "text"), "a text block is empty")
    system = blocks_of({"content": body.get("system", [])})
    marked = [it for it in (body, *tools, *system, *blocks) if "cache_control" in it]
    need(len(marked) <= 4, "at most 4 blocks may have cache_control")
    images = [block for block in blocks if block["type"] == "image"]
    need(len(images) <= 100, "too many images")
    for image in images:
        _check_image(image, body["model"], many=len(images) > 20)


def _tool_for(model):
    return next(
        (tool for name, tool in _TOOL_OF_MODEL.items() if name in model.replace(".", "-")), TOOLSET
    )


def _check_tool(tool, model, betas):
    kind = tool.get("type", "custom")
    if kind == "custom":
        schema = tool.get("input_schema", {})
        need(re.fullmatch(r"[\w-]{1,128}", tool.get("name", "")), "a tool needs a name")
        need(schema.get("type") == "object", "input_schema must be an object")
        need(not {"oneOf", "anyOf", "allOf"} & set(schema), "no union at a schema's top level")
        return
    newest = {BROWSER_TOOLSET, TOOLSET, "computer_20251124"}  # The last is for Bedrock and Foundry.
    supported = newest if _tool_for(model) == TOOLSET else {_tool_for(model)}
    need(kind in supported, f"{model} does not support {kind}")
    if kind in (TOOLSET, BROWSER_TOOLSET):
        need(set(tool) <= {"type", "configs", "cache_control"}, "a toolset has no name or size")
        return
    need(_BETA_OF_TOOL[kind] in betas, f"{kind} needs its beta")
    need(tool.get("name") == "computer", "the tool must be named computer")
    need({"display_width_px", "display_height_px"} <= set(tool), "the display size is missing")
    need(kind == "computer_20251124" or "enable_zoom" not in tool, f"{kind} has no enable_zoom")


def _check_turns(body):
    need(body["messages"][0]["role"] == "user", "the first message must be the user's")
    asked = {}
    for index, message in enumerate(body["messages"]):
        blocks = blocks_of(message)
        need(blocks, f"messages.{index} is empty")
        results = [block for block in blocks if block["type"] == "tool_result"]
        answered = sorted(result["tool_use_id"] for result in results)
        need(answered == sorted(asked), f"messages.{index} must answer each tool_use once")
        need(blocks[: len(results)] == results, "tool results must come first")
        for result in results:
            _check_result(result, asked[result["tool_use_id"]])
        for block in blocks:
            if block["type"] == "thinking":
                need(block["signature"] == signature(body, index), "the history was edited")
        asked = {block["id"]: block for block in blocks if block["type"] == "tool_use"}
    need(not asked, "a tool_use has no tool_result")


def _check_result(result, call):
    need(result.get("toolset_name") == call.get("toolset_name"), "toolset_name does not match")
    kinds = {block["type"] for block in blocks_of(result)}
    state = {"browser_state"} if call.get("toolset_name") == "browser" else set()
    need(kinds <= {"text", "image", *state}, "a result holds only text and images")
    for tabs in (block["tabs"] for block in blocks_of(result) if "tabs" in block):
        need(sum(tab.get("active", False) for tab in tabs) == 1, "one tab must be active")
        texts = [tab[key] for tab in tabs for key in ("tab_id", "title", "url")]
        need(all(it.isprintable() and len(it) <= 4096 for it in texts), "a tab's text is invalid")
    if result.get("is_error"):
        need(kinds == {"text"}, "an error result must be text, and not empty")


def _check_image(block, model, *, many):
    image = open_image(block)
    need(block["source"]["media_type"] == Image.MIME[image.format], "wrong media type")
    need(len(block["source"]["data"]) <= 5 * 2**20, "an image exceeds 5 MB")
    edge, tokens = (2576, 4784) if _tool_for(model) == TOOLSET else (1568, 1568)
    need(max(image.size) <= min(edge, 2000 if many else edge), "an image's edge is too long")
    need(math.ceil(image.width / 28) * math.ceil(image.height / 28) <= tokens, "image too large")
