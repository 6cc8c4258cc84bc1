// pnpm's hook for the tarballs that are installed from a folder. Each finds our other packages there, and never asks a
// registry for one.

/**
 * npm looks for a `file:` dependency beside the tarball that names it. pnpm would look in the project's folder, but it
 * ignores a dependency that is also a peer, and takes the project's own copy. It would download a missing peer, unless
 * that is optional.
 */
function withSiblings(manifest) {
  const own = Object.entries(manifest.dependencies ?? {}).filter(([name]) => /^@?kubekinds(\/|$)/.test(name));
  for (const [name, version] of own) {
    manifest.dependencies[name] = `file:${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
    manifest.peerDependencies = { ...manifest.peerDependencies, [name]: version };
    manifest.peerDependenciesMeta = { ...manifest.peerDependenciesMeta, [name]: { optional: true } };
  }
  return manifest;
}

exports.hooks = { beforePacking: withSiblings };
