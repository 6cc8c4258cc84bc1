import { expect, test } from "vitest";
import { stripBookkeeping } from "./index.js";

const standalone = `"use strict";
export const validateKiln = validate0;
var schema0 = null;
function validate0(data, valCxt){
"use strict"; if(valCxt){
var instancePath = valCxt.instancePath;
}
else {
var instancePath = "";
}
var vErrors = null;
var errors = 0;
if(!enter(data, valCxt)){
return false;
}
var value = data["valCxt"];
return validate0(value, valCxt) && shared0;
validate0.errors = vErrors;
return errors === 0;
}
const shared0 = /*#__PURE__*/ matcher("var errors = 0; validate0", /valCxt/, (value, valCxt) => validate0(value, valCxt));
`;

test("leaves our statements, under their exported names, and never touches text or comments", () => {
  expect(stripBookkeeping(standalone)).toBe(`export function validateKiln(data, report){
if(!enter(data, report)){
return false;
}
var value = data["valCxt"];
return validateKiln(value, report) && shared0;
}
const shared0 = /*#__PURE__*/ matcher("var errors = 0; validate0", /valCxt/, (value, report) => validateKiln(value, report));
`);
});
