import { bundlePackage } from "./index.js";

await bundlePackage(process.cwd());
