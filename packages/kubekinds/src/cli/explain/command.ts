import { UsageError } from "@kubekinds/repository/internal";
import { loadShippedModels } from "../../shipped-models.js";
import { painter } from "../terminal.js";
import { parseOptions } from "../usage.js";
import { Lookup, versionOf } from "./lookup.js";
import { printField, printKinds } from "./print.js";

const HELP = `Usage: kubekinds explain [OPTIONS] [KIND[.FIELD]...]

Shows the type, documentation and releases of a kind, a named type or a field, with no cluster.
With no argument, lists the kinds and their packages.

Options:
  --api-version VERSION  For a name that several versions have, such as autoscaling/v1
                         (default: the most stable, then the newest)
  -h, --help             Show this

Examples:
  kubekinds explain Deployment.spec.strategy
  kubekinds explain 'pods.spec.containers[0].resources'
  kubekinds explain LabelSelector
`;

export async function runExplain(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, {
    "api-version": { type: "string" },
    help: { type: "boolean", short: "h" },
  });
  if (values.help) {
    process.stdout.write(HELP);
    return 0;
  }
  const lookup = new Lookup(loadShippedModels());
  // A kind and a field may be pasted as a report shows them: apart, and with indexes and keys.
  const [name, ...segments] = positionals
    .join(".")
    .replace(/\[[^\]]*\]/g, "")
    .split(".")
    .filter(Boolean);
  if (name === undefined) {
    process.stdout.write(printKinds(lookup));
    return 0;
  }
  const found = lookup.find(name);
  const version = values["api-version"];
  const root = found.find((named) => version === undefined || versionOf(named) === version);
  if (!root) throw new UsageError(`${name} is not in ${version}, but in ${found.map(versionOf).join(", ")}`);
  const others = found.filter((named) => named !== root);
  process.stdout.write(printField(lookup, lookup.resolve(root, segments), [root, ...others], painter(process.stdout)));
  return 0;
}
