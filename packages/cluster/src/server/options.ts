// The options of a request, from its query or, for a deletion, its body.

import { DeleteOptions as DeleteOptionsClass } from "@kubekinds/apimachinery";
import { byteLength, cannotBeDecoded, type Fields, show } from "@kubekinds/runtime/internal";
import type { DeleteOptions } from "./delete.js";
import type { PatchType, Write } from "./server.js";
import { badRequest, describeFault, type Fault, invalid } from "./status.js";

const MAX_MANAGER_LENGTH = 128;

type Objection = [isBroken: unknown, field: string, code: Fault["code"], message: string];

function refuse(kind: string, objections: Objection[]): void {
  const faults = objections.flatMap(([isBroken, field, code, message]) =>
    isBroken ? { path: [field], code, message } : [],
  );
  if (faults.length > 0) throw invalid({ group: "meta.k8s.io", kind }, "", faults);
}

/** Any text but these two is true, even none. */
export function flagOf(query: URLSearchParams, name: string): boolean | undefined {
  const text = query.get(name);
  return text === null ? undefined : !/^(?:0|false)$/i.test(text);
}

function integerOf(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text !== null && !/^[+-]?\d{1,18}$/.test(text))
    throw badRequest(`${name} is ${show(text)}, but must be a whole number`);
  return text === null ? undefined : Number(text);
}

function dryRunObjection(dryRun: readonly string[] = []): Objection {
  return [dryRun.some((stage) => stage !== "All"), "dryRun", "enum", 'must be "All"'];
}

/** Without a fieldManager, it is the program that the User-Agent names. */
function managerOf(userAgent = ""): string {
  const [program = ""] = userAgent.split("/");
  return program.replace(/\p{C}/gu, "").slice(0, MAX_MANAGER_LENGTH) || "unknown";
}

export function writeOptionsOf(
  verb: "Create" | "Update" | "Patch",
  query: URLSearchParams,
  patchType: PatchType | undefined,
  userAgent: string | undefined,
): Pick<Write, "dryRun" | "manager" | "fieldValidation" | "patchType" | "force" | "options"> {
  const dryRun = query.getAll("dryRun");
  const [fieldManager, fieldValidation] = [query.get("fieldManager") ?? "", query.get("fieldValidation") ?? ""];
  const force = patchType && flagOf(query, "force");
  refuse(`${verb}Options`, [
    [patchType === "apply" && !fieldManager, "fieldManager", "required", "is required in a server-side apply"],
    [patchType !== "apply" && force !== undefined, "force", "forbidden", "is only for a server-side apply"],
    [byteLength(fieldManager) > MAX_MANAGER_LENGTH, "fieldManager", "too-long", `may have ${MAX_MANAGER_LENGTH} bytes`],
    [/[\p{C}\p{Z}]/u.test(fieldManager.replaceAll(" ", "")), "fieldManager", "invalid", "must be printable"],
    dryRunObjection(dryRun),
    [!/^(?:Strict|Warn|Ignore|)$/.test(fieldValidation), "fieldValidation", "enum", "must be Strict, Warn or Ignore"],
  ]);
  return {
    dryRun: dryRun.length > 0,
    manager: fieldManager || managerOf(userAgent),
    fieldValidation: (fieldValidation || "Warn") as Write["fieldValidation"],
    patchType,
    force,
    options: {
      ...(dryRun.length > 0 && { dryRun }),
      ...(fieldManager && { fieldManager }),
      ...(fieldValidation && { fieldValidation }),
    },
  };
}

function withoutUnset(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));
}

/** With a body, the query is not read. */
export function deleteOptionsOf(query: URLSearchParams, body: unknown): DeleteOptions {
  const faults = body == null ? [] : DeleteOptionsClass.check(body, { level: "schema" }).filter(cannotBeDecoded);
  if (faults.length > 0)
    throw badRequest(`the body cannot be read as DeleteOptions: ${faults.map(describeFault).join("; ")}`);
  const {
    apiVersion: _apiVersion,
    kind: _kind,
    ...given
  } = (body ?? {
    gracePeriodSeconds: integerOf(query, "gracePeriodSeconds"),
    orphanDependents: flagOf(query, "orphanDependents"),
    propagationPolicy: query.get("propagationPolicy"),
    dryRun: query.has("dryRun") ? query.getAll("dryRun") : undefined,
    preconditions:
      query.has("uid") || query.has("resourceVersion")
        ? { uid: query.get("uid"), resourceVersion: query.get("resourceVersion") }
        : undefined,
  }) as Fields;
  const options = withoutUnset(given) as DeleteOptions;
  if (options.preconditions) options.preconditions = withoutUnset(options.preconditions);
  if (options.gracePeriodSeconds !== undefined) options.gracePeriodSeconds = Number(options.gracePeriodSeconds);
  const { propagationPolicy: policy, orphanDependents } = options;
  refuse("DeleteOptions", [
    [
      policy !== undefined && orphanDependents !== undefined,
      "propagationPolicy",
      "invalid",
      "cannot be given with orphanDependents",
    ],
    [
      !/^(?:Foreground|Background|Orphan)$/.test(policy ?? "Orphan"),
      "propagationPolicy",
      "enum",
      "must be Foreground, Background or Orphan",
    ],
    dryRunObjection(options.dryRun),
  ]);
  return options;
}

export interface ListOptions {
  limit: number;
  continueToken: string;
  resourceVersion: number | undefined;
  resourceVersionMatch: string;
  sendInitialEvents: boolean | undefined;
  allowWatchBookmarks: boolean;
  timeoutSeconds: number;
}

export function resourceVersionOf(query: URLSearchParams): number | undefined {
  const text = query.get("resourceVersion");
  if (text && !/^\d{1,19}$/.test(text)) throw badRequest(`the resourceVersion ${show(text)} is no number`);
  return text ? Number(text) : undefined;
}

export function listOptionsOf(query: URLSearchParams): ListOptions {
  const [limit = 0, timeoutSeconds = 0] = [integerOf(query, "limit"), integerOf(query, "timeoutSeconds")];
  const [continueToken, match] = [query.get("continue") ?? "", query.get("resourceVersionMatch") ?? ""];
  const [isWatch, sendInitialEvents] = [flagOf(query, "watch"), flagOf(query, "sendInitialEvents")];
  const version = query.get("resourceVersion");
  const hasInitial = sendInitialEvents !== undefined;
  const field = "resourceVersionMatch";
  refuse("ListOptions", [
    [
      isWatch && hasInitial && match !== "NotOlderThan",
      field,
      "forbidden",
      "must be NotOlderThan with sendInitialEvents",
    ],
    [isWatch && match && !hasInitial, field, "forbidden", "is for a watch only with sendInitialEvents"],
    [!isWatch && match && !version, field, "forbidden", "needs a resourceVersion"],
    [match && continueToken, field, "forbidden", "cannot be given with a continue token"],
    [
      match && match !== "NotOlderThan" && (isWatch || match !== "Exact"),
      field,
      "enum",
      "must be NotOlderThan or, for a list, Exact",
    ],
    [!isWatch && match === "Exact" && version === "0", field, "forbidden", "cannot be Exact for resourceVersion 0"],
    [!isWatch && hasInitial, "sendInitialEvents", "forbidden", "is only for a watch"],
  ]);
  const allowWatchBookmarks = !!flagOf(query, "allowWatchBookmarks");
  const resourceVersion = resourceVersionOf(query);
  return {
    limit,
    continueToken,
    resourceVersion,
    resourceVersionMatch: match,
    sendInitialEvents,
    allowWatchBookmarks,
    timeoutSeconds,
  };
}
