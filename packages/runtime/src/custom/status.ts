// A write to a custom resource's /status. The server takes only `status` from the request and all else from the stored
// object, and then validates the result as an update (statusStrategy in apiextensions-apiserver).
import type { Issue } from "../issue.js";
import { NAMES } from "../levels.js";
import { type Fields, isObject } from "../plain.js";
import type { Report, Validator } from "../report.js";
import { run } from "../run.js";

/** `validator` checks a whole resource against `options.previous`. */
export function checkStatusWrite(request: Fields, report: Report, validator: Validator): boolean {
  const { previous } = report.options;
  // Where status is a subresource, an ordinary write ignores it, whatever it is.
  if (run({ status: 0 }, validator, { level: "schema" }, true).issues.some(({ field }) => field === "status")) {
    report.error("options", "", "has no status subresource, so its status is checked with the rest of it");
    return false;
  }
  const { status, ...rest } = request;
  const stored = isObject(previous) ? previous : rest;
  // A rule on the whole object may read the spec, so it has a say only if the spec is known.
  const isSpecKnown = stored.spec != null;
  const isAboutStatus = ({ path, code, severity }: Issue): boolean =>
    path.length > 0 ? path[0] === "status" : code === "limit" || (severity === "error" && isSpecKnown);
  const namesOnly = (value: unknown, trial: Report): void => {
    trial.level = NAMES;
    validator(value, trial);
  };
  const issues = [
    ...run(rest, namesOnly, { ...report.options, previous: undefined }, true).issues,
    ...run({ ...stored, status }, validator, report.options, true).issues.filter(isAboutStatus),
  ];
  // These are final, and have been through the limit on issues.
  report.issues.push(...issues);
  return true;
}
