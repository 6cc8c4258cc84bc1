import { statSync } from "node:fs";
import { resolve } from "node:path";
import { printable } from "@kubekinds/repository/internal";
import type { LocatedIssue, Resource } from "kubekinds/text";
import { validateFiles } from "./command.js";
import { resourceNames } from "./construct-paths.js";

interface Violation {
  ruleName: string;
  recommendation: string;
  fix: string;
  violatingResources: { resourceName: string; manifestPath: string; locations: string[] }[];
}

/** What the plugin uses of cdk8s-cli's ValidationContext. */
interface Context {
  readonly manifests: readonly string[];
  readonly logger: { log(message: string): void };
  readonly report: {
    addViolation(violation: Violation): void;
    submit(status: "success" | "failure", summary?: Record<string, string>): void;
  };
}

function unchecked(severity: "error" | "warning", why: string, fix: string): Violation {
  return { ruleName: `${severity}: unchecked`, recommendation: why, fix, violatingResources: [] };
}

function violationsOf(resource: Resource, name: string): Violation[] {
  const { file, kind, status, reason, omitted } = resource;
  const at = (field: string): Violation["violatingResources"] => [
    { resourceName: printable(name), manifestPath: printable(file), locations: [printable(field || "(the object)")] },
  ];
  const violations = resource.issues.map(({ severity, code, field, message, line, related }: LocatedIssue) => ({
    ruleName: `${severity}: ${code}`,
    recommendation: printable(`${[kind, field].filter(Boolean).join(" ")}: ${message}`),
    fix: printable(`Change what makes ${file}:${line}${related ? ` or ${related.file}:${related.line}` : ""}`),
    violatingResources: at(field),
  }));
  const gap = omitted ? `${omitted} more issues are past the limits of a report` : reason;
  if (!gap) return violations;
  const severity = status === "error" ? "error" : "warning";
  const fix = `Run kubekinds validate --verbose on ${printable(file)}`;
  return [...violations, { ...unchecked(severity, printable(gap), fix), violatingResources: at("") }];
}

/** A plugin for `validations` in cdk8s.yaml. Its `properties` are the keys of kubekinds.yaml, and win over that file. */
export class KubekindsValidation {
  readonly #properties: object;

  constructor(properties: object = {}) {
    this.#properties = properties;
  }

  async validate({ manifests, logger, report }: Context): Promise<void> {
    // An empty chart gives an empty file.
    const files = manifests.filter((file) => statSync(file).size > 0);
    if (files.length === 0) {
      const fix = 'If the app has charts, leave its outdir alone, and end its outputFileExtension in ".yaml"';
      const severity = manifests.length === 0 ? "error" : "warning";
      report.addViolation(unchecked(severity, "cdk8s found no objects to check", fix));
      return report.submit(severity === "error" ? "failure" : "success");
    }

    const { status, resources, messages } = validateFiles(files, this.#properties);
    const nameOf = resourceNames(resources);
    const violations = resources.flatMap((resource) => violationsOf(resource, nameOf(resource)));
    if (status === 0 || status === 1) {
      if (messages) logger.log(messages);
      const reported = new Set(resources.map(({ file }) => resolve(file)));
      for (const file of files.filter((path) => !reported.has(resolve(path))))
        violations.push(unchecked("warning", `${printable(file)} was left out`, "Take it out of `exclude`"));
    } else violations.push(unchecked("error", messages, "See the plugin's properties, and kubekinds.yaml"));

    for (const violation of violations) report.addViolation(violation);
    const count = (wanted: Resource["status"]): string => `${resources.filter((one) => one.status === wanted).length}`;
    const summary = { Valid: count("valid"), Invalid: count("invalid"), Skipped: count("skipped") };
    report.submit(status === 0 ? "success" : "failure", summary);
  }
}
