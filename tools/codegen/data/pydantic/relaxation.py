"""The API server checks a type less strictly in some places than in others.

A value there is first tried as the type itself. Only one that needs to be relaxed becomes an instance of a subclass, which
is derived when it is first needed.
"""

import sys
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, Field, GetCoreSchemaHandler, PlainValidator, TypeAdapter, ValidationError
from pydantic import ValidatorFunctionWrapHandler
from pydantic_core import CoreSchema
from pydantic_core import core_schema as core
from typing_extensions import TypeAliasType

from .value_validation import ValueValidation, NotNull
from .model import TYPE_META, Model, Resource
from .scalars import Int64, SameType


@dataclass(frozen=True)
class Relaxation:
    decode_only: bool = False
    """Only JSON types and field names are checked, as in a status or a template's metadata."""
    preserve_unknown_at: tuple[tuple[str, ...], ...] = ()
    """Paths at and below which unknown fields are kept. `*` is any item or map value."""

    def below(self, key: str) -> "Relaxation":
        paths = ((),) if () in self.preserve_unknown_at else tuple(path[1:] for path in self.preserve_unknown_at if path[0] == key)
        return Relaxation(self.decode_only, paths)

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def validate(value: Any, as_itself: ValidatorFunctionWrapHandler) -> Any:
            try:
                return as_itself(value)
            except ValidationError:
                pass
            return _adapter(source, self).validate_python(value)

        # An instance of a subclass has to be dumped as what it is.
        return core.no_info_wrap_validator_function(validate, handler(source), serialization=core.simple_ser_schema("any"))


def _validates(marker: Any) -> bool:
    return isinstance(marker, ValueValidation) or marker is NotNull or marker is SameType


def _annotated(inner: Any, markers: list[Any], relaxation: Relaxation) -> Any:
    # Folding an inner relaxation into the outer one keeps a recursive type from being tried twice at every level.
    for other in (marker for marker in markers if isinstance(marker, Relaxation)):
        relaxation = Relaxation(relaxation.decode_only or other.decode_only, tuple(sorted({*relaxation.preserve_unknown_at, *other.preserve_unknown_at})))
    kept = [marker for marker in markers if not isinstance(marker, Relaxation) and not (relaxation.decode_only and _validates(marker))]
    relaxed = _relaxed(inner, relaxation)
    return Annotated[(relaxed, *kept)] if kept else relaxed


def _relaxed(annotation: Any, relaxation: Relaxation) -> Any:
    origin, parts = get_origin(annotation), get_args(annotation)
    if relaxation == Relaxation():
        return annotation
    if origin is Annotated:
        return _annotated(parts[0], list(parts[1:]), relaxation)
    if origin is Union or origin is UnionType:
        return Union[tuple(_relaxed(part, relaxation) for part in parts)]
    if origin is Literal and relaxation.decode_only:
        return Int64 if type(parts[0]) is int else type(parts[0])
    if origin is list or origin is dict:
        entry = _relaxed(parts[-1], relaxation.below("*"))
        return origin[(*parts[:-1], Union[entry, None] if relaxation.decode_only else entry)]
    if isinstance(annotation, TypeAliasType) or (isinstance(annotation, type) and issubclass(annotation, Model)):
        # Named types may be recursive, so they are relaxed only when a value reaches them.
        return Annotated[Any, PlainValidator(lambda value: _validate_named(value, annotation, relaxation))]
    return annotation


def _validate_named(value: Any, named: Any, relaxation: Relaxation) -> Any:
    if isinstance(named, TypeAliasType):
        return _adapter(named, relaxation).validate_python(value)
    return value if isinstance(value, named) else _subclass(named, relaxation).model_validate(value)


@cache
def _adapter(named: Any, relaxation: Relaxation) -> TypeAdapter[Any]:
    annotation = named
    if isinstance(named, TypeAliasType):
        holder = SimpleNamespace(__annotations__={"value": named.__value__})
        annotation = get_type_hints(holder, vars(sys.modules[str(named.__module__)]), include_extras=True)["value"]
    return TypeAdapter(_relaxed(annotation, relaxation), config=ConfigDict(strict=True))


@cache
def _subclass(model: type[Model], relaxation: Relaxation) -> type[Model]:
    model.model_rebuild()
    annotations: dict[str, Any] = {}
    namespace: dict[str, Any] = {"__annotations__": annotations, "__module__": model.__module__, "__doc__": model.__doc__}
    for name, field in model.model_fields.items():
        if issubclass(model, Resource) and name in TYPE_META:
            continue
        annotation = _annotated(field.annotation, field.metadata, relaxation.below(name if field.alias is None else field.alias))
        annotations[name] = Union[annotation, None] if relaxation.decode_only else annotation
        default = ... if field.is_required() and not relaxation.decode_only else None
        namespace[name] = Field(default, alias=field.alias, repr=field.repr)
    # Pickle could not find this class by its name.
    namespace["__reduce__"] = lambda self: (_validate_named, (self.model_dump(), model, relaxation))
    if relaxation.decode_only:
        namespace["__validation__"] = None
    if () in relaxation.preserve_unknown_at:
        namespace["model_config"] = ConfigDict(extra="allow")
    return type(model.__name__, (model,), namespace)
