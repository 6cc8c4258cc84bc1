import { main } from "./cli/main.js";
import { runAsProcess } from "./cli/usage.js";

void runAsProcess(() => main(process.argv.slice(2)));
