import { ownValue } from "@kubekinds/runtime/internal";
import type { Paint } from "../terminal.js";
import { type Field, type Lookup, type Named, type Scoped, versionOf, within } from "./lookup.js";

const WIDTH = 100;

function wrap(text: string, indent: string): string {
  const line = new RegExp(`(\\S.{0,${WIDTH - indent.length - 1}}|\\S+)(?: +|$)`, "g");
  return text
    .trim()
    .split("\n")
    .flatMap((paragraph) => paragraph.match(line)?.map((part) => indent + part.trimEnd()) ?? [""])
    .join("\n");
}

function describeSpan(releases: string[]): string {
  return releases.length > 1 ? `${releases[0]} to ${releases.at(-1)}` : (releases[0] ?? "none");
}

function typeName(lookup: Lookup, { owner, schema }: Scoped): string {
  const { items, additionalProperties, properties, type, format } = schema;
  const target = lookup.target({ owner, schema });
  if (target) return target.name;
  if (items) return `${typeName(lookup, { owner, schema: items })}[]`;
  if (additionalProperties && !properties) return `map of ${typeName(lookup, { owner, schema: additionalProperties })}`;
  if (!type) return format ?? "any";
  return format ? `${type} (${format})` : type;
}

function values(lookup: Lookup, field: Field): string | undefined {
  const { enum: allowed, enumSpans } = lookup.unwrap(field, true).schema;
  return allowed
    ?.map((value) => {
      const releases = within(field.releases, ownValue(enumSpans, String(value)) ?? {});
      const fewer = releases && releases.length !== field.releases?.length;
      return JSON.stringify(value) + (fewer ? ` (${describeSpan(releases)})` : "");
    })
    .join(", ");
}

function facts(lookup: Lookup, field: Field, [root, ...others]: [Named, ...Named[]]): [string, string | undefined][] {
  const top = field.path.length === 1;
  const { kind } = root.type;
  const { deprecation } = kind ?? {};
  const since = deprecation?.since ? `since ${deprecation.since}` : "yes";
  return [
    ["apiVersion", kind?.apiVersion],
    ["Package", `@kubekinds/${root.owner.name}`],
    ["Type", top && field.schema.properties ? undefined : typeName(lookup, field)],
    ["Plural", top && kind?.plural ? `${kind.plural} (${kind.namespaced ? "namespaced" : "cluster-wide"})` : undefined],
    ["Required", top ? undefined : field.required ? "yes" : "no"],
    ["Values", values(lookup, field)],
    ["Default", JSON.stringify(field.schema.default ?? field.schema.serverDefault)],
    ["Pattern", field.schema.pattern],
    ["Releases", field.releases ? `Kubernetes ${describeSpan(field.releases)}` : "any, once its API is installed"],
    [
      "Deprecated",
      deprecation
        ? since + (deprecation.replacement ? `; use ${deprecation.replacement}` : "")
        : field.schema.deprecated
          ? "yes"
          : undefined,
    ],
    ["Also in", others.map(versionOf).join(", ") || undefined],
  ];
}

function printChild(lookup: Lookup, child: Field, parent: Field, paint: Paint): string {
  const fewer = child.releases && child.releases.length !== parent.releases?.length;
  const marks = [
    child.required && "required",
    child.schema.deprecated && "deprecated",
    fewer && describeSpan(child.releases ?? []),
  ];
  const summary = /^.*?[.!?](?=\s+[A-Z]|$)|^.*/.exec(child.schema.description?.trim().replace(/\s+/g, " ") ?? "")?.[0];
  const heading = [
    paint("bold", child.path.at(-1) ?? ""),
    paint("cyan", typeName(lookup, child)),
    ...marks.filter(Boolean),
  ];
  return `  ${heading.join("  ")}${summary ? `\n${wrap(summary, "    ")}` : ""}`;
}

/** `found` holds the type that the field is in, and then the others of its name. */
export function printField(lookup: Lookup, field: Field, found: [Named, ...Named[]], paint: Paint): string {
  const table = facts(lookup, field, found).flatMap(([label, value]) =>
    value ? `  ${paint("dim", label.padEnd(12))}${value}` : [],
  );
  const descriptions = new Set([field.schema.description, lookup.unwrap(field, true).schema.description]);
  const children = lookup.children(field).map((child) => printChild(lookup, child, field, paint));
  const sections = [
    [paint("bold", field.path.join(".")), ...table].join("\n"),
    ...[...descriptions].map((description) => description && wrap(description, "")),
    children.length > 0 && ["Fields:", ...children].join("\n"),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

export function printKinds({ types }: Lookup): string {
  const kinds = types
    .filter(({ type }) => type.kind && !type.kind.listOf)
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
  const nameWidth = Math.max(...kinds.map(({ name }) => name.length)) + 2;
  const versionWidth = Math.max(...kinds.map((named) => versionOf(named).length)) + 2;
  return kinds
    .map(
      (named) =>
        `${named.name.padEnd(nameWidth)}${versionOf(named).padEnd(versionWidth)}@kubekinds/${named.owner.name}\n`,
    )
    .join("");
}
