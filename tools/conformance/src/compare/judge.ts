import type { Issue } from "@kubekinds/runtime";
import type { Verdict } from "../cluster/verdict.js";
import type { JsonObject, Path } from "../json.js";
import { areRelated, blamedPath, causeOf, fieldEnding, parseField, withoutValues } from "./causes.js";
import { exemptionOf } from "./set-apart.js";

export type Checker = (manifest: unknown, change?: Change) => Issue[];

/** `kubectl replace`, `kubectl apply --server-side` and `kubectl apply`. */
export const MODES = ["replace", "server", "client"] as const;
export type Mode = (typeof MODES)[number];

/** What makes a case an update and not a create. */
export interface Change {
  mode: Mode;
  /** Absent for the first apply of an object. */
  previous?: JsonObject | undefined;
}

export type Outcome = "agreed" | "missed" | "falsely refused" | "set apart";

/** A difference between the server and us. */
export interface Finding {
  type: "falsely refused" | "missed" | "stored form" | "wrong field" | "warning missed" | "extra warning" | "set apart";
  /** Equal for findings that one fix would resolve. */
  cause: string;
}

export interface Judgement {
  manifest: JsonObject;
  change?: Change | undefined;
  server: Verdict;
  issues: Issue[];
  outcome: Outcome;
  findings: Finding[];
}

/** `edited` is where the object differs from an accepted one, if that is known. */
export type Judge = (manifest: JsonObject, edited?: Path) => Promise<Judgement>;

const issueCause = ({ path, code, message }: Issue): string =>
  `${fieldEnding(path)}: ${code}: ${withoutValues(message).slice(0, 50)}`;

/** The server's paths are often those of its internal types, so the place of the edit is a right answer too. */
function isLocated(manifest: JsonObject, errors: Issue[], server: Verdict, edited: Path): boolean {
  const places = [...server.fields.map((field) => blamedPath(manifest, field)), edited];
  return server.fields.length === 0 || errors.some(({ path }) => places.some((place) => areRelated(path, place)));
}

function warningFindings(server: Verdict, warnings: Issue[]): Finding[] {
  const theirs = server.warnings.map((text) => {
    const [, field = "", message = text] = /^(\w+[.[]\S*): (.*)/s.exec(text) ?? [];
    return { field, message };
  });
  const matches = (field: string, { path }: Issue): boolean => field === "" || areRelated(parseField(field), path);
  const missed = theirs.filter(({ field }) => !warnings.some((issue) => matches(field, issue)));
  const extra = warnings.filter(
    (issue) => issue.code !== "unchecked" && !theirs.some(({ field }) => matches(field, issue)),
  );
  return [
    ...missed.map((cause): Finding => ({ type: "warning missed", cause: causeOf({ causes: [cause] }) })),
    ...extra.map((issue): Finding => ({ type: "extra warning", cause: issueCause(issue) })),
  ];
}

export function compare(
  manifest: JsonObject,
  server: Verdict,
  issues: Issue[],
  edited: Path = [],
  change?: Change,
): Judgement {
  const judged = (outcome: Outcome, ...findings: Finding[]): Judgement => ({
    manifest,
    change,
    server,
    issues,
    outcome,
    findings,
  });
  // Issues with the source "controller" do not predict a refusal by the server, so they are not compared.
  const claims = issues.filter(({ source }) => source === "apiserver");
  const errors = claims.filter(({ severity }) => severity === "error");
  const exemption = exemptionOf(manifest, server, change?.previous);
  if (errors[0] && (server.verdict === "accept" || exemption?.followsValidation))
    return judged("falsely refused", { type: "falsely refused", cause: issueCause(errors[0]) });
  if (server.verdict === "accept") return judged("agreed", ...warningFindings(server, claims));
  if (exemption) return judged("set apart", { type: "set apart", cause: exemption.name });
  if (errors.length === 0) return judged("missed", { type: "missed", cause: causeOf(server) });
  if (isLocated(manifest, errors, server, edited)) return judged("agreed");
  return judged("agreed", { type: "wrong field", cause: causeOf(server) });
}
