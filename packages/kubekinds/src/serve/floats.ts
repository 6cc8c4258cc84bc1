// Go takes `2.0` and `2e0` for no integers, and clients in Python send them by accident. As values they are 2, so only
// the text can tell.
import { type ApiRequest, badRequest, invalid } from "@kubekinds/cluster/internal/server";
import type { Issue } from "@kubekinds/runtime";
import { type Fields, isObject } from "@kubekinds/runtime/internal";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Valid JSON, with a true fraction in place of each number that is written as one. */
function withFractions(text: string): string {
  return text.replace(STRING_OR_NUMBER, (token) => {
    if (token.startsWith('"')) return token;
    if (!Number.isFinite(Number(token))) throw badRequest("the body has a number that is too large for a float");
    return /[.eE]/.test(token) ? "0.5" : token;
  });
}

/** The part of an object that an operation of a JSON patch writes. */
function partOf(operation: unknown): unknown {
  const { path, value } = isObject(operation) ? operation : ({} as Fields);
  const keys = typeof path === "string" ? path.split("/").slice(1) : [];
  return keys.reduceRight((inner, key) => (/^(?:\d+|-)$/.test(key) ? [inner] : { [key]: inner }), value);
}

/** A custom resource and a strategic merge patch are read as free-form data, in which `2.0` does pass for 2. */
export function refuseFloatsAsIntegers({ resource, server }: ApiRequest, text: string, contentType: string): void {
  const marked = withFractions(text);
  if (marked === text || resource.strategy.custom || contentType.includes("strategic")) return;
  const { apiVersion, kind, definition } = resource;
  const typeFaults = (json: string): Issue[] => {
    const body = JSON.parse(json);
    return (Array.isArray(body) ? body.map(partOf) : [body])
      .filter(isObject)
      .flatMap((part) => definition.check({ ...part, apiVersion, kind }, { ...server.options, level: "schema" }))
      .filter(({ code }) => code === "type");
  };
  const others = new Set(typeFaults(text).map(({ field }) => field));
  const fault = typeFaults(marked).find(({ field }) => !others.has(field));
  if (!fault) return;
  const message = `has a point or an exponent at ${fault.field}, which must be an integer`;
  if (contentType === "application/json") throw badRequest(`the body ${message}`);
  throw invalid({ group: "", kind: "" }, "", [{ path: ["patch"], code: "invalid", message }]);
}
