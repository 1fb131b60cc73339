"""What a new OpenAPI document would break for a client of an old one."""

CEILINGS = ("maximum", "maxLength", "maxItems")
FLOORS = ("minimum", "minLength", "minItems")


def breaking_changes(old, new):
    for section in ("paths", "webhooks"):
        for path, methods in old[section].items():
            for method, before in methods.items():
                after = new[section].get(path, {}).get(method)
                where = f"{method.upper()} {path}"
                if after is None:
                    yield f"{where} is gone"
                    continue
                before, after = _resolved(before, old), _resolved(after, new)
                yield from _operation(before, after, where, is_sent=section == "paths")


def _operation(before, after, where, *, is_sent):
    if before.get("operationId") != after.get("operationId"):
        yield f"{where} is renamed"
    if any(way not in after["security"] for way in before.get("security", [])):
        yield f"{where} asks for other credentials"
    yield from _schema(_parameters(before), _parameters(after), f"{where} parameters", True)
    bodies = (_json(operation.get("requestBody", {})) for operation in (before, after))
    yield from _schema(*bodies, f"{where} body", is_sent)
    for status, reply in before["responses"].items():
        now = after["responses"].get(status)
        if now is None or reply.get("headers", {}).keys() - now.get("headers", {}).keys():
            yield f"{where} {status} or one of its headers is gone"
        else:
            yield from _schema(_json(reply), _json(now), f"{where} {status}", False)


def _schema(before, after, where, is_sent):
    """What a client sends may only get looser, and what it gets may only get firmer."""
    narrow, wide = (before, after) if is_sent else (after, before)
    if not _types(narrow) <= _types(wide):
        yield f"{where} changed type"
    for word in ("format", "pattern", "default"):
        if word in before and before[word] != after.get(word):
            yield f"{where} changed its {word}"
    # Clients are told to expect new values, so only a lost one breaks them.
    if "enum" in after and not set(before.get("enum", [object()])) <= set(after["enum"]):
        yield f"{where} lost a value"
    if is_sent and _is_tighter(before, after):
        yield f"{where} has a tighter limit"
    for name in set(wide.get("required", [])) - set(narrow.get("required", [])):
        yield f"{where}.{name} is {'now required' if is_sent else 'no longer promised'}"
    for name, field in _parts(before).items():
        if name in _parts(after):
            yield from _schema(field, _parts(after)[name], f"{where}.{name}", is_sent)
        else:
            yield f"{where}.{name} is gone"


def _is_tighter(before, after):
    lowered = any(after[w] < before.get(w, float("inf")) for w in CEILINGS if w in after)
    return lowered or any(after[w] > before.get(w, float("-inf")) for w in FLOORS if w in after)


def _parts(schema):
    inner = {name: schema[name] for name in ("items", "additionalProperties") if name in schema}
    return {**schema.get("properties", {}), **inner}


def _types(schema):
    kinds = schema.get("type", [])
    return {kinds} if isinstance(kinds, str) else set(kinds)


def _parameters(operation):
    parameters = operation.get("parameters", [])
    return {
        "properties": {f"{each['in']}:{each['name']}": each["schema"] for each in parameters},
        "required": [f"{each['in']}:{each['name']}" for each in parameters if each.get("required")],
    }


def _json(message):
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def _resolved(node, document):
    """With references filled in, and "this shape or null" folded into one schema."""
    if isinstance(node, list):
        return [_resolved(each, document) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _resolved(document["components"]["schemas"][node["$ref"].split("/")[-1]], document)
    node = {name: _resolved(value, document) for name, value in node.items()}
    for part in node.pop("allOf", []) + node.pop("oneOf", []):
        node = {**node, **part, "type": sorted(_types(node) | _types(part))}
    return node
