import { expect, test } from "vitest";
import { run } from "../run.js";
import { string } from "./collections.js";
import { requireFilled, struct } from "./object.js";
import { boolean } from "./scalars.js";

const rule = (_value, context) => context.warn("invalid", "", "the rule ran");
const validator = (value, report) => struct(value, report, { path: string, readOnly: boolean }, [requireFilled], rule);
const found = (value) =>
  run(value, validator, undefined, false).issues.map(({ field, message }) => `${field}: ${message}`);

test.each([
  [{ path: "/" }, [": the rule ran"]],
  [{ path: "" }, ["path: is required and must not be empty", ": the rule ran"]],
  [{ path: "/", readOnly: 1 }, ["readOnly: found 1, but it must be true or false"]],
  [{ pth: "/" }, ['pth: is not a known field; did you mean "path"?', ": the rule ran"]],
  [{ path: "/", toString: 1 }, ["toString: is not a known field", ": the rule ran"]],
  [[], [": found a list, but it must be an object"]],
])("a table checks %j", (value, issues) => expect(found(value)).toEqual(issues));
