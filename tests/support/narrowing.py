"""Whether today's description allows all that a released one did. Each loss is one sentence."""

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minItems", "minLength", "minProperties")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxItems", "maxLength", "maxProperties")


def losses(old, new, path=""):
    """For the descriptions of `public_surface`."""
    key = path.rpartition("/")[2]
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{path}/{name} is gone" for name in old if name not in new]
        kept = (losses(old[name], new[name], f"{path}/{name}") for name in old if name in new)
        return gone + [loss for found in kept for loss in found]
    return [] if _allows(key, old, new) else [f"{path} was {old!r}, and is {new!r}"]


def _allows(key, old, new):
    if key in ("choices", *_LOWER_BOUNDS, *_UPPER_BOUNDS) and None in (old, new):
        return new is None
    if key in _LOWER_BOUNDS:
        return new <= old
    if key in _UPPER_BOUNDS:
        return new >= old
    if key == "required":
        return set(new) <= set(old or ())
    if key == "positional":
        return new[: len(old)] == old
    if isinstance(old, list) and isinstance(new, list | tuple):
        return set(old) <= set(new)
    return old == new


class SchemaComparison:
    """For JSON Schemas. A keyword that it cannot reason about must stay as it was."""

    def __init__(self, old, new):
        self._roots = old, new
        self._compared = {}

    def losses(self):
        return self._compare(*self._roots, "")

    def _compare(self, old, new, path):
        if old is False or new is True:
            return []
        if new is False:
            return [f"{path} is refused"]
        old, new = map(_resolved, ({} if old is True else old, new), self._roots)
        pair = repr(old), repr(new)
        if pair not in self._compared:
            self._compared[pair] = []  # A schema may hold itself.
            self._compared[pair] = list(self._each_loss(old, new, path))
        return self._compared[pair]

    def _each_loss(self, old, new, path):
        if old.get("default") != new.get("default"):
            yield f"{path} has another default"
        old, new = ({key: each[key] for key in each.keys() - {"default"}} for each in (old, new))
        if set(old) == {"anyOf"} or set(new) == {"anyOf"}:
            yield from self._option_losses(_options(old), _options(new), path)
            return
        for name, schema in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._compare(schema, new["properties"][name], f"{path}/{name}")
            else:
                yield f"{path}/{name} is gone"
        for key in new.keys() - {"properties", "$defs", "$schema"}:
            yield from self._keyword_losses(key, old, new[key], path)

    def _option_losses(self, old_options, new_options, path):
        for old in old_options:
            if set(_resolved(old, self._roots[0])) == {"anyOf"}:
                yield from self._compare(old, {"anyOf": new_options}, path)
            else:
                yield from min((self._compare(old, new, path) for new in new_options), key=len)

    def _keyword_losses(self, key, old, now, path):
        was = old.get(key)
        if key in ("anyOf", "oneOf"):
            yield from self._option_losses(was or [old], now, path)
        elif key in ("items", "additionalProperties"):
            yield from self._compare(old.get(key, True), now, f"{path}/*")
        elif not _keyword_allows(key, old, now):
            yield f"{path}: {key} was {was!r}, and is {now!r}"


def _keyword_allows(key, old, now):
    was = old.get(key)
    if key in ("type", "enum", "const"):
        was = was if key == "type" else old.get("enum", old.get("const"))
        return was is not None and set(_listed(was)) <= set(_listed(now))
    if key == "dependentRequired":
        known = now.keys() & old.get("properties", {}).keys()
        return all(set(now[name]) <= set((was or {}).get(name, ())) for name in known)
    if key == "required" or key in _LOWER_BOUNDS or key in _UPPER_BOUNDS:
        return _allows(key, was, now)
    return was == now


def _options(schema):
    return schema["anyOf"] if set(schema) == {"anyOf"} else [schema]


def _resolved(schema, root):
    return root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _listed(value):
    return value if isinstance(value, list) else [value]
