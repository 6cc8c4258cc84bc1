export { schemaLocations } from "./kinds/schema-locations.js";
