// Writes a self-contained JSON Schema for each kind, and one that picks among them all by apiVersion and kind.
import { jsonText } from "@kubekinds/runtime/internal";
import { InputError } from "../../input-error.js";
import { type LoweredTarget, lowerPackage } from "../../lower/index.js";
import type { Selection } from "../../model/library.js";
import type { KindInfo } from "../../model/schema.js";
import { literal } from "../literal.js";
import { GENERATED_NOTICE, type OutputFile } from "../target.js";
import { Definitions } from "./definitions.js";
import { conditional, type JsonSchema } from "./keywords.js";

type Kind = LoweredTarget & KindInfo;

const FILE_NAME = /^[a-z0-9][a-z0-9.-]*\/[a-z0-9-]+_[a-z0-9-]+\.json$/;

/**
 * Where kubeconform's template and yaml-language-server's CRD store look. To kubeconform, the core group is "v1". The
 * language server has a folder of its own for OpenShift (autoDetectCustomResource), whatever the cluster's version.
 */
function pathsOf({ apiVersion, kind }: KindInfo): string[] {
  const [group = "", version = group, ...extra] = apiVersion.split("/");
  const path = `${group}/${kind}_${version}.json`.toLowerCase();
  if (extra.length > 0 || !FILE_NAME.test(path)) {
    throw new InputError(
      `the kind ${literal(kind)} of ${literal(apiVersion)} has a name that no API server would serve`,
    );
  }
  const forOpenShift = `openshift/v4.15-strict/${kind}_${group}_${version}.json`.toLowerCase();
  return group.includes("openshift.io") ? [path, forOpenShift] : [path];
}

function having(field: string, value: string): JsonSchema {
  return { required: [field], properties: { [field]: { const: value } } };
}

/** Only a built-in group-version is known in full: any other may have more kinds, from CRDs that we have not seen. */
function choiceOfKind(kinds: readonly Kind[], definitions: Definitions): JsonSchema {
  const names = kinds.map(({ kind }) => kind);
  const isComplete = kinds.every(({ owner }) => owner.releases);
  const hasList = kinds[0]?.apiVersion === "v1";
  return {
    properties: { kind: { [isComplete ? "enum" : "examples"]: hasList ? [...names, "List"] : names } },
    allOf: kinds.map((kind) => conditional(having("kind", kind.kind), definitions.reference(kind))),
  };
}

function anyManifest(kinds: readonly Kind[], definitions: Definitions): JsonSchema {
  const byApiVersion = new Map<string, Kind[]>();
  for (const kind of kinds) {
    if (!byApiVersion.has(kind.apiVersion)) byApiVersion.set(kind.apiVersion, []);
    byApiVersion.get(kind.apiVersion)?.push(kind);
  }
  const list = conditional(
    { allOf: [having("apiVersion", "v1"), having("kind", "List")] },
    { properties: { items: { type: ["array", "null"], items: { $ref: "#" } } } },
  );
  return {
    title: "Kubernetes manifest",
    // An empty document is null.
    type: ["object", "null"],
    required: ["apiVersion", "kind"],
    properties: { apiVersion: { type: "string", examples: [...byApiVersion.keys()] }, kind: { type: "string" } },
    allOf: [
      ...[...byApiVersion].map(([apiVersion, served]) =>
        conditional(having("apiVersion", apiVersion), choiceOfKind(served, definitions)),
      ),
      list,
    ],
  };
}

export function emitJsonSchema({ packages, library }: Selection): OutputFile[] {
  const definitions = new Definitions(library);
  const kinds = packages
    .flatMap((owner) => lowerPackage(owner, library))
    .flatMap((target) => (target.type.kind ? [{ ...target, ...target.type.kind }] : []));
  if (kinds.length === 0) throw new InputError("the input describes no kind, and JSON Schema is written for each kind");
  const file = (path: string, write: () => JsonSchema): OutputFile => ({
    path,
    contents: `${jsonText({ $comment: GENERATED_NOTICE, ...definitions.document(write) }, 2)}\n`,
  });
  return [
    ...kinds.flatMap((kind) => pathsOf(kind).map((path) => file(path, () => definitions.root(kind)))),
    file("all.json", () => anyManifest(kinds, definitions)),
  ];
}
