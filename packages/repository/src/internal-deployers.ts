export { renderInputs } from "./deployers/render.js";
