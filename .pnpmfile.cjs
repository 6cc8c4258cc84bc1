/**
 * Under `module: CommonJS`, TypeScript does not read `exports`. A packed manifest repeats them in the older fields that
 * it does read.
 */
function withOlderTypeFields(manifest) {
  const { ".": main, ...others } = manifest.exports;
  const typed = Object.entries(others).filter(([, target]) => target.types);
  const paths = Object.fromEntries(typed.map(([entry, { types }]) => [entry.slice("./".length), [types]]));
  return { ...manifest, main: main?.default, types: main?.types, typesVersions: { "*": paths } };
}

exports.hooks = { beforePacking: withOlderTypeFields };
