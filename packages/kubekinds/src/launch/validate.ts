// The entry of dist/scripts/validate.script, which is `kubekinds validate`.
import { runAsProcess } from "../cli/usage.js";
import { runValidate } from "../cli/validate/command.js";

void runAsProcess(() => runValidate(process.argv.slice(3)));
