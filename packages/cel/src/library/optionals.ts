import { spendOnVisits } from "./cost.js";
import { celMapSize } from "./maps.js";
import { celUnixSeconds, type Timestamp } from "./time.js";
import { type Box, celOptional, numberIn, type Optional, raise, typeName } from "./values.js";

/** What an optional holds, or `undefined`. */
export function celContent(optional: unknown): unknown {
  const type = typeName(optional);
  return type === "optional_type" ? (optional as Optional).value : raise(`expected an optional, found a ${type}`);
}

export function celHasValue(optional: Optional): boolean {
  return optional.value !== undefined;
}

export function celValue(optional: Optional): unknown {
  return celHasValue(optional) ? optional.value : raise("the optional is empty");
}

/** `or`, `orValue`, `optMap` and `optFlatMap`: each runs its argument in only one of the two cases. */
export function celEither(optional: unknown, present: (value: unknown) => unknown, absent: () => unknown): unknown {
  const value = celContent(optional);
  return value === undefined ? absent() : present(value);
}

function isZero(value: unknown): boolean {
  const type = typeName(value);
  if (type === "map") return celMapSize(value as object) === 0;
  if (type === "list" || type === "bytes") return (value as unknown[]).length === 0;
  if (type === "google.protobuf.Duration") return (value as Box).value === 0n;
  if (type === "google.protobuf.Timestamp") return celUnixSeconds(value as Timestamp) === -62_135_596_800;
  return !value || Number(numberIn(value)) === 0;
}

export function celOptionalOfNonZero(value: unknown): Optional {
  return celOptional(isZero(value) ? undefined : value);
}

export function celFirst(list: unknown[]): Optional {
  return celOptional(list[0]);
}

export function celLast(list: unknown[]): Optional {
  return celOptional(list.at(-1));
}

/** A list literal, in which an empty optional has left `undefined`. */
export function celPresent(items: unknown[]): unknown[] {
  return items.filter((item) => item !== undefined);
}

export function celUnwrap(optionals: unknown[]): unknown[] {
  spendOnVisits(optionals.length);
  return celPresent(optionals.map(celContent));
}
