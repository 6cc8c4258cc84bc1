/** Where the packages seem to be installed, to the code inside the executable. */
export const EMBEDDED_ROOT = "/kubekinds-executable/node_modules/";

/** The parts that are the same on every platform. */
export const SCRIPT = "kubekinds.cjs";
export const FILES_ASSET = "files.json";
export const LICENSES = "LICENSES.txt";
