export { type Loader, readBase } from "./previous/base.js";
export { EarlierManifests, uncomparedRoots } from "./previous/pairing.js";
