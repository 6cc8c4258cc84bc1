"""A CRD's bounds and alternatives, under JSON Schema's names. Each passes values of a type that it does not speak of."""

import json
import operator
import warnings
from collections.abc import Iterator
from functools import cache
from math import isfinite, trunc
from typing import Any

from pydantic import BaseModel, BeforeValidator, GetCoreSchemaHandler, GetJsonSchemaHandler, ValidationError
from pydantic_core import CoreSchema, InitErrorDetails, PydanticCustomError, SchemaError, SchemaValidator
from pydantic_core import core_schema as core

Keywords = dict[str, Any]
Path = tuple[str | int, ...]
Fault = tuple[Path, str, str]
"""Where, the error's type, and its message."""

_BOUNDS = {
    "minimum": (operator.ge, "greater_than_equal", "at least"),
    "maximum": (operator.le, "less_than_equal", "at most"),
    "exclusiveMinimum": (operator.gt, "greater_than", "more than"),
    "exclusiveMaximum": (operator.lt, "less_than", "less than"),
}
_SIZES = {str: ("Length", "characters"), list: ("Items", "items"), dict: ("Properties", "entries")}
_PLAIN_KEYWORDS = {*_BOUNDS, "multipleOf", "pattern", "enum", *(end + size for size, _ in _SIZES.values() for end in ("min", "max"))}


@cache
def _matcher(pattern: str) -> SchemaValidator:
    """Pydantic's engine takes linear time, as the API server's does. Python's own does not."""
    try:
        return SchemaValidator(core.str_schema(pattern=pattern))
    except SchemaError:
        warnings.warn(f"the pattern {pattern[:60]!r} is too large for Pydantic, and is not checked")
        return SchemaValidator(core.str_schema())


def _as_data(value: Any) -> Any:
    """A model's own fields under the manifest's names. Models further down stay as they are."""
    if not isinstance(value, BaseModel):
        return value
    fields = type(value).model_fields.items()
    named = {name if field.alias is None else field.alias: value.__dict__[name] for name, field in fields}
    return {key: part for key, part in {**named, **(value.model_extra or {})}.items() if part is not None}


def _same(value: Any, member: Any) -> bool:
    value = _as_data(value)
    if isinstance(value, dict) and isinstance(member, dict):
        return value.keys() == member.keys() and all(_same(part, member[key]) for key, part in value.items())
    if isinstance(value, list) and isinstance(member, list):
        return len(value) == len(member) and all(map(_same, value, member))
    return isinstance(value, bool) == isinstance(member, bool) and bool(value == member)


def _is_multiple(value: float, factor: float) -> bool:
    if isinstance(value, int):
        return factor != 0 and value % factor == 0
    # The server forgives a rounding error only just above a positive whole number.
    quotient = (1 / factor) * value if factor < 1 else value / factor
    return isfinite(quotient) and (quotient.is_integer() or 0 < quotient - trunc(quotient) < trunc(quotient) * 2e-9)


def _number_faults(number: float, keywords: Keywords, path: Path) -> Iterator[Fault]:
    value = int(number) if isinstance(number, float) and number.is_integer() else number
    # The server compares a whole number with only the whole part of a bound or a factor.
    applied = trunc if isinstance(value, int) else float
    for keyword, (holds, name, words) in _BOUNDS.items():
        if keyword in keywords and not holds(value, applied(keywords[keyword])):
            yield path, name, f"Input should be {words} {keywords[keyword]}"
    if "multipleOf" in keywords and not _is_multiple(value, applied(keywords["multipleOf"])):
        yield path, "multiple_of", f"Input should be a multiple of {keywords['multipleOf']}"


def _own_faults(value: Any, keywords: Keywords, path: Path) -> Iterator[Fault]:
    if "enum" in keywords and not any(_same(value, member) for member in keywords["enum"]):
        yield path, "literal_error", f"Input should be one of {json.dumps(keywords['enum'])}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        yield from _number_faults(value, keywords, path)
    for container, (size, unit) in _SIZES.items():
        if isinstance(value, container) and len(value) < keywords.get(f"min{size}", 0):
            yield path, "too_short", f"Input should have at least {keywords[f'min{size}']} {unit}"
        if isinstance(value, container) and len(value) > keywords.get(f"max{size}", len(value)):
            yield path, "too_long", f"Input should have at most {keywords[f'max{size}']} {unit}"
    if isinstance(value, str) and "pattern" in keywords and not _matcher(keywords["pattern"]).isinstance_python(value):
        yield path, "string_pattern_mismatch", f"String should match {keywords['pattern']}"


def _part_faults(value: Any, keywords: Keywords, path: Path) -> Iterator[Fault]:
    if isinstance(value, list) and "items" in keywords:
        for index, item in enumerate(value):
            yield from _faults(item, keywords["items"], (*path, index))
    if isinstance(value, dict):
        for key in keywords.get("required", ()):
            if value.get(key) is None:
                yield (*path, key), "missing", "Field required"
        for key in keywords.get("absent", ()):
            if value.get(key) is not None:
                yield (*path, key), "extra_forbidden", "The CRD does not have this field"
        for key, part in value.items():
            inner = keywords.get("properties", {}).get(key, keywords.get("additionalProperties"))
            if inner:
                yield from _faults(part, inner, (*path, key))


def _alternative_faults(value: Any, keywords: Keywords, path: Path) -> Iterator[Fault]:
    for part in keywords.get("allOf", ()):
        yield from _faults(value, part, path)
    for keyword in keywords.keys() & ("anyOf", "oneOf"):
        faults = [fault for part in keywords[keyword] if (fault := next(_faults(value, part, ()), None))]
        fitting = len(keywords[keyword]) - len(faults)
        if fitting == 0:
            reasons = dict.fromkeys(f"{'.'.join(map(str, where))}: {text}" if where else text for where, _, text in faults)
            yield path, "alternatives", f"Input fits none of the allowed forms: {'; or '.join(reasons)}"
        elif fitting > 1 and keyword == "oneOf":
            yield path, "alternatives", f"Input fits {fitting} of the allowed forms, but should fit exactly one"
    if "not" in keywords and not any(_faults(value, keywords["not"], ())):
        yield path, "alternatives", "Input has a form that the CRD rules out"


def _faults(value: Any, keywords: Keywords, path: Path) -> Iterator[Fault]:
    if value is not None:
        data = _as_data(value)
        yield from _own_faults(data, keywords, path)
        yield from _part_faults(data, keywords, path)
        yield from _alternative_faults(data, keywords, path)


class ValueValidation:
    """An annotation, or a model's `__validation__`."""

    def __init__(self, keywords: Keywords) -> None:
        self.keywords = keywords

    def __repr__(self) -> str:
        return f"ValueValidation({self.keywords!r})"

    def check(self, value: Any) -> Any:
        errors = [
            InitErrorDetails(type=PydanticCustomError(name, message), loc=path, input=value)
            for path, name, message in _faults(value, self.keywords, ())
        ]
        if errors:
            raise ValidationError.from_exception_data(type(value).__name__, errors)
        return value

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core.no_info_after_validator_function(self.check, handler(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Keywords:
        return {**handler(schema), **{key: value for key, value in self.keywords.items() if key in _PLAIN_KEYWORDS}}


def _refuse_null(value: Any) -> Any:
    if value is None:
        raise PydanticCustomError("not_null", "Input should not be null")
    return value


NotNull = BeforeValidator(_refuse_null)
