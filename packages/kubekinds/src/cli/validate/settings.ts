import type { CheckOptions } from "@kubekinds/runtime";
import { describeReleases, NEWEST_RELEASE, parseRelease } from "@kubekinds/runtime/internal";
import { oneOf, parseOptions, UsageError } from "../usage.js";

const OUTPUTS = ["pretty", "json", "junit", "sarif", "github"] as const;

export interface Settings {
  paths: string[];
  crds: string[];
  output: "pretty" | "json" | "junit" | "sarif" | "github";
  check: CheckOptions;
  /** In lower case: kinds, some with an apiVersion and a slash before them. */
  skip: Set<string>;
  ignoreUnknownKinds: boolean;
  warningsAsErrors: boolean;
  verbose: boolean;
}

export const HELP: string = `Usage: kubekinds validate [OPTIONS] [FILE | FOLDER | GLOB | -]...

Gives the verdict of a strict create on the API server, with no cluster. Reads YAML and JSON;
standard input if no path is given. CRDs among the input are used for the objects of their kinds.

Options:
  --kubernetes-version VERSION  The cluster's release: ${describeReleases()} (default 1.${NEWEST_RELEASE})
  --crd PATH                    Also know the kinds of the CRDs in this file, folder or glob (repeatable)
  --unknown-fields MODE         error (default), warning or ignore
  --ignore-unknown-kinds        Skip the objects whose kind is not known
  --skip KIND                   Skip a kind, such as Secret or apps/v1/Deployment (repeatable, or a,b)
  --warnings-as-errors          Let a warning make its object invalid
  -o, --output FORMAT           ${OUTPUTS.join(", ")} (default pretty)
  -v, --verbose                 List the valid and the skipped too
  -h, --help                    Show this

Exit status:
  0  everything is valid
  1  something is invalid
  2  bad usage, an unreadable file, or nothing to validate

Examples:
  kubekinds validate deploy/
  kubekinds validate --kubernetes-version 1.33 --crd crds/ 'apps/**/*.yaml'
  helm template ./chart | kubekinds validate
`;

/** Undefined if help was asked for. */
export function readSettings(args: string[]): Settings | undefined {
  const { values, positionals } = parseOptions(args, {
    "kubernetes-version": { type: "string" },
    crd: { type: "string", multiple: true, default: [] },
    "unknown-fields": { type: "string", default: "error" },
    "ignore-unknown-kinds": { type: "boolean", default: false },
    skip: { type: "string", multiple: true, default: [] },
    "warnings-as-errors": { type: "boolean", default: false },
    output: { type: "string", short: "o", default: "pretty" },
    verbose: { type: "boolean", short: "v", default: false },
    help: { type: "boolean", short: "h" },
  });
  if (values.help) return undefined;
  const kubernetesVersion = values["kubernetes-version"];
  if (kubernetesVersion !== undefined && parseRelease(kubernetesVersion) === undefined) {
    throw new UsageError(`--kubernetes-version is "${kubernetesVersion}", but only ${describeReleases()} are known`);
  }
  const unknownFields = oneOf("--unknown-fields", values["unknown-fields"], ["error", "warning", "ignore"]);
  return {
    paths: positionals,
    crds: values.crd,
    output: oneOf("--output", values.output, OUTPUTS),
    check: { kubernetesVersion, unknownFields },
    skip: new Set(values.skip.flatMap((list) => list.split(",")).map((kind) => kind.trim().toLowerCase())),
    ignoreUnknownKinds: values["ignore-unknown-kinds"],
    warningsAsErrors: values["warnings-as-errors"],
    verbose: values.verbose,
  };
}
