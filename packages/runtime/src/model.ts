import type { CheckOptions } from "./issue.js";
import type { Checker, ModelClass } from "./model-types.js";
import { type Fields, setOwn, toPlain } from "./plain.js";
import type { Report, Step, Validator } from "./report.js";
import { run } from "./run.js";
import { wrongType } from "./shape/faults.js";
import { toTyped } from "./typed.js";
import { isError, ValidationError } from "./validation-error.js";

export interface Definition {
  name: string;
  check: Step<unknown>;
  /** The type belongs to a CRD. */
  custom: boolean;
  /** Fields that every instance starts with. */
  typeMeta?: { apiVersion: string; kind: string };
}

function assertValid({ name, check, custom }: Definition, value: unknown, options?: CheckOptions): void {
  const { issues } = run(value, check, options, custom);
  if (issues.length > 0 && issues.some(isError)) throw new ValidationError(issues, name);
}

/** The members do not use `this`, so that `items.map(Pod.parse)` works. */
function checker<Data, Parsed>(definition: Definition, build: (value: unknown) => Parsed): Checker<Data, Parsed> {
  const check: Checker<Data>["check"] = (value, options) =>
    run(value, definition.check, options, definition.custom).issues;
  // In a patch, a null removes a field.
  const typed = (value: unknown, options?: CheckOptions): Parsed =>
    build(options?.partial ? value : toTyped(value, definition.check, definition.custom));
  return {
    check,
    parse(value, options) {
      assertValid(definition, value, options);
      return typed(value, options);
    },
    "~standard": {
      version: 1,
      vendor: "kubekinds",
      validate(value, standardOptions) {
        const options = standardOptions?.libraryOptions;
        const issues = check(value, options).filter(isError);
        return issues.length > 0 ? { issues } : { value: typed(value, options) };
      },
    },
  };
}

export function defineClass(definition: Definition): object {
  const { name, typeMeta } = definition;
  const Model = {
    // The computed key names the class, and survives minifiers.
    [name]: class {
      constructor(data?: Fields) {
        const self = this as unknown as Fields;
        if (typeMeta) {
          self.apiVersion = typeMeta.apiVersion;
          self.kind = typeMeta.kind;
        }
        for (const key in data) if (data[key] !== undefined) setOwn(self, key, data[key]);
      }

      validate(options?: CheckOptions): void {
        assertValid(definition, this, options);
      }

      toJSON(): unknown {
        return toPlain(this);
      }
    },
  }[name] as new (
    data: unknown,
  ) => unknown;
  return Object.assign(
    Model,
    checker(definition, (value) => new Model(value)),
  );
}

/** Validators read null as an absent field, but a value that is checked on its own must not be absent. */
function present(name: string, validator: Validator, custom: boolean): Definition {
  const check = (value: unknown, report: Report): unknown =>
    value == null ? wrongType(value, report, `a value of type ${name}`) : validator(value, report);
  return { name, check, custom };
}

export function defineType<Data>(name: string, validator: Validator, custom = false): ModelClass<Data> {
  return defineClass(present(name, validator, custom)) as ModelClass<Data>;
}

/** For a named type that is no object, such as `Quantity`. */
export function defineValue<Data>(name: string, validator: Validator, custom = false): Checker<Data> {
  return checker(present(name, validator, custom), (value) => value as Data);
}
