// A separate entry, because it reads the Python files in data/ from disk, and the rest of the generator runs in a browser.
export { emitPydantic } from "./emit/pydantic/index.js";
