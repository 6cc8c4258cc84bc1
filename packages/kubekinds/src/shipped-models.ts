import type { ApiPackage, Library } from "@kubekinds/codegen/internal";
import { readShippedData } from "./shipped-data.js";

let models: Library | undefined;

/** The models of the shipped packages by name, with their constraints and documentation. */
export function loadShippedModels(): Library {
  models ??= new Map((readShippedData("models") as ApiPackage[]).map((apiPackage) => [apiPackage.name, apiPackage]));
  return models;
}
