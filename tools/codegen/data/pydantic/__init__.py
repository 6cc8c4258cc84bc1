"""What the generated models are built from."""

from .kinds import load_kind
from .model import Model, Nested, Resource
from .relaxation import Relaxation
from .scalars import Bytes, Fieldless, Int32, Int32OrString, Int64, Int64OrString, MicroTime, Number, Quantity
from .scalars import SameType, Scalar, Time
from .value_validation import NotNull, ValueValidation

__all__ = [
    "Bytes",
    "Fieldless",
    "Int32",
    "Int32OrString",
    "Int64",
    "Int64OrString",
    "MicroTime",
    "Model",
    "Nested",
    "NotNull",
    "Number",
    "Quantity",
    "Relaxation",
    "Resource",
    "SameType",
    "Scalar",
    "Time",
    "ValueValidation",
    "load_kind",
]
