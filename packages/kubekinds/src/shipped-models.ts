import { readFile } from "node:fs/promises";
import type { ApiPackage, Library } from "@kubekinds/codegen/internal";

let models: Promise<Library> | undefined;

/** The models of the shipped packages by name, with their constraints and documentation. */
export function loadShippedModels(): Promise<Library> {
  // The same file from `src` and from `dist`.
  models ??= readFile(new URL("../dist/models.json", import.meta.url), "utf8").then(
    (text) => new Map(JSON.parse(text).map((apiPackage: ApiPackage) => [apiPackage.name, apiPackage])),
  );
  return models;
}
