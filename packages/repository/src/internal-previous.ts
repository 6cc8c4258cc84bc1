export { type Loader, readBase } from "./previous/base.js";
export { EarlierManifests } from "./previous/pairing.js";
