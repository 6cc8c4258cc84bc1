import { ValidationError, withSizeLimit } from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import type { Input } from "../model-types.js";
import { checkChange } from "./check-change.js";
import type { KindWithFacts, Strategy } from "./strategy.js";
import { createdForm, type DefaultsOptions } from "./with-defaults.js";

/** What a kind's class gains in its group's `/updates` entry. */
export interface Defaulter<Data> {
  /** What the server would store, as plain data. Throws a `ValidationError` if it could not read the value. */
  readonly withDefaults: (value: Input<Data>, options?: DefaultsOptions) => Data;
}

/** A subclass of a kind's class whose `check`, `parse` and `validate` judge `previous` and `apply`. */
export function updatableClass<Class>(base: object, strategy: Strategy): Class {
  const kind = base as KindWithFacts;
  const check = (value: unknown, options?: CheckOptions): Issue[] =>
    withSizeLimit(checkChange(kind, strategy, value, options), value, !!strategy.custom);
  const assertValid = (value: unknown, options?: CheckOptions): void => {
    const issues = check(value, options);
    if (issues.some(({ severity }) => severity === "error")) throw new ValidationError(issues, kind.kind, value);
  };
  const Base = base as new (data?: unknown) => object;
  const Updatable = {
    // The computed key names the class, and survives minifiers.
    [kind.kind]: class extends Base {
      validate(options?: CheckOptions): void {
        assertValid(this, options);
      }
    },
  }[kind.kind] as typeof Base;
  return Object.assign(Updatable, {
    "~strategy": strategy,
    check,
    parse(value: unknown, options?: CheckOptions): object {
      assertValid(value, options);
      return new Updatable(value);
    },
    withDefaults: (value: unknown, options?: DefaultsOptions) => createdForm(kind, strategy, value, options),
  }) as Class;
}
