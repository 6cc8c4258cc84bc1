import { bundlePackage, bundleStandalone } from "./index.js";

await (process.argv.includes("--standalone") ? bundleStandalone : bundlePackage)(process.cwd());
