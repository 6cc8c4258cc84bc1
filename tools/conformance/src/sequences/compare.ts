// Says how a reply or a run of watch events of ours differs from the real server's.
import type { Answer } from "../cluster/connection.js";
import { areRelated, blamedPath, causeOf, fieldEnding, parseField } from "../compare/causes.js";
import { flowYaml } from "../compare/report.js";
import { differences, type Json, type JsonObject, listAt, textAt, valueAt, withValue } from "../json.js";
import type { Pairs } from "./chance.js";
import { nameOf, revisionOf } from "./pending.js";
import { isSuccess, type Request, type WatchEvent } from "./recording.js";

export interface Difference {
  /** Equal for differences that one fix would resolve. */
  cause: string;
  lines: string[];
}

export interface Comparison {
  request: Request;
  pairs: Pairs;
  /** By how many seconds two times may differ: the longest that a step has taken so far, mostly 0. */
  slack: number;
}

const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/;
const show = (value: Json | undefined): string => (value === undefined ? "(absent)" : flowYaml(value));

function isAlike(real: Json | undefined, ours: Json | undefined, slack: number): boolean {
  // The real reply went through JSON.parse, which rounds.
  if (typeof ours === "bigint") return real === Number(ours);
  const [first = NaN, second = NaN] = [real, ours].map((time) =>
    typeof time === "string" && TIME.test(time) ? Date.parse(time) : NaN,
  );
  return Math.abs(first - second) <= slack * 1000;
}

function compareValues(real: Json, ours: Json, comparison: Comparison): Difference | undefined {
  comparison.pairs.learn(real, ours);
  const expected = comparison.pairs.translate(real);
  const paths = differences(expected, ours).filter(
    (path) => !isAlike(valueAt(expected, path), valueAt(ours, path), comparison.slack),
  );
  // Any other difference brings one in these with it.
  const first = paths.find((path) => !/managedFields|resourceVersion|generation/.test(path.join())) ?? paths[0];
  if (!first) return undefined;
  const [theirs, own] = [valueAt(expected, first), valueAt(ours, first)];
  const how = theirs === undefined ? "extra" : own === undefined ? "lacking" : "differs";
  const lines = [first, ...paths.filter((path) => path !== first)].map(
    (path) => `${path.join(".")}: server ${show(valueAt(expected, path))}, ours ${show(valueAt(ours, path))}`,
  );
  const place = first.includes("fieldsV1") ? `fieldsV1 of ${comparison.request.kind}` : fieldEnding(first);
  return { cause: `${place} ${how}`, lines };
}

const causesOf = ({ body }: Answer): JsonObject[] => listAt(body, "details", "causes");

/** The reason and the field of every cause. */
export function causeSet(answer: Answer): string {
  return [...new Set(causesOf(answer).map(({ reason, field }) => `${reason} ${field ?? ""}`))].sort().join(", ");
}

/** As in the search for creates: one of our fields is at, above or below one that the server names. */
function isLocated(real: Answer, ours: Answer, { request, pairs }: Comparison): boolean {
  const { apiVersion, kind } = request;
  const fieldsOf = (answer: Answer): string[] => causesOf(answer).map((cause) => textAt(cause, "field"));
  const [theirs, own] = [pairs.translate(fieldsOf(real)) as string[], fieldsOf(ours)];
  if (theirs.length === 0 || own.length === 0) return theirs.length === own.length;
  const named = theirs.filter((field) => field && field !== "<nil>");
  const isRelated = (field: string): boolean =>
    own.some((other) => other === field || areRelated(parseField(other), blamedPath({ apiVersion, kind }, field)));
  return named.length === 0 || named.some(isRelated);
}

const messageOf = ({ body }: Answer): string => (typeof body === "string" ? body : textAt(body, "message"));

function causeOfRefusal(answer: Answer): string {
  const causes = causesOf(answer).map((cause) => ({
    field: textAt(cause, "field"),
    message: textAt(cause, "message"),
  }));
  return causeOf({ causes: causes.length > 0 ? causes : [{ field: "", message: messageOf(answer) }] });
}

/** Leaves out a Status's words and causes, and the revision of a list, which other sequences move. */
function comparable(body: Json): Json {
  // Of a watch's events, only each object's own have a fixed order.
  if (Array.isArray(body)) {
    const keyOf = (event: Json): string => nameOf(valueAt(event, ["object"])).replace(/(-gen\d+-).*/, "$1");
    return body.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)));
  }
  if (valueAt(body, ["items"]) && /^\d+$/.test(revisionOf(body)))
    return withValue(body, ["metadata", "resourceVersion"], "any");
  if (textAt(body, "kind") !== "Status") return body;
  const bare = withValue(body, ["message"], undefined);
  return valueAt(bare, ["details"]) ? withValue(bare, ["details", "causes"], undefined) : bare;
}

export function compareReplies(real: Answer, ours: Answer, comparison: Comparison): Difference | undefined {
  const said = [`server: ${real.status} ${messageOf(real)}`, `ours:   ${ours.status} ${messageOf(ours)}`];
  if (real.status !== ours.status)
    return { cause: `${ours.status} for ${real.status} ${causeOfRefusal(isSuccess(real) ? ours : real)}`, lines: said };
  // Outside its API groups the server answers in plain text.
  if (typeof real.body === "string") return undefined;
  const difference = compareValues(comparable(real.body), comparable(ours.body), comparison);
  if (isSuccess(real)) return difference && { ...difference, cause: `body ${difference.cause}` };
  if (difference) return { cause: `Status ${real.status} ${difference.cause}`, lines: [...difference.lines, ...said] };
  if (isLocated(real, ours, comparison)) return undefined;
  const lines = [`causes: server ${causeSet(real)}; ours ${causeSet(ours)}`, ...said];
  return { cause: `causes ${causeOfRefusal(real)}`, lines };
}

/** The events that one watch gave for one object in one step. `isLasting` says that the last of them differ. */
export function compareEvents(
  real: WatchEvent[],
  ours: WatchEvent[],
  comparison: Comparison,
): (Difference & { isLasting: boolean }) | undefined {
  const compareAt = (index: number): Difference | undefined => {
    const [theirs, own] = [real.at(index), ours.at(index)];
    if (theirs && theirs.type === own?.type) return compareValues(theirs.object, own.object, comparison);
    return { cause: "", lines: [] };
  };
  const last = compareAt(-1);
  const [theirs, own] = [real, ours].map((events) => events.map(({ type }) => type).join(" ") || "none");
  const difference =
    theirs === own
      ? (last ?? real.map((_, index) => compareAt(index)).find(Boolean))
      : { cause: `${own} for ${theirs}`, lines: last?.lines ?? [] };
  const { watch, object } = (real[0] ?? ours[0]) as WatchEvent;
  const heading = `${textAt(object, "metadata", "name")} in ${watch}: server ${theirs}, ours ${own}`;
  return (
    difference && { cause: `events ${difference.cause}`, lines: [heading, ...difference.lines], isLasting: !!last }
  );
}
