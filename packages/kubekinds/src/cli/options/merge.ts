import { join } from "node:path";
import { findFolderWith, isFolder } from "@kubekinds/repository/internal/files";
import { CONFIG_FILE } from "./config-file.js";
import type { Flags } from "./flags.js";
import { defaultOf, type Option } from "./option.js";
import { OPTIONS } from "./table.js";

async function findConfig({ paths, given }: Flags): Promise<Record<string, unknown>> {
  if (given.noConfig) return {};
  const folder = findFolderWith(CONFIG_FILE);
  const file = (given.config as string | undefined) ?? (folder && join(folder, CONFIG_FILE));
  if (file === undefined) return {};
  const config = await (await import("./config.js")).readConfig(file);
  if (paths.some(isFolder) || !Array.isArray(config.ignore)) return config;
  // A run on single files, as by a commit hook, cannot tell whether the rest of the repository needs an ignore.
  return { ...config, ignore: config.ignore.map((rule) => ({ ...rule, place: undefined })) };
}

function merge(option: Option, configured: unknown, flag: unknown): unknown {
  const base = configured ?? defaultOf(option);
  if (flag === undefined) return base;
  if (option.type === "map") return { ...(base as object), ...(flag as object) };
  return option.adds ? [base, flag].flat() : flag;
}

/** The value of every option: from its flag, from kubekinds.yaml, or its default. */
export async function mergeOptions(flags: Flags): Promise<Record<string, unknown>> {
  const config = await findConfig(flags);
  const rows = Object.entries<Option>(OPTIONS);
  return Object.fromEntries(rows.map(([key, option]) => [key, merge(option, config[key], flags.given[key])]));
}
