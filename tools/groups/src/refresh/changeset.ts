// Writes down how a refresh changed a package's API, and the version bump that follows.
import { type ApiPackage, minorOf, type OutputFile, type Schema, type Span } from "@kubekinds/codegen/internal";
import { snapshotText } from "./snapshot-text.js";

export type Bump = "major" | "minor" | "patch";

export interface Change {
  bump: Bump;
  lines: string[];
}

interface Member extends Span {
  /** The member that it is a part of. */
  holder?: string;
  /** What a program that uses it relies on. */
  type?: string;
}

function typeText(schema: Schema): string {
  const part = schema.items ?? schema.additionalProperties;
  return `${schema.$ref ?? schema.type ?? schema.format}${part ? `<${typeText(part)}>` : ""}`;
}

/** Every kind, type, field and enum value, under the words that a changelog calls it by. */
function membersOf(apiPackage: ApiPackage): Map<string, Member> {
  const members = new Map<string, Member>();
  for (const [typeName, type] of Object.entries(apiPackage.types)) {
    const typeLabel = `${type.kind ? "kind" : "type"} \`${typeName}\``;
    members.set(typeLabel, { until: type.until });
    for (const [name, field] of Object.entries(type.properties ?? {})) {
      const label = `field \`${typeName}.${name}\``;
      members.set(label, {
        holder: typeLabel,
        until: field.until,
        type: `${typeText(field)} ${type.required?.includes(name) ?? false}`,
      });
      const { enum: values = [], enumSpans } = field.items ?? field;
      for (const value of values)
        members.set(`value \`${value}\` of \`${typeName}.${name}\``, {
          holder: label,
          until: enumSpans?.[value as string]?.until,
        });
    }
  }
  return members;
}

/** Those of `members` that `others` lacks. The parts of a missing member go without saying. */
function missingFrom(others: Map<string, Member>, members: Map<string, Member>): string[] {
  return [...members]
    .filter(([label, { holder }]) => !others.has(label) && (!holder || others.has(holder)))
    .map(([label]) => label);
}

/** Undefined if nothing changed. */
export function describeChange(before: ApiPackage, after: ApiPackage): Change | undefined {
  if (snapshotText(before) === snapshotText(after)) return undefined;
  const [old, now] = [membersOf(before), membersOf(after)];
  const kept = [...now].flatMap(([label, member]) =>
    old.has(label) ? [{ label, was: old.get(label) as Member, member }] : [],
  );
  const breaking = [
    ...missingFrom(now, old).map((label) => `Removed ${label}.`),
    ...kept
      .filter(({ was, member }) => was.type !== member.type)
      .map(({ label }) => `Changed the type of ${label}, or whether it is required.`),
  ];
  const compatible = [
    ...(after.releases ?? [])
      .filter((release) => !before.releases?.includes(release))
      .map((release) => `Added Kubernetes ${release}.`),
    ...missingFrom(old, now).map((label) => `Added ${label}.`),
    // It stays in the types, for the releases that have it.
    ...kept.flatMap(({ label, was, member: { until } }) =>
      until && !was.until ? `Kubernetes 1.${minorOf(until) + 1} no longer has ${label}.` : [],
    ),
  ];
  if (breaking.length + compatible.length === 0)
    return { bump: "patch", lines: ["Refreshed from upstream, with the same kinds, fields and values."] };
  return { bump: breaking.length > 0 ? "major" : "minor", lines: [...breaking, ...compatible] };
}

/** For a package that holds several group-versions. */
export function joinChanges(first: Change | undefined, second: Change | undefined): Change | undefined {
  if (!first || !second) return first ?? second;
  const bump = (["major", "minor"] as const).find((each) => each === first.bump || each === second.bump) ?? "patch";
  return { bump, lines: [...new Set([...first.lines, ...second.lines])] };
}

/** `topic` keeps the file apart from those of other refreshes that are not released yet. */
export function changesetFile(npmName: string, { bump, lines }: Change, topic: string): OutputFile {
  const body = lines.length > 1 ? `The API changed:\n\n${lines.map((line) => `- ${line}`).join("\n")}` : lines[0];
  return {
    path: `.changeset/${npmName.replace("@kubekinds/", "")}-${topic}.md`,
    contents: `---\n"${npmName}": ${bump}\n---\n\n${body}\n`,
  };
}
