// Formats as regular expressions that mean the same in JavaScript, Go and Rust, for schemas that other validators run.

const DAY = "[0-9]{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])";
const CLOCK = "(?:[01]?[0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]";
const ZONE = "(?:Z|[+-](?:[01][0-9]|2[0-4]):(?:[0-5][0-9]|60))";
const SUFFIX = "[numkMGTPE]|[KMGT]i|[eE][+-]?[0-9]{1,18}";
const DIGIT_64 = "[A-Za-z0-9+/]";
const WRAPPED_64 = "(?:[A-Za-z0-9+/][\\r\\n]*)";

/** Of the strings that the server parses as it decodes. Unlike a constant, a function is left out of a bundle. */
export function textPatterns(): Record<"quantity" | "time" | "microTime" | "bytes", string> {
  return {
    // The server lets the digits be left out, except before Pi and Ei.
    quantity: `^ *(?:[+-]?(?:[0-9]+(?:\\.[0-9]*)?|\\.[0-9]+)(?:${SUFFIX}|[PE]i)?|[+-]?\\.?(?:${SUFFIX})|[+-]\\.?|\\.) *$`,
    time: `^${DAY}T${CLOCK}(?:[.,][0-9]+)?${ZONE}$`,
    microTime: `^${DAY}T${CLOCK}[.,][0-9]{6}${ZONE}$`,
    bytes: `^[\\r\\n]*(?:${WRAPPED_64}{4})*(?:${WRAPPED_64}{2}(?:=[\\r\\n]*){2}|${WRAPPED_64}{3}=[\\r\\n]*)?$`,
  };
}

/** Of a CRD's formats. */
export function formatPatterns(): Record<string, string> {
  return {
    date: `^${DAY}$`,
    "date-time": `^${DAY}[Tt](?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:.[0-9]+)?(?:[Zz]|[+-][0-9]{2}:[0-9]{2})$`,
    byte: `^(?:${DIGIT_64}{4})*(?:${DIGIT_64}{2}==|${DIGIT_64}{3}=)?$`,
  };
}
