// The entry of dist/scripts/serve.script, which is `kubekinds serve`.
import { runServe } from "../cli/serve/command.js";
import { runAsProcess } from "../cli/usage.js";

void runAsProcess(() => runServe(process.argv.slice(3)));
