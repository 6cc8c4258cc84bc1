"""The API server checks a type less strictly in some places than in others.

A value there is first tried as the type itself. Only one that needs the leeway becomes an instance of a subclass, which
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

from .demands import Demands, NotNull
from .model import TYPE_META, Model, Resource
from .scalars import Int64, SameType


@dataclass(frozen=True)
class Leeway:
    decoded: bool = False
    """Only JSON types and field names are checked, as in a status or a template's metadata."""
    open: tuple[tuple[str, ...], ...] = ()
    """Paths at and below which unknown fields are kept. `*` is any item or map value."""

    def below(self, key: str) -> "Leeway":
        paths = ((),) if () in self.open else tuple(path[1:] for path in self.open if path[0] == key)
        return Leeway(self.decoded, paths)

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def validate(value: Any, as_itself: ValidatorFunctionWrapHandler) -> Any:
            try:
                return as_itself(value)
            except ValidationError:
                pass
            return _adapter(source, self).validate_python(value)

        # An instance of a subclass has to be dumped as what it is.
        return core.no_info_wrap_validator_function(validate, handler(source), serialization=core.simple_ser_schema("any"))


def _is_demand(marker: Any) -> bool:
    return isinstance(marker, Demands) or marker is NotNull or marker is SameType


def _annotated(inner: Any, markers: list[Any], leeway: Leeway) -> Any:
    # Folding an inner leeway into the outer one keeps a recursive type from being tried twice at every level.
    for other in (marker for marker in markers if isinstance(marker, Leeway)):
        leeway = Leeway(leeway.decoded or other.decoded, tuple(sorted({*leeway.open, *other.open})))
    kept = [marker for marker in markers if not isinstance(marker, Leeway) and not (leeway.decoded and _is_demand(marker))]
    loosened = _loosened(inner, leeway)
    return Annotated[(loosened, *kept)] if kept else loosened


def _loosened(annotation: Any, leeway: Leeway) -> Any:
    origin, parts = get_origin(annotation), get_args(annotation)
    if leeway == Leeway():
        return annotation
    if origin is Annotated:
        return _annotated(parts[0], list(parts[1:]), leeway)
    if origin is Union or origin is UnionType:
        return Union[tuple(_loosened(part, leeway) for part in parts)]
    if origin is Literal and leeway.decoded:
        return Int64 if type(parts[0]) is int else type(parts[0])
    if origin is list or origin is dict:
        entry = _loosened(parts[-1], leeway.below("*"))
        return origin[(*parts[:-1], Union[entry, None] if leeway.decoded else entry)]
    if isinstance(annotation, TypeAliasType) or (isinstance(annotation, type) and issubclass(annotation, Model)):
        # Named types may be recursive, so they are loosened only when a value reaches them.
        return Annotated[Any, PlainValidator(lambda value: _validate_named(value, annotation, leeway))]
    return annotation


def _validate_named(value: Any, named: Any, leeway: Leeway) -> Any:
    if isinstance(named, TypeAliasType):
        return _adapter(named, leeway).validate_python(value)
    return value if isinstance(value, named) else _subclass(named, leeway).model_validate(value)


@cache
def _adapter(named: Any, leeway: Leeway) -> TypeAdapter[Any]:
    annotation = named
    if isinstance(named, TypeAliasType):
        holder = SimpleNamespace(__annotations__={"value": named.__value__})
        annotation = get_type_hints(holder, vars(sys.modules[str(named.__module__)]), include_extras=True)["value"]
    return TypeAdapter(_loosened(annotation, leeway), config=ConfigDict(strict=True))


@cache
def _subclass(model: type[Model], leeway: Leeway) -> type[Model]:
    model.model_rebuild()
    annotations: dict[str, Any] = {}
    namespace: dict[str, Any] = {"__annotations__": annotations, "__module__": model.__module__, "__doc__": model.__doc__}
    for name, field in model.model_fields.items():
        if issubclass(model, Resource) and name in TYPE_META:
            continue
        annotation = _annotated(field.annotation, field.metadata, leeway.below(name if field.alias is None else field.alias))
        annotations[name] = Union[annotation, None] if leeway.decoded else annotation
        default = ... if field.is_required() and not leeway.decoded else None
        namespace[name] = Field(default, alias=field.alias, repr=field.repr)
    # Pickle could not find this class by its name.
    namespace["__reduce__"] = lambda self: (_validate_named, (self.model_dump(), model, leeway))
    if leeway.decoded:
        namespace["__demands__"] = None
    if () in leeway.open:
        namespace["model_config"] = ConfigDict(extra="allow")
    return type(model.__name__, (model,), namespace)
