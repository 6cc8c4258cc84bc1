// A valid value need not have its TypeScript type: the server takes null for an absent field, and ignores the status of
// a custom resource. parse() closes that gap as the server does.

import type { CheckOptions } from "./issue.js";
import { DECODE } from "./levels.js";
import type { Checker, ModelClass } from "./model-types.js";
import { type Fields, setOwn, toPlain, valueAt } from "./plain.js";
import { NEWEST_RELEASE } from "./release.js";
import { applyRepairs } from "./repair.js";
import { type Repair, Report, type Step, type Validator } from "./report.js";
import { run } from "./run.js";
import { wrongType } from "./shape/faults.js";
import { isError, ValidationError } from "./validation-error.js";

function holdsNull(value: unknown): boolean {
  if (typeof value !== "object") return false;
  for (const key in value) if (holdsNull(value[key as never])) return true;
  return value === null;
}

/** The value without the nulls that the server drops, and without a status that cannot be decoded. Never changes it. */
export function toTyped(value: unknown, check: Step<unknown>, custom: boolean): unknown {
  if (!custom && !holdsNull(value)) return value;
  const report = new Report(value, { unknownFields: "ignore" }, NEWEST_RELEASE, custom);
  report.level = DECODE;
  report.parsing = true;
  check(value, report);
  const repairs = (report.repairs ?? [])
    .filter(([path]) => valueAt(value, path) === null)
    .map(([path, replacement]): Repair => [path, toPlain(replacement)]);
  for (const { code, path } of report.issues) {
    // A List has its items' statuses.
    const status = path.slice(0, path[0] === "items" ? 3 : 1);
    if (code === "type" && status.at(-1) === "status") repairs.push([status, undefined]);
  }
  return applyRepairs(value, repairs);
}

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
  if (issues.length > 0 && issues.some(isError)) throw new ValidationError(issues, name, value);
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
