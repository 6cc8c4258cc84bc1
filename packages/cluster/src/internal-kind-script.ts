export { type Compiled, kindOf, runScript, uncheckable } from "./kinds/kind-script.js";
