import {
  cut,
  decodeEscapes,
  escapePath,
  hasBadEscape,
  isUri,
  parseUrl,
  type UrlParts,
} from "@kubekinds/runtime/internal";
import { spendOnText, spendOnVisits } from "./cost.js";
import { Box, type BuiltMap, quoted, raise } from "./values.js";

type Url = Box<UrlParts>;

export function celIsUrl(text: string): boolean {
  spendOnVisits(50 + text.length * 4);
  return isUri(text);
}

export function celUrl(text: string): Url {
  spendOnText(text.length);
  spendOnVisits(150 + text.length * 40);
  const url = (isUri(text) && parseUrl(text, "reference")) || raise(`${quoted(text)} is not a URL`);
  const parts = { ...url, path: url.path === "*" ? "*" : escapePath(url.path) };
  return new Box("kubernetes.URL", parts, JSON.stringify(parts));
}

export function celScheme({ value }: Url): string {
  return value.scheme;
}

export function celHost({ value }: Url): string {
  return value.host;
}

function splitHost({ value: { host } }: Url): [name: string, port: string] {
  spendOnVisits(10 + host.length);
  const port = /:\d*$/.exec(host);
  return [host.slice(0, port?.index), port?.[0].slice(1) ?? ""];
}

export function celHostname(url: Url): string {
  return splitHost(url)[0].replace(/^\[(.*)\]$/s, "$1");
}

export function celPort(url: Url): string {
  return splitHost(url)[1];
}

export function celEscapedPath({ value }: Url): string {
  return value.path;
}

/** A malformed parameter is left out. */
export function celQuery({ value: { query = "" } }: Url): BuiltMap {
  spendOnVisits(20 + query.length * 20);
  const parameters = new Map<string, [string, string[]]>();
  for (const pair of query.replaceAll("+", " ").split("&")) {
    if (!pair || pair.includes(";") || hasBadEscape(pair)) continue;
    const [name = "", value = ""] = cut(pair, "=").map((part) => decodeEscapes(part ?? ""));
    const entry = parameters.get(name) ?? [name, []];
    entry[1].push(value);
    parameters.set(name, entry);
  }
  return parameters;
}
