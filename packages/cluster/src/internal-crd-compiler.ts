export { compileVersion, scriptsOf } from "./kinds/crd-compiler.js";
