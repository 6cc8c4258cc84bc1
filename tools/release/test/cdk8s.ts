import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../src/workspace.js";

const CDK8S = ["cdk8s-cli@2.207.60", "cdk8s@2.70.106", "constructs@10.8.1"];

/** Makes what `cdk8s init typescript-app` does, but for the schemas that it would download. */
export async function cdk8sProject(project: string, ...others: string[]): Promise<void> {
  writeFileSync(join(project, "package.json"), "{}");
  await run(project, ["npm", "install", "--no-audit", "--prefer-offline", ...CDK8S, ...others]);
  for (const file of ["tsconfig.json", "cdk8s.yaml"])
    cpSync(join(project, "node_modules/cdk8s-cli/templates/typescript-app", file), join(project, file));
}

/** Runs the real `cdk8s synth`. Gives its exit status, and a line for each violation in its report. */
export async function synth(project: string, args: string[] = [], settings: NodeJS.ProcessEnv = {}) {
  const report = join(project, "report.json");
  rmSync(report, { force: true });
  const command = ["node_modules/.bin/cdk8s", "synth", "--no-check-upgrade", "--plugins-dir", join(project, "plugins")];
  const script = `"$@" --validation-reports-output-file report.json >&2; status=$?; test -f report.json && echo $status`;
  const status = Number(await run(project, ["sh", "-c", script, "sh", ...command, ...args], settings));
  const violations = JSON.parse(readFileSync(report, "utf8")).reports[0].violations.map(
    ({ ruleName, violatingConstructs: [{ constructPath, manifestPath, locations }] }) =>
      `${ruleName} | ${constructPath} | ${manifestPath} | ${locations}`,
  );
  return { status, violations };
}
