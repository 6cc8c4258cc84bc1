import { main } from "./cli/main.js";
import { runAsProcess } from "./cli/run-command.js";

void runAsProcess(() => main(process.argv.slice(2)));
