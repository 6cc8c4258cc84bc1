export { omissionsAmong } from "./deployers/omissions.js";
export { renderInputs } from "./deployers/render.js";
