import { describeReleases } from "@kubekinds/runtime/internal";
import { flagOf, isRepeatable, type Option } from "./option.js";
import { OPTIONS } from "./table.js";

function describeOption(option: Option): string {
  const { help, choices, default: fallback, commas } = option;
  const values = choices?.map((choice) => (choice === fallback ? `${choice} (default)` : choice)).join(", ");
  const repeats = isRepeatable(option) ? ` (repeatable${commas ? ", or a,b" : ""})` : "";
  return `${help}${values ? `: ${values}` : ""}${repeats}`;
}

export function optionLines(options: Record<string, Option>): string {
  const rows = Object.entries(options).map(([key, option]): [string, string] => [
    [option.short && `-${option.short},`, `--${flagOf(key)}`, option.value].filter(Boolean).join(" "),
    describeOption(option),
  ]);
  rows.push(["-h, --help", "Show this"]);
  const width = Math.max(...rows.map(([usage]) => usage.length));
  return rows.map(([usage, help]) => `  ${usage.padEnd(width)}  ${help}`).join("\n");
}

export function validateHelp(): string {
  return `Usage: kubekinds validate [OPTIONS] [FILE | FOLDER | GLOB | -]...

Gives the API server's verdict on manifests, with no cluster, for ${describeReleases()}.
Reads YAML and JSON; standard input if no path is given. A TypeScript or JavaScript module that is
named here is run, and its default export is checked. CRDs among the input are used for the
objects of their kinds. Options also come from the nearest kubekinds.yaml. Flags win, and
--no-NAME turns a switch off.

Options:
${optionLines(OPTIONS)}

Exit status:
  0  everything is valid
  1  something is invalid
  2  bad usage, an unreadable file, a module that fails, or nothing to validate

Examples:
  kubekinds validate deploy/
  kubekinds validate app.ts
  kubekinds validate --kubernetes-version 1.33 --crd crds/ 'apps/**/*.yaml'
  helm template ./chart | kubekinds validate
`;
}
