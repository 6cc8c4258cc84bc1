"""Kubernetes' scalars. Text stays text, so that a dump gives back what was read."""

from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, GetPydanticSchema, ValidatorFunctionWrapHandler, WrapValidator
from pydantic_core import CoreSchema, PydanticCustomError
from pydantic_core import core_schema as core

from . import patterns


def _whole(value: Any) -> Any:
    """kubectl sends `2.0` as `2`."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _integer(bits: int) -> CoreSchema:
    bound = 2 ** (bits - 1)
    return core.no_info_before_validator_function(_whole, core.int_schema(ge=-bound, lt=bound, strict=True))


def _either(name: str, expected: str, *choices: CoreSchema) -> GetPydanticSchema:
    """One error that says what is wanted, in place of one for each choice or one that quotes a pattern."""
    schema = choices[0] if len(choices) == 1 else core.union_schema(list(choices))
    message = f"Input should be {expected}"
    return GetPydanticSchema(lambda *_: core.custom_error_schema(schema, name, custom_error_message=message))


def _text(pattern: str | None = None) -> CoreSchema:
    return core.str_schema(pattern=pattern, strict=True)


_NUMBER = core.int_schema(strict=True), core.float_schema(strict=True, allow_inf_nan=False)

Int32: TypeAlias = Annotated[int, GetPydanticSchema(lambda *_: _integer(32))]
Int64: TypeAlias = Annotated[int, GetPydanticSchema(lambda *_: _integer(64))]
Number: TypeAlias = Annotated[int | float, _either("number", "a finite number", *_NUMBER)]
Int32OrString: TypeAlias = Annotated[
    int | str, _either("int_or_string", "a 32-bit integer or a string", _integer(32), _text())
]
Int64OrString: TypeAlias = Annotated[
    int | str, _either("int_or_string", "a 64-bit integer or a string", _integer(64), _text())
]
Scalar: TypeAlias = Annotated[
    str | int | float | bool, _either("scalar", "a string, a number or a boolean", _text(), core.bool_schema(strict=True), *_NUMBER)
]
Quantity: TypeAlias = Annotated[
    str | int | float, _either("quantity", "a quantity, such as 2, '500m' or '1Gi'", _text(patterns.QUANTITY), *_NUMBER)
]
Time: TypeAlias = Annotated[str, _either("time", "a string such as '2024-01-02T15:04:05Z'", _text(patterns.TIME))]
MicroTime: TypeAlias = Annotated[
    str, _either("micro_time", "a string such as '2024-01-02T15:04:05.000000Z'", _text(patterns.MICRO_TIME))
]
Bytes: TypeAlias = Annotated[str, _either("base64", "a string in padded base64", _text(patterns.BYTES))]


def _refuse_fields(value: Any) -> Any:
    if isinstance(value, dict) and value:
        raise PydanticCustomError("extra_forbidden", "The CRD has no fields here, so an object should be empty")
    for item in value if isinstance(value, list) else ():
        _refuse_fields(item)
    return value


Fieldless: TypeAlias = Annotated[Any, AfterValidator(_refuse_fields)]
"""A value under a CRD's `additionalProperties: true`, from which the server prunes every field."""


def _keep_type(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    member = handler(_whole(value))
    if isinstance(member, bool) != isinstance(value, bool):
        raise PydanticCustomError("literal_error", f"Input should be {'a boolean' if isinstance(member, bool) else 'an integer'}")
    return member


SameType = WrapValidator(_keep_type)
"""For a Literal of integers or booleans, because Python takes True for 1."""
