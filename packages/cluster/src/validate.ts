// The part of the chain that needs no other object: find the kind, then decode, default and validate.

import type { Issue, Kind } from "@kubekinds/runtime";
import {
  cannotBeDecoded,
  type Fields,
  isObject,
  isRefusal,
  LimitError,
  MAX_LIST_NESTING,
  mismatch,
  type Report,
  run,
  show,
  withSizeLimit,
  wrongType,
} from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { asIssue, warning } from "./finding.js";
import { importAdvice, isMissing } from "./kinds/missing-imports.js";
import { type KindRegistry, typeOf } from "./kinds/registry.js";
import { reportUnknownKind } from "./kinds/unknown-kind.js";
import type { CheckOptions } from "./options.js";
import type { Request } from "./store/member.js";
import { checkTemplateObjects } from "./templates/objects.js";
import { isTemplate } from "./templates/parameters.js";
import { type Validated, validateWithUnknowns } from "./unknown-values.js";

/** Whether the options ask for more than a create, and so need the kind's strategy. */
export function isChange({ previous, apply, subresource }: CheckOptions): boolean {
  return previous != null || !!apply || !!subresource;
}

/** A getter may throw. Its object gets an issue from its own check, and has no part in the cluster. */
export function quietly<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Says why no kind takes the value. */
function reportUnserved(value: unknown, report: Report, kinds: KindRegistry): void {
  if (!isObject(value)) return void wrongType(value, report, "an object with apiVersion and kind");
  const type = typeOf(value);
  if (type?.apiVersion === "v1" && type.kind === "List") {
    // Only a List that could not be unpacked gets here.
    if (Array.isArray(value.items)) throw new LimitError(`has Lists nested more than ${MAX_LIST_NESTING} deep`);
    if (value.items === undefined) report.required("items");
    else report.within("items", value.items, (items) => mismatch(items, report, "a list"));
  } else if (type && isMissing(type, kinds))
    report.error("unknown-kind", "kind", `${type.kind} has not been imported; ${importAdvice(type)}`);
  else if (type) reportUnknownKind(type, kinds.lookUp(type), report);
  for (const field of type ? [] : ["apiVersion", "kind"]) {
    const found = value[field];
    if (found == null || found === "") report.required(field, "to tell what the object is");
    else if (typeof found !== "string") report.within(field, found, () => mismatch(found, report, "a string"));
  }
}

function unchecked(message: string): Issue {
  return asIssue({ ...warning("unchecked", [], message), severity: "error" });
}

/** Takes anything, and never throws. */
export function validate(value: unknown, kinds: KindRegistry, options: CheckOptions): Issue[] {
  const kind = quietly(() => kinds.definitionOf(value));
  // Even a patch has to say what its kind is.
  if (!kind)
    return run(value, (root, report) => reportUnserved(root, report, kinds), { ...options, partial: false }, false)
      .issues;

  const strategies = isChange(options) ? kinds.modules.strategies : undefined;
  const checkAs = (each: Kind): Issue[] => {
    try {
      return strategies ? strategies.checkUpdate(each, value, kinds, options) : each.check(value, options);
    } catch (error) {
      // A kind may be the user's own.
      const cause = error instanceof Error ? error.message : show(error);
      return [unchecked(`could not be checked: ${cause}`)];
    }
  };
  const issues = checkAs(kind);
  const facts = (kind as Partial<KindWithFacts>)["~facts"];
  // A project's own CRD says nothing of what its controller refuses. The shipped kind does, if it takes the object.
  const isOfOwnCrd = facts?.custom && !facts.entry && !issues.some(cannotBeDecoded);
  if (isOfOwnCrd && isMissing(kind, kinds))
    issues.push(unchecked(`could not be checked for what its controller refuses: ${importAdvice(kind)}`));
  const shipped = isOfOwnCrd && kinds.shippedKind(kind);
  const ofShipped = shipped ? checkAs(shipped) : [];
  if (!ofShipped.some(isRefusal)) issues.push(...ofShipped.filter(({ source }) => source === "controller"));
  if (isTemplate(kind) && !options.partial && !options.subresource && !issues.some(cannotBeDecoded))
    issues.push(
      ...checkTemplateObjects(value as Fields, kinds, options, (object, own) => validate(object, kinds, own)),
    );
  // Only what has a collection is stored.
  return facts?.plural ? withSizeLimit(issues, value, !!facts.custom) : issues;
}

export function validateRequest(
  request: Request,
  previous: Request | undefined,
  kinds: KindRegistry,
  given: CheckOptions,
): Validated {
  const options = request.partial ? { ...given, partial: true, apply: undefined } : given;
  return validateWithUnknowns(request, previous, options, (object, own) => validate(object, kinds, own));
}

/** For a request whose object the context has too. */
export function validateOverNamesake(
  request: Request,
  namesake: Request,
  kinds: KindRegistry,
  options: CheckOptions,
  replaces: boolean,
): Validated {
  const asCreate = { ...options, apply: undefined, unknownFields: "ignore" } as const;
  // A stub that no server would have stored stands for an object of which nothing more is known.
  if (validateRequest(namesake, undefined, kinds, asCreate).issues.some(isRefusal))
    return validateRequest(request, undefined, kinds, options);
  // Where it is not said how the change is sent, it is refused only if both kinds of apply would refuse it.
  const modes = options.apply || replaces ? [options.apply] : (["server", "client"] as const);
  const verdicts = modes.map((apply) => validateRequest(request, namesake, kinds, { ...options, apply }));
  return verdicts.find(({ issues }) => !issues.some(isRefusal)) ?? (verdicts[0] as Validated);
}
