import { createRequire } from "node:module";
import { UsageError } from "@kubekinds/repository/internal";
import { didYouMean, nearest, ownValue } from "@kubekinds/runtime/internal";
import { EXIT_USAGE, statusOf } from "./usage.js";

interface Command {
  summary: string;
  /** Each command is a chunk of its own, so that a run loads only what it needs. */
  load(): Promise<(args: string[]) => Promise<number>>;
}

const COMMANDS: Record<string, Command> = {
  validate: {
    summary: "Give the API server's verdict on manifests, with no cluster",
    load: async () => (await import("./validate/command.js")).runValidate,
  },
  render: {
    summary: "Print as YAML what a repository or a TypeScript module would apply",
    load: async () => (await import("./render/command.js")).runRender,
  },
  serve: {
    summary: "Run a cluster for tests on loopback, for kubectl, helm or any other client",
    load: async () => (await import("./serve/command.js")).runServe,
  },
  init: {
    summary: "Set up a repository: write its config, and fetch the CRDs that it needs",
    load: async () => (await import("./init/command.js")).runInit,
  },
  add: {
    summary: "Pin the charts and bases that a repository uses, or the CRDs of a project",
    load: async () => (await import("./add/command.js")).runAdd,
  },
  generate: {
    summary: "Write classes, validators or schemas for your own CRDs",
    load: async () => (await import("./generate/command.js")).runGenerate,
  },
  convert: {
    summary: "Turn YAML into TypeScript that uses the kubekinds classes",
    load: async () => (await import("./convert/command.js")).runConvert,
  },
  explain: {
    summary: "Show the type, documentation and releases of a kind or a field",
    load: async () => (await import("./explain/command.js")).runExplain,
  },
};

const HELP = `Usage: kubekinds COMMAND [OPTIONS]

Commands:
${Object.entries(COMMANDS)
  .map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`)
  .join("\n")}

Options:
  -h, --help  Show this, or after a command, its options
  --version   Show the version of kubekinds
`;

async function dispatch([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    process.stderr.write(HELP);
    return EXIT_USAGE;
  }
  if (name === "help" && args[0]) return dispatch([args[0], "--help"]);
  if (["help", "--help", "-h", "--version"].includes(name)) {
    const version = (): string => createRequire(import.meta.url)("kubekinds/package.json").version;
    process.stdout.write(name === "--version" ? `${version()}\n` : HELP);
    return 0;
  }
  const command = ownValue(COMMANDS, name);
  if (command) return (await command.load())(args);
  throw new UsageError(
    `there is no command "${name}"${didYouMean(nearest(name, Object.keys(COMMANDS))) || "; see kubekinds --help"}`,
  );
}

/** Runs a command line and returns its exit status. */
export function main(args: string[]): Promise<number> {
  return statusOf(() => dispatch(args));
}
