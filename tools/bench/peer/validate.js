// What a user of kubernetes-models would write in place of `kubekinds validate FILE_OR_FOLDER`.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";

const [path] = process.argv.slice(2);
const files = statSync(path).isDirectory() ? readdirSync(path).map((name) => join(path, name)) : [path];
const classes = new Map();
let valid = 0;
for (const file of files) {
  for (const object of loadAll(readFileSync(file, "utf8"))) {
    const specifier = `kubernetes-models/${object.apiVersion}/${object.kind}`;
    if (!classes.has(specifier)) classes.set(specifier, (await import(specifier))[object.kind]);
    new (classes.get(specifier))(object).validate();
    valid++;
  }
}
console.log(`${valid} valid`);
