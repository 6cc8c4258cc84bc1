// The entry of dist/scripts/launch.cjs. A small run is mostly the loading of code, so `validate`, `render` and
// `serve` are also built as scripts, which V8 need not compile again after the first run.
import { ScriptLoader } from "./script-loader.js";

const loader = new ScriptLoader(__dirname, require, process.argv[2] as string);
process.once("exit", () => loader.keepCode());
loader.load("command");
