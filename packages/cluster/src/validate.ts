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
  withSizeLimit,
  wrongType,
} from "@kubekinds/runtime/internal";
import type { DefinedKind } from "@kubekinds/runtime/internal/updates";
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

/** Says why no kind takes the value. */
function reportUnserved(value: unknown, report: Report, kinds: KindRegistry): void {
  if (!isObject(value)) return void wrongType(value, report, "an object with apiVersion and kind");
  const type = typeOf(value);
  if (type?.apiVersion === "v1" && type.kind === "List") {
    // Only a List that could not be unpacked gets here.
    if (Array.isArray(value.items)) throw new LimitError(`is nested in more than ${MAX_LIST_NESTING} Lists`);
    report.within("items", value.items, (items) => mismatch(items, report, "a list"));
  } else if (type) reportUnknownKind(type, kinds.lookUp(type), report);
  for (const field of type ? [] : ["apiVersion", "kind"]) {
    const found = value[field];
    if (found == null || found === "") report.required(field, "to tell what the object is");
    else if (typeof found !== "string") report.within(field, found, () => mismatch(found, report, "a string"));
  }
}

/** Takes anything, and never throws. */
export function validate(value: unknown, kinds: KindRegistry, options: CheckOptions): Issue[] {
  let kind: Kind | undefined;
  const route = (root: unknown, report: Report): void => {
    kind = kinds.definitionOf(root);
    if (!kind) reportUnserved(root, report, kinds);
  };
  // Even a patch has to say what its kind is.
  const routed = run(value, route, options.partial ? { ...options, partial: false } : options, false);
  if (!kind) return routed.issues;

  const strategies = isChange(options) ? kinds.modules.strategies : undefined;
  const issues = strategies ? strategies.checkUpdate(kind, value, kinds, options) : kind.check(value, options);
  if (isTemplate(kind) && !options.partial && !options.subresource && !issues.some(cannotBeDecoded))
    issues.push(
      ...checkTemplateObjects(value as Fields, kinds, options, (object, own) => validate(object, kinds, own)),
    );
  const facts = (kind as Partial<DefinedKind>)["~facts"];
  // Only what has a collection is stored.
  return facts?.plural ? withSizeLimit(issues, value, !!facts.custom) : issues;
}

/** `namesake` is what the cluster holds under the object's name, which counts unless the request has its own `previous`. */
export function validateRequest(
  request: Request,
  kinds: KindRegistry,
  options: CheckOptions,
  namesake?: Request,
): Validated {
  const attempt = (sent: Request, own: CheckOptions): Validated =>
    validateWithUnknowns(sent, own, (object, each) => validate(object, kinds, each));
  if (request.partial) return attempt(request, { ...options, partial: true, apply: undefined });
  if (request.previous || !namesake) return attempt(request, options);
  // A stub that no server would have stored stands for an object of which nothing more is known.
  if (attempt(namesake, { ...options, apply: undefined, unknownFields: "ignore" }).issues.some(isRefusal))
    return attempt(request, options);
  // Where it is not said how the change is sent, it is refused only if both kinds of apply would refuse it.
  const modes = options.apply ? [options.apply] : (["server", "client"] as const);
  const verdicts = modes.map((apply) => attempt({ ...request, previous: namesake }, { ...options, apply }));
  return verdicts.find(({ issues }) => !issues.some(isRefusal)) ?? (verdicts[0] as Validated);
}
